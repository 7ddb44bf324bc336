"""One person's own decisions in a finished game, each in the position in which they made it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.tables import history
from bot.tables.table import Table
from data.records import Mover, Seat, Status
from engines.contract import AnyState, IllegalMove
from engines.decisions import Ahead, Decision
from engines.plans import PlanDropped


def own_moves(table: Table, person: int) -> list[int]:
    """Return the numbers of the moves that a person chose, at a known point in the game."""
    return [
        number
        for number, move in enumerate(table.moves)
        if (move.mover is Mover.PERSON or move.chosen_at is not None)
        and table.holder(move.seat, number) == person
    ]


def require_any(table: Table, person: int) -> None:
    history.require_over(table)
    if person not in table.players:
        raise Refusal("Review is for those who played. Replay, under More, is for everyone.")
    if not own_moves(table, person):
        raise Refusal("You made no move of your own in this game, so there is nothing to review.")


class Chosen(NamedTuple):
    table: Table  # as its player saw it, with no plans
    decision: Decision


def of_person(table: Table, person: int) -> list[Decision]:
    """Return a person's decisions in which they had more than one move."""
    states, found = list(history.states(table)), []
    for number in own_moves(table, person):
        with suppress(IllegalMove, PlanDropped):  # it was planned on some earlier board
            if len(states[number].legal_moves()) > 1:
                found.append(_chosen(table, number, states[_chosen_at(table, number)]).decision)
    return found


def chosen(table: Table, number: int) -> Chosen:
    return _chosen(table, number, history.state_after(table, _chosen_at(table, number)))


def _chosen(table: Table, number: int, state: AnyState) -> Chosen:
    game, move, known = table.game, table.moves[number], _chosen_at(table, number)
    between = [made for made in table.moves[known:number] if made.seat == move.seat]
    bound = (
        m for m in between if m.mover is Mover.PLAN and not m.plan and (m.chosen_at or 0) <= known
    )
    then = replace(
        table,
        state=state,
        moves=table.moves[:known],
        status=Status.PLAYING,
        result=(),
        seats=_bare(table),
    ).with_seat(move.seat, committed=next((made.notation for made in bound), ""))
    view, steps = then.view(move.seat), [game.parse_move(made.notation) for made in between]
    if steps and (preview := game.preview(view, steps)):
        view = preview.view(move.seat)
        meant, _ = game.parse_plan(move.plan).follow(view)
        preview.play(meant)
        return Chosen(replace(then, state=preview), Decision(number, view, meant))
    ahead = Ahead(steps, move.plan) if known < number else None
    return Chosen(
        then, Decision(number, view, game.parse_move(move.notation), ahead, _hinted(table, number))
    )


def _hinted(table: Table, number: int) -> bool:
    """Return whether Hint was pressed for this move, or for an earlier step of its turn."""
    return any(
        asked <= number and not any(move.ends_turn for move in table.moves[asked:number])
        for asked in table.hinted
    )


def _bare(table: Table) -> tuple[Seat, ...]:
    return tuple(replace(seat, plan="", committed="") for seat in table.seats)


def _chosen_at(table: Table, number: int) -> int:
    chosen_at = table.moves[number].chosen_at
    return number if chosen_at is None else chosen_at
