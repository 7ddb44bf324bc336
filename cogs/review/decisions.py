"""One person's own decisions in a finished game, each in the position where it was played."""

from dataclasses import replace

from bot.errors import Refusal
from bot.tables import history
from bot.tables.table import Table
from data.records import Mover, Status
from engines.review import Decision, Review


def was_planned(table: Table, number: int) -> bool:
    return table.moves[number].mover is Mover.PLAN


def is_outdated(table: Table, person: int, review: Review) -> bool:
    """True if an earlier release made it, and the person's planned moves need judging afresh."""
    planned = (was_planned(table, number) for number in table.own_moves(person))
    return not review.plans_in_place and any(planned)


def require_any(table: Table, person: int) -> None:
    history.require_over(table)
    if person not in table.players:
        raise Refusal("Review is for those who played. Replay, under More, is for everyone.")
    if not table.own_moves(person):
        raise Refusal("You made no move of your own in this game, so there is nothing to review.")


def of_person(table: Table, person: int) -> list[Decision]:
    """Return a person's decisions in which they had more than one move."""
    states, parse = list(history.states(table)), table.game.parse_move
    return [
        Decision(
            n, states[n].view(states[n].to_move), parse(table.moves[n].notation), _hinted(table, n)
        )
        for n in table.own_moves(person)
        if len(states[n].legal_moves()) > 1
    ]


def table_before(table: Table, number: int) -> Table:
    """Return the table as it stood before that move, with no plans."""
    return replace(
        table,
        state=history.state_after(table, number),
        moves=table.moves[:number],
        status=Status.PLAYING,
        result=(),
        seats=tuple(replace(seat, plan="", committed="") for seat in table.seats),
    )


def _hinted(table: Table, number: int) -> bool:
    """Return whether Hint was pressed for this move, or for an earlier step of its turn."""
    return any(
        asked <= number and not any(move.ends_turn for move in table.moves[asked:number])
        for asked in table.hinted
    )
