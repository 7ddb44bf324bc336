"""Finding the buttons that lead to a move or a plan, on the screens that a player is shown."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from benchmarks.games import profile_of
from bot.gamekit import controls
from bot.messages.actions import Action
from bot.messages.blocks import Button
from bot.screens.hand import Showing, hand_screen
from bot.tables.table import Table
from tests.support.screens import controls_of, presenter_of


def buttons(table: Table, seat: int, showing: Showing) -> list[Button]:
    return list(controls_of(hand_screen(table, presenter_of(table.game_id), seat, showing)))


def route(table: Table, seat: int, wanted: str, arrives: Callable[[Action], bool]) -> list[Button]:
    """Return the fewest presses from the open hand that end with an action that `arrives`."""
    may_lead_to = profile_of(table.game_id).may_lead_to
    first = Showing(events_seen=table.seats[seat].events_seen)
    waiting, seen = deque([(first, list[Button]())]), {first}
    while waiting:
        showing, pressed = waiting.popleft()
        for button in buttons(table, seat, showing):
            action, following = button.action, first
            if action.word == controls.DRAFT.word:
                if may_lead_to(action.detail, wanted):
                    following = replace(first, draft=action.detail)
            elif arrives(action):
                return [*pressed, button]
            if following not in seen:
                seen.add(following)
                waiting.append((following, [*pressed, button]))
    raise LookupError(f"no buttons lead to {wanted}")


def route_to_moves(table: Table, notations: list[str]) -> list[Button]:
    """Find the way to these moves of the seat to move, or to others with the same outcome."""
    seat = table.to_move
    assert seat is not None

    def outcome(moves: list[str]) -> object:
        state = table.state
        for notation in moves:
            assert state is not None
            state = state.play(table.game.parse_move(notation))
        assert state is not None
        return replace(state.view(seat), events=())

    def arrives(action: Action) -> bool:
        moves = controls.MOVE.payload_of(action)
        return moves is not None and outcome(list(moves)) == goal

    goal = outcome(notations)
    return route(table, seat, ";".join(notations), arrives)
