"""Every move is made by buttons."""

from random import Random

import pytest

from benchmarks.routes import buttons
from bot.delivery.components import for_sending
from bot.gamekit import controls
from bot.messages.blocks import Buttons, Menu
from bot.screens.hand import Showing, hand_screen
from engines.catalog import GAMES
from tests.support import gallery, krass_kariert
from tests.support.screens import presenter_of, without_drawing
from tests.support.sitting import Sitting

RICHEST = "5 6 4 5 6 X X 6 5 4 5 6 7 6 5 4 Stop Draw"


def reached(table, previews):
    """The first move of all that the buttons lead to, through every step on the way."""
    presenter, seat = presenter_of(table.game_id), table.to_move
    found, seen, waiting, view = set(), {""}, [""], table.view(seat)
    while waiting:
        for button in buttons(table, seat, Showing(waiting.pop(), previews=previews)):
            (draft,) = controls.DRAFT.payload_of(button.action) or ("",)
            steps = draft and presenter.steps(view, presenter.read_draft(view, draft))
            if made := controls.MOVE.payload_of(button.action) or steps:
                found.add(str(made[0]))
            elif draft not in seen:
                seen.add(draft)
                waiting.append(draft)
    return found


def outcomes(table, moves):
    """Two moves are one choice if they leave the same position."""
    after = (table.state.play(table.game.parse_move(str(move))) for move in moves)
    return {(state.board, state.hands) for state in after}


@pytest.mark.parametrize("previews", [False, True])
@without_drawing()
def test_every_legal_move_of_sampled_positions_is_reached_and_no_other(game, previews):
    sitting = Sitting.started(game, game.player_counts[-1], deal=previews, **game.full_options({}))
    rng, kinds = Random(0), set()
    while (table := sitting.table).is_open:
        legal = table.state.legal_moves()
        kind = str(legal[0]).split()[0], str(legal[-1]).split()[0]
        if kind not in kinds or rng.random() < 12 / len(legal):
            assert outcomes(table, reached(table, previews)) == outcomes(table, legal)
            kinds.add(kind)
        sitting.move(lambda _, t=table: game.computer_move(t.view(t.to_move), rng))
    assert len(kinds) > 1


async def test_so_is_every_move_of_the_richest_hand_of_krass_kariert_within_discords_limit():
    sitting = Sitting.dealt(GAMES["krass-kariert"], krass_kariert.position("1 2", RICHEST, "3"))
    sitting.play("play 1 at 1")
    table = sitting.table
    assert outcomes(table, reached(table, False)) == outcomes(table, table.state.legal_moves())
    for draft in ("", "plays 1", "plays 4", "x play 12-12 at 6", "reserve 4"):
        screen = hand_screen(table, presenter_of(table.game_id), 1, Showing(draft))
        assert len(list(for_sending(screen)["view"].walk_children())) <= 40


@without_drawing()
def test_no_hand_has_a_menu_or_two_buttons_that_read_alike(game):
    for kind, make in gallery.whole_game(game, range(1, game.player_counts[-1] + 1), hints=False):
        if kind.startswith(("turn", "step", "waiting", "plan", "changing")):
            blocks = make.screen.blocks
            labels = [b.label for row in blocks if isinstance(row, Buttons) for b in row.buttons]
            assert not any(isinstance(block, Menu) for block in blocks)
            assert len(set(labels)) == len(labels), labels
