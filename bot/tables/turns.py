"""Making moves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.tables.table import Table
from data.records import Move, Mover, Status, TurnClock
from engines.contract import IllegalMove, MalformedMove
from engines.events import Deed, last_index
from engines.phrases import Phrase


def require_turn(table: Table, user_id: int, moves_seen: int) -> None:
    """Refuse a move unless it is this person's turn, in the position that they saw."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    if table.to_move != seat:
        raise Refusal("It is not your turn, so nothing was played.")
    if moves_seen != len(table.moves):
        raise Refusal("That button was from earlier in the game, so nothing was played.")


def play(table: Table, user_id: int, moves_seen: int, notations: Sequence[str]) -> Table:
    """Make a person's move, or several steps of their turn: all of them or none."""
    table = table.pressed_by(user_id)
    for step, notation in enumerate(notations):
        require_turn(table, user_id, moves_seen + step)
        try:
            table = moved(table, notation, Mover.PERSON)
        except MalformedMove:
            raise Refusal("That is not a move in this game.") from None
        except IllegalMove as illegal:
            raise Refusal(illegal.reason) from None
    # They have seen their own move, but not yet what has come of it.
    seat = table.require_seat(user_id)
    table = table.with_seat(seat, events_seen=last_index(table.view(seat).events, Deed) + 1)
    return replace(table, last_clicker=user_id)


def was_played(table: Table, user_id: int, moves_seen: int, steps: Sequence[str]) -> bool:
    """True if this person made just these moves from that position."""
    made, mine = table.moves[moves_seen:], (table.seat_of(user_id), Mover.PERSON)
    return len(made) >= len(steps) and all(
        (move.seat, move.mover) == mine and step == move.notation
        for move, step in zip(made, steps, strict=False)
    )


def computer_moved(table: Table, notation: str) -> Table:
    """Make the move of a computer or a stand-in."""
    assert table.to_move is not None
    seat = table.seats[table.to_move]
    if seat.person is None:
        return moved(table, notation, Mover.COMPUTER)
    mover = table.standing_in or (Mover.EXCUSED if seat.covered else Mover.STAND_IN)
    return moved(table, notation, mover)


def moved(table: Table, notation: str, mover: Mover) -> Table:
    before, seat = table.state, table.to_move
    assert before is not None
    assert seat is not None
    move = table.game.parse_move(notation)
    state = before.play(move)
    table = replace(
        table,
        state=state,
        moves=(*table.moves, Move(seat, str(move), mover, not state.mid_turn)),
        status=Status.FINISHED if state.to_move is None else Status.PLAYING,
        standing_in=table.standing_in if mover is table.standing_in and state.mid_turn else None,
        clock=table.clock if state.mid_turn else TurnClock(),
    )
    if mover is Mover.PERSON:
        table = table.with_seat(seat, missed=0, dropped="")
    elif mover is Mover.PLAN and not table.away(seat):
        table = table.with_seat(seat, missed=0)
    return with_plans_trimmed(table) if state.round == before.round else _new_round(table)


def with_plans_trimmed(table: Table) -> Table:
    """Drop the parts of plans that the game has passed by."""
    for seat in range(len(table.seats)):
        if (plan := table.plan_of(seat)) and (kept := plan.kept(view := table.view(seat))) != plan:
            table = with_plan_cut(table, seat, kept, plan.remark(view))
    return table


def with_plan_cut(table: Table, seat: int, rest: object, reason: Phrase | None) -> Table:
    """Leave a seat the rest of its plan, and any reason why a part was not played."""
    dropped = reason.stored() if reason else table.seats[seat].dropped
    return table.with_seat(seat, plan=str(rest or ""), dropped=dropped)


def _new_round(table: Table) -> Table:
    for seat in range(len(table.seats)):
        unplayed = table.plan_of(seat) if seat != table.moves[-1].seat else None
        table = with_plan_cut(table, seat, None, unplayed.forestalled() if unplayed else None)
        table = table.with_seat(seat, committed="")
    return replace(table, round_start=len(table.moves))
