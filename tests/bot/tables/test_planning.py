"""Deciding ahead. What each game can decide is in `tests/cogs/ahead/`."""

import pytest

from bot.errors import Refusal
from bot.gamekit import controls
from bot.screens.hand import Showing, hand_screen
from bot.tables import planning
from data.records import Mover, Status
from engines.catalog import GAMES
from tests.support import kobayakawa
from tests.support.screens import controls_of, presenter_of, without_drawing
from tests.support.sitting import BEN, Sitting

AHEAD = controls.CHOOSE.word, controls.COMMIT.word, controls.DRAFT.word


def decide_ahead(sitting, person):
    """Use a waiting hand's controls at random, until one more choice has been made."""
    draft, presenter = "", presenter_of(sitting.table.game_id)
    while True:
        table = sitting.table
        hand = hand_screen(table, presenter, table.seat_of(person.id), Showing(draft))
        offered = [c for c in controls_of(hand) if c.label not in ("Back", "Honor")]
        if not (actions := [c.action for c in offered if c.action.word in AHEAD]):
            return
        action = sitting.rng.choice(actions)
        sitting.do(controls.applied, person.id, len(table.moves), action)
        if action.word == controls.CHOOSE.word:
            return
        draft = action.detail if action.word == controls.DRAFT.word else ""


@without_drawing()
def test_random_choices_all_through_a_game_never_show_in_public_or_hold_it_up(game):
    sitting = Sitting.started(game)
    while sitting.awaited:
        shown = sitting.shown
        assert "plan" not in shown.lower()
        for _ in range(2):
            decide_ahead(sitting, sitting.other)
        assert sitting.shown == shown
        sitting.move()
    assert sitting.table.status is Status.FINISHED
    assert Mover.PLAN in sitting.movers


def test_a_plan_outranks_the_stand_in_of_someone_who_is_away():
    sitting = Sitting.dealt(GAMES["kobayakawa"], kobayakawa.position())
    sitting.do(planning.choose, BEN.id, 0, "replace,pass 0,")
    sitting.do(lambda table: table.with_seat(1, missed=2))
    sitting.play("replace", "replace", "fight")
    assert (sitting.table.moves[-1][:3], sitting.table.away(1)) == ((1, "pass", Mover.PLAN), True)


@pytest.mark.parametrize(
    ("game_id", "stored"),
    [
        ("kobayakawa", "high,least 9,"),
        ("kobayakawa", "high,up 9,2"),
        ("elements", "play 3,0,60"),
        ("krass-kariert", "play 8-9 at 3,reserve 4 at 2"),
        ("gunkimono", ";".join(["place I1A2 c4 d4,score honor points,3 2,0,"] * 2)),
    ],
)
def test_a_form_of_plan_that_no_screen_offers_is_read_but_cannot_be_chosen(game_id, stored):
    game = GAMES[game_id]
    assert str(game.parse_plan(stored)) == stored
    sitting = Sitting.started(game, game.player_counts[0])
    with pytest.raises(Refusal, match="not a plan"):
        planning.choose(sitting.table, BEN.id, 0, stored)
