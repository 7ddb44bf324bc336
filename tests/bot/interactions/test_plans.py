"""Deciding ahead, in every game. What each game can decide is in `tests/cogs/ahead/`."""

import re
from copy import deepcopy
from functools import partial

import pytest

from benchmarks.games import profile_of
from bot.gamekit.controls import applied
from data.records import Mover
from engines.catalog import GAMES
from tests.support import gunkimono, kobayakawa
from tests.support.messages import (
    ahead,
    alts,
    check_limits,
    control,
    controls,
    labels,
    onward,
    text,
)
from tests.support.sitting import Sitting

KOBAYAKAWA, ELEMENTS = GAMES["kobayakawa"], GAMES["elements"]
KARIERT, GUNKIMONO = GAMES["krass-kariert"], GAMES["gunkimono"]


async def test_random_choices_in_each_phase_change_no_public_message_and_outlast_a_restart(
    club, game
):
    await club.start(game)
    async for _ in club.each_phase():
        planner, table = await club.other(), deepcopy(club.table)
        for _ in range(2):
            await club.decide_ahead(planner)
        assert club.table == table
        seats = (await club.stored()).seats
        await club.restart()
        assert (await club.stored()).seats == seats
        await club.move()
        check_limits(club.table)
        assert "plan" not in text(club.table).lower()
    assert "Game over" in text(club.table)
    assert Mover.PLAN in await club.movers()


async def test_a_waiting_hand_has_the_buttons_of_the_turn_that_follows(club, game):
    await club.start(game, list(club.members.values())[: game.player_counts[0]])
    await club.fast_forward(lambda moves: moves[0], until=club.aiko)
    waiting = deepcopy(await club.hand(club.ben))
    assert "played on your turn" in text(waiting)
    await club.fast_forward(lambda moves: moves[0], until=club.ben)
    on_turn = await club.hand(club.ben)
    assert "### Your turn" in text(on_turn)
    assert {c.label for c in onward(on_turn)} & set(labels(waiting))


