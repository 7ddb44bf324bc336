"""A hand tells all that has happened, and speaks to its reader."""

import re

import pytest

from benchmarks.games import profile_of
from bot.gamekit import controls
from bot.messages.blocks import Tone, in_words, length
from bot.messages.language import ENGLISH, codes, language
from bot.screens import narration
from bot.screens.hand import Showing, hand_screen
from bot.screens.scenes import players_at, scene_at
from engines.catalog import GAMES
from engines.events import Deed, last_index
from tests.support import gallery
from tests.support.languages import watched_lettering, words_of
from tests.support.screens import controls_of, presenter_of, without_drawing
from tests.support.sitting import Sitting

# Moves that need no words: the next move tells of them, or a showdown has them.
IMPLIED = "Drew", "Inserted"
IN_THE_SHOWDOWN = "Fought", "Passed"


def story_of(screen):
    return "\n".join(row for row in words_of(screen) if row.startswith("> "))


@pytest.mark.parametrize("code", codes())
@without_drawing()
def test_no_story_leaves_out_a_move_unless_it_sums_up_the_whole_round(game, code):
    """Everyone looks only on their turn, and plans play some of their turns for them."""
    presenter, checked = presenter_of(game.id).speaking(say := language(code)), 0
    sitting = Sitting.started(game, game.player_counts[-1], **game.full_options({}))
    known = dict.fromkeys(range(len(sitting.table.seats)), 0)
    while (seat := sitting.table.to_move) is not None:
        screen, scene = sitting.look(sitting.awaited, say), scene_at(sitting.table, seat, say)
        events, ends = scene.view.events, narration.endings(presenter, scene)
        story, pictured = story_of(screen), [getattr(b, "text", "") for b in screen.blocks]
        for index in range(known[seat], len(events)):
            kind, end = type(events[index]).__name__, next((n for n in ends if n >= index), None)
            slept = end is not None and sum(n >= known[seat] - 1 for n in ends) > 1
            told = isinstance(events[index], Deed) or kind == "TrickWon"
            if end is not None and presenter.sum_up(scene, end) not in pictured:
                assert presenter.sum_up(scene, end).split("\n")[0] in story_of(screen)
            elif told and not (
                index == end or slept or kind in IMPLIED + IN_THE_SHOWDOWN * bool(end)
            ):
                _, found, story = story.partition(presenter.sum_up(scene, index))
                assert found, (index, story_of(screen))
                checked += 1
        state = sitting.table.state.play(move := sitting.rng.choice(scene.view.legal_moves()))
        known[seat] = last_index(state.view(seat).events, Deed) + 1
        sitting.play(move)
        other = sitting.rng.choice(list(known))
        if sitting.table.to_move not in (None, other) and sitting.rng.random() < 0.3:
            look = lambda other=other: sitting.table.view(other)  # noqa: E731
            for action in profile_of(game.id).planner(look, sitting.rng):
                sitting.do(controls.applied, other + 1, len(sitting.table.moves), action)
    assert checked > 10


@without_drawing()
def test_a_trick_is_told_from_its_lead_to_its_winner():
    sitting, tricks = Sitting.started(GAMES["krass-kariert"], 4, lives=2), 0
    while sitting.table.is_open:
        for row in story_of(sitting.look(sitting.awaited)).splitlines():
            assert re.match(r"> -# \*\*Trick \d+:\*\* \w+ led ", row)
            tricks += "won the trick" in row
        sitting.move()
    assert tricks > 20


@without_drawing()
def test_only_discords_limit_shortens_a_story():
    game = GAMES["gunkimono"]
    sitting = Sitting.started(game, 5, **game.full_options({}))
    while sitting.table.view(None).board.safe_draws:
        sitting.move()
    table = sitting.table.with_seat(0, name="_" * 32)
    screen = hand_screen(table, presenter_of(game.id), 1, Showing(events_seen=0))
    texts = [block for block in screen.blocks if isinstance(block, str)]
    assert "The Log, under More, has the moves before these." in texts[0]
    assert 1000 < sum(map(length, texts)) <= 4000


def test_a_private_screen_never_calls_its_reader_by_name(game):
    seen = set()
    with watched_lettering(game) as lettering:
        for kind, make in gallery.whole_game(game, range(1, game.player_counts[0] + 1)):
            if make.func is hand_screen or kind in ("second try", "verdict"):
                seat = make.args[2] if make.func is hand_screen else 0
                lettering.texts.clear()
                said = "\n".join([*words_of(screen := make()), *words_of(in_words(screen))])
                said += "\n".join(lettering.texts)
                assert gallery.NAMES[seat][:5] not in said.replace("\\", ""), (kind, said)
                assert not re.search(r"You's|\bYou (is|was|has|\w+[^s]s)\b", said), said
                seen.add(kind)
    assert {"turn", "waiting", "last hand", "verdict"} <= seen


def test_someone_who_calls_themselves_you_is_told_apart():
    table = Sitting.started(GAMES["elements"]).table.with_seat(1, name="You")
    assert [player.text for player in players_at(table, ENGLISH)] == ["Aiko", "2·You"]


@without_drawing()
def test_a_move_is_never_grey_and_the_last_row_holds_none(game):
    moves = controls.MOVE.word, controls.CHOOSE.word, controls.COMMIT.word
    for _, make in gallery.whole_game(game, range(1, game.player_counts[0] + 1), hints=False):
        if make.func is hand_screen and make.args[0].is_open:
            buttons, last = controls_of(make.screen), make.screen.blocks[-1].buttons
            assert all(b.tone is not Tone.PLAIN for b in buttons if b.action.word in moves)
            assert not any(button.action.word in moves for button in last)
            assert {"Back", "More"} & {button.label for button in last}
