"""One person's own decisions in a finished game, each in the position in which they made it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables import history
from bot.tables.table import Table
from data.records import Mover, Seat, Status
from engines.contract import AnyState
from engines.decisions import Ahead, Decision


def own_moves(table: Table, person: int) -> list[int]:
    """Their numbers. Not a stand-in's, another holder's, or those planned at an unknown point."""
    return [
        number
        for number, move in enumerate(table.moves)
        if (move.mover is Mover.PERSON or move.chosen_at is not None)
        and _holder(table, move.seat, number) == person
    ]


def require_any(table: Table, person: int) -> None:
    history.require_finished(table)
    if not any(person in seat.holders for seat in table.seats):
        raise Refusal("Review is for those who played. Replay, under More, is for everyone.")
    if not own_moves(table, person):
        raise Refusal("You made no move of your own in this game, so there is nothing to review.")


def of_person(table: Table, person: int) -> list[Decision]:
    """Those in which they had a choice."""
    states = list(history.states(table))
    return [
        _decision(table, number, states[_chosen_at(table, number)])
        for number in own_moves(table, person)
        if len(states[number].legal_moves()) > 1
    ]


def numbered(table: Table, number: int) -> Decision:
    return _decision(table, number, history.state_after(table, _chosen_at(table, number)))


def when_chosen(table: Table, number: int) -> Table:
    """The table as it was when that move was chosen, with no plans."""
    return _rewound(table, number, history.state_after(table, _chosen_at(table, number)))


def when_played(table: Table, number: int) -> Table:
    return replace(
        table,
        state=history.state_after(table, number),
        moves=table.moves[:number],
        seats=_bare(table),
    )


def _decision(table: Table, number: int, state: AnyState) -> Decision:
    game, move, known = table.game, table.moves[number], _chosen_at(table, number)
    between = [
        game.parse_move(m.notation) for m in table.moves[known:number] if m.seat == move.seat
    ]
    view = _rewound(table, number, state).view(move.seat)
    return Decision(
        number,
        view,
        game.parse_move(move.notation),
        Ahead(between, move.plan) if known < number else None,
    )


def _rewound(table: Table, number: int, state: AnyState) -> Table:
    """The seat is bound to whatever it had bound itself to by then."""
    seat, known = table.moves[number].seat, _chosen_at(table, number)
    bound = (
        move.notation
        for move in table.moves[known:number]
        if (move.seat, move.mover, move.plan) == (seat, Mover.PLAN, "")
        and (move.chosen_at or 0) <= known
    )
    then = replace(
        table, state=state, moves=table.moves[:known], status=Status.PLAYING, seats=_bare(table)
    )
    return then.with_seat(seat, committed=next(bound, ""))


def _bare(table: Table) -> tuple[Seat, ...]:
    return tuple(replace(seat, plan="", committed="") for seat in table.seats)


def _chosen_at(table: Table, number: int) -> int:
    chosen_at = table.moves[number].chosen_at
    return number if chosen_at is None else chosen_at


def _holder(table: Table, seat: int, number: int) -> int | None:
    """Release 0.1.0 did not record who sat there before a takeover."""
    held = table.seats[seat]
    latest = held.user_id if held.stints or number >= held.since else None
    return next((stint.user_id for stint in held.stints if stint.until > number), latest)