async def test_a_plan_can_be_changed_or_cancelled(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.visit(club.ben, "Replace", "Fight", "Cancel plan")
    assert "plan:** Replace. Pass." in text(await club.visit(club.cleo, "Replace", "Fight", "Pass"))
    await club.visit(club.aiko, "Replace")
    assert await club.awaited() is club.ben


async def test_a_choice_from_before_the_turn_arrived_makes_no_move(club, game):
    await club.start(game, list(club.members.values())[: game.player_counts[0]])
    await club.fast_forward(lambda moves: moves[0], until=club.aiko)
    hand = await club.hand(club.ben)
    while (choice := ahead(hand)[0]).action.startswith("draft:"):
        await club.press(club.ben, hand, choice)
    await club.fast_forward(lambda moves: moves[0], until=club.ben)
    before = await club.stored()
    assert "has moved on" in text(await club.press_late(club.ben, hand, choice))
    assert ((await club.stored()).moves, (await club.stored()).seats[1].plan) == (before.moves, "")


def test_a_plan_never_vanishes_without_a_word(game):
    """Whenever one goes or shrinks, its seat has had a move made by it, or has been told why."""
    vanished = 0
    for deal in range(3):
        sitting = Sitting.started(game, min(4, game.player_counts[-1]), deal=deal)
        while sitting.table.is_open:
            seat = sitting.rng.randrange(len(sitting.table.seats))
            if seat != sitting.table.to_move and not sitting.table.seats[seat].plan:
                look = partial(lambda s, seat: s.table.view(seat), sitting, seat)
                for action in profile_of(game.id).planner(look, sitting.rng):
                    if action.word == "commit" or sitting.rng.random() < 0.7:
                        sitting.do(applied, seat + 1, len(sitting.table.moves), action)
            before = sitting.table
            sitting.move()
            by_plan = {m.seat for m in sitting.table.moves[len(before.moves) :]}
            if game is KOBAYAKAWA and sitting.table.round_start != before.round_start:
                by_plan |= {sitting.table.view(None).last_win.winner}  # unopposed
            for seat, (was, now) in enumerate(zip(before.seats, sitting.table.seats, strict=True)):
                if was.plan != now.plan and seat not in by_plan and sitting.table.is_open:
                    assert now.dropped, (was.plan, now.plan)
                    vanished += 1
    assert vanished or game is KOBAYAKAWA


async def test_a_plan_to_fight_that_wins_unopposed_has_not_gone_wrong(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    hand = await club.visit(club.cleo, "Replace")
    fight = control(hand, "Fight")
    await club.press(club.cleo, hand, fight)
    for label in ("Replace", "Replace", "Pass", "Pass"):
        await club.visit(await club.awaited(), label)
    assert "Round 2" in alts(hand)
    assert ("plan" in text(hand), "You won round 1" in alts(hand)) == (False, True)
    assert "earlier in the game" in text(await club.press_late(club.cleo, hand, fight))


@pytest.mark.painted
async def test_the_public_table_is_the_same_whoever_has_decided_ahead(club):
    async def table_after(*visits):
        await club.deal(KOBAYAKAWA, kobayakawa.position())
        for member, *choices in visits:
            await club.visit(member, *choices)
        words = re.sub(r"<t:\d+", "", text(club.table))
        return words, club.pictures(club.table)

    aiko, ben = (club.aiko, "Replace"), (club.ben, "Replace")
    assert await table_after(ben, aiko) == await table_after(aiko, ben)
    assert await table_after((club.cleo, "Draw"), aiko) == await table_after(aiko)


async def test_the_hand_tells_all_since_the_last_look_and_what_was_played_for_its_owner(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.visit(club.ben, "Draw", "Discard 4", "Fight")
    await club.restart()
    for member, label in ((club.aiko, "Replace"), (club.cleo, "Replace"), (club.aiko, "Pass")):
        await club.visit(member, label)
    assert re.findall("(?m)^> (.*)", text(await club.hand(club.ben))) == [
        "Aiko replaced 8 with 3.",
        "You discarded 4. *Played for you.*",
        "Cleo replaced 3 with 5.",
        "Aiko passed.",
        "You chose to fight. *Played for you.*",
    ]
    assert "Played for you" not in text(await club.hand(club.ben))
    assert "Played for you" not in text(await club.hand(club.aiko))


async def test_the_log_lists_ones_own_cards_and_nobody_elses(club, game):
    await club.start(game)
    logs = [text(await club.press(m, club.table, "Log")) for m in (club.aiko, club.ben, club.dario)]
    assert [log.count("You were dealt") for log in logs] == [1, 1, 0]
    assert logs[0] != logs[1]


async def test_an_open_hand_follows_the_game(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    hand = await club.hand(club.cleo)
    await club.visit(club.aiko, "Replace")
    assert "Aiko replaced 8 with 3" in text(hand)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("square", "possible"), [("d3", True), ("b1", False)])
async def test_a_half_built_plan_becomes_the_turns_draft(club, square, possible, restart):
    await club.deal(GUNKIMONO, gunkimono.with_seat_1_to_move())
    hand = await club.visit(club.aiko, "Tile 1", "Elsewhere", "b1", "➡️ c1")
    scoring = control(hand, "3 points + 3 points")
    if restart:  # so that the hand stays as it was
        await club.restart()
    await club.press_old(club.ben, f"move:place S1 {square};score honor")
    if possible or restart:
        assert scoring.label in labels(hand)
        await club.press(club.aiko, hand, scoring.label)
    if possible:
        await club.press(club.aiko, hand, "Draw unseen")
        assert (await club.movers())[-3:] == [Mover.PERSON] * 3
        assert (await club.moves_of(0))[0] == "place P1C1 b1 c1"
    else:
        assert "no longer possible" in text(hand)
        assert "Tile 1" in labels(hand)


async def test_start_opens_a_short_game_and_the_lobby_gives_each_length_in_time(club, game):
    def hours(label):
        amount, unit = re.search(r"(\d+) (minute|hour|day)s?$", label).groups()
        return int(amount) * {"minute": 1 / 60, "hour": 1, "day": 24}[unit]

    def lengths():
        option = f"option:{game.length.name}="
        return [hours(c.label) for c in controls(club.table) if c.action.startswith(option)]

    await club.slash(club.aiko, f"{game.id} start", length="short")
    assert (await club.stored()).options[game.length.name] == game.length.values[0]
    if not club.services.presenters[game.id].durations:
        pytest.skip("its durations have not been measured")
    assert re.search(
        r"Short .*about \d+ (hours? )?to \d+ (hours|days?).*\n-# The full game takes about",
        text(club.table),
    )
    by_day = lengths()
    assert by_day == sorted(by_day)
    await club.press(club.aiko, club.table, "Slow")
    slowly = lengths()
    await club.press(club.aiko, club.table, "Live")
    assert lengths()[-1] < 1.5 < by_day[-1] < slowly[-1]
