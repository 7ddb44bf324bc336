"""Making moves, and working out whom the table must call next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.tables.table import Refusal, Table
from data.records import Move, Mover, Status
from engines.contract import IllegalMove, MalformedMove


def require_turn(table: Table, user_id: int, moves_seen: int) -> None:
    """The guards before every move, in the order in which their reasons help most."""
    seat = table.require_seat(user_id)
    table.require(Status.PLAYING)
    if table.to_move != seat:
        raise Refusal("It is not your turn, so nothing was played.")
    if moves_seen != len(table.moves):
        raise Refusal("That button was from earlier in the game, so nothing was played.")


def play(table: Table, user_id: int, moves_seen: int, notations: Sequence[str]) -> Table:
    """A person's move, or several steps of their turn: all of them or none."""
    for step, notation in enumerate(notations):
        require_turn(table, user_id, moves_seen + step)
        try:
            table = moved(table, notation, Mover.PERSON)
        except MalformedMove:
            raise Refusal("That is not a move in this game.") from None
        except IllegalMove as reason:
            raise Refusal(str(reason)) from None
    return replace(table, attending=user_id)


def moved(table: Table, notation: str, mover: Mover) -> Table:
    assert table.state is not None
    assert table.to_move is not None
    move = table.game.parse_move(notation)
    state = table.state.play(move)
    return replace(
        table,
        state=state,
        moves=(*table.moves, Move(table.to_move, str(move), mover)),
        status=Status.FINISHED if state.to_move is None else Status.PLAYING,
    )


def followed_up(before: Table, table: Table, now: float) -> Table:
    """What any change entails: the message is behind, and someone may be called or due."""
    if table.awaited not in (None, table.attending):
        table = replace(table, attending=None)  # the turn has not come straight back
    turn_began = table.awaited is not None and table.to_move != before.to_move
    just_finished = table.status is Status.FINISHED and before.status is not Status.FINISHED
    call = (turn_began or just_finished) and bool(to_call(table))
    return replace(
        table,
        revision=before.revision + 1,
        calls=table.calls + call,
        due_at=now if table.awaits_computer else None,
    )


def to_call(table: Table) -> list[int]:
    """Whom a new post of the table should ping."""
    concerned = table.people if table.status is Status.FINISHED else [table.awaited]
    return [person for person in concerned if person is not None and person != table.attending]


def interrupted(table: Table) -> Table:
    """After a crash, whoever had just clicked may have gone, and is pinged like anyone else."""
    missed_a_ping = table.attending is not None and table.attending == table.awaited
    return replace(table, attending=None, calls=table.calls + missed_a_ping)
