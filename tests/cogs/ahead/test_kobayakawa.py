from random import Random

import pytest

from engines.catalog import GAMES
from engines.kobayakawa.moves import Call
from tests.support.games import random_game
from tests.support.kobayakawa import census, position
from tests.support.messages import control, labels, text

GAME = GAMES["kobayakawa"]


@pytest.mark.parametrize(
    ("choices", "made"),
    [
        (["Draw", "Discard 4", "Fight"], ["draw", "discard 4", "fight"]),
        (["Draw", "Discard 4", "Pass", "Discard 12"], ["draw", "discard 12", "pass"]),
        (["Replace", "Fight", "Draw", "Discard 4"], ["draw", "discard 4", "fight"]),
        (["Replace", "Fight if the Kobayakawa is at least 5"], ["replace", "fight"]),
        (["Replace", "Fight if the Kobayakawa is at least 6"], ["replace", "pass"]),
        (["Replace", "Fight if the Kobayakawa is at most 5"], ["replace", "fight"]),
        (["Replace", "Fight if the Kobayakawa is at most 4"], ["replace", "pass"]),
        (["Replace", "Fight if nobody fought"], ["replace", "pass"]),
        (["Replace"], ["replace"]),
    ],
)
async def test_a_whole_round_is_decided_in_one_visit(club, choices, made):
    await club.deal(GAME, position())
    await club.visit(club.ben, *choices)
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        assert await club.awaited() is member
        await club.visit(member, label)
    assert await club.moves_of(1) == made


async def test_the_fight_is_offered_right_after_the_draw(club):
    hand = await club.deal(GAME, position())
    for label in ("Draw", "Discard 3", "Fight"):
        assert await club.press(club.aiko, hand, label) is hand
    assert "**Your plan:** Fight." in text(hand)
    assert not [label for label in labels(hand) if "fought before" in label]  # she is first


@pytest.mark.parametrize("players", GAME.player_counts)
def test_the_card_shown_ahead_is_the_one_drawn_and_the_view_tells_nothing_else(players):
    rng, shown = Random(0), 0
    for state, _ in random_game(GAME, players, 1):
        for seat in range(players):
            view = GAME.committed_view(state, seat, Call.DRAW)
            assert GAME.committed_view(state, seat, Call.REPLACE) is None
            if view is None:
                continue
            twin = GAME.imagine(view, rng)
            assert GAME.committed_view(twin, seat, Call.DRAW) == view
            assert len(set(map(str, census(twin, players)))) == 1
            assert Call.REPLACE not in view.legal_moves()
            later = state
            while later.to_move != seat:
                later = later.play(rng.choice(later.legal_moves()))
            assert later.play(Call.DRAW).view(seat).hand == view.hand
            shown += 1
    assert shown > 20


async def test_a_draw_ahead_shows_the_card_and_then_nothing_can_replace(club):
    await club.deal(GAME, position())
    hand = await club.hand(club.cleo)
    replace = control(hand, "Replace")
    await club.press(club.cleo, hand, "Draw")
    assert "drew **5**" in text(hand)
    await club.restart()
    await club.visit(club.cleo, "Discard 2", "Cancel plan")
    assert "can no longer replace" in text(await club.press_late(club.cleo, hand, replace))
    assert "can no longer replace" in text(await club.press_old(club.cleo, "plan:replace,,"))
    for member in (club.aiko, club.ben):
        await club.visit(member, "Replace")
    assert "⚠️" in text(await club.press_old(club.cleo, "move:replace"))
    assert await club.moves_of(2) == ["draw"]


@pytest.mark.parametrize("successor", ["computer", "newcomer", "stand-in"])
async def test_a_draw_ahead_binds_whoever_plays_the_seat_until_the_round_ends(
    club, monkeypatch, successor
):
    monkeypatch.setattr(type(GAME), "quick_move", lambda _, view, *a, **k: view.legal_moves()[-1])
    await club.deal(GAME, position())
    await club.visit(club.ben, "Draw")
    if successor == "stand-in":
        await club.change(lambda table: table.with_seat(1, missed=2))
    else:
        await club.resign(club.ben)
    if successor == "newcomer":
        assert "Replace" not in labels(await club.press(club.dario, club.table, "Take over"))
    while len(await club.moves_of(1)) < 4:
        await club.fast_forward(lambda moves: moves[-1], until=club.cleo)
        await club.visit(club.cleo, str((await club.stored()).state.legal_moves()[-1]).title())
    assert (await club.moves_of(1))[:4] == ["draw", "discard 12", "pass", "replace"]


async def test_a_discard_chosen_on_a_hand_that_the_turn_has_overtaken_is_played(club):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, "Draw")
    await club.restart()
    await club.visit(club.aiko, "Replace")
    await club.press(club.ben, hand, "Discard 12")
    assert await club.moves_of(1) == ["draw", "discard 12"]


async def test_a_plan_can_ask_instead_if_someone_else_changes_the_kobayakawa(club):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, "Draw", "Discard 4", "Ask me if")
    await club.visit(club.aiko, "Replace")
    assert (await club.moves_of(1), club.pings()[-1]) == (["draw"], club.ben.id)
    assert "dropped.** The Kobayakawa changed from 8 to 3." in text(hand)


async def test_neither_ones_own_replace_nor_a_change_seen_before_choosing_again_asks(club):
    await club.deal(GAME, position())
    await club.visit(club.cleo, "Replace", "Pass", "Ask me if")
    await club.visit(club.aiko, "Replace")
    assert "Ask me if someone" in text(await club.visit(club.cleo, "Fight"))
    await club.visit(club.ben, "Draw", "Discard", "Fight")
    await club.visit(club.aiko, "Fight")
    assert await club.moves_of(2) == ["replace", "fight"]


@pytest.mark.parametrize(
    ("released", "made"),
    [
        ("high,least 12,", ["draw", "discard 4", "fight"]),
        ("low,most 3,", ["draw", "discard 12", "pass"]),
        ("replace,rivals 1,", ["replace", "fight"]),
        ("replace,fight 0,0", []),
    ],
)
async def test_a_plan_of_the_first_release_runs_as_it_did(club, released, made):
    await club.deal(GAME, position())
    assert "Your plan:" in text(await club.press_old(club.ben, f"plan:{released}"))
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Fight")):
        if await club.awaited() is member:
            await club.visit(member, label)
    assert await club.moves_of(1) == made


async def test_asking_changes_nothing_else_even_from_an_earlier_screen(club):
    await club.deal(GAME, position())
    hand = await club.visit(club.ben, "Draw", "Discard 4", "Fight")
    ask, pass_ = control(hand, "Ask me"), control(hand, "Pass")
    for late in (pass_, ask, pass_):
        await club.press_late(club.ben, hand, late)
    assert "Keep 12. Pass. Ask me" in text(hand)


async def test_even_at_a_full_table_a_round_is_three_taps(club):
    people = [*club.members.values(), club.member("Esme"), club.member("Finn")]
    await club.start(GAME, people)
    for member in people:
        hand = await club.hand(member)
        for label in ("Draw", "Discard", "Pass"):
            await club.press(member, hand, control(hand, label))
    assert (await club.stored()).state.round == 2
