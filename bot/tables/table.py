"""A table: its stored record, and the position that the record's moves lead to."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from bot.errors import Refusal
from data.records import Ending, Leaver, Mover, Outcome, Status, TableRecord, is_computer
from engines.catalog import edition
from engines.contract import AnyGame, AnyState, OptionValue, View
from engines.phrases import Phrase
from engines.plans import Plan
from engines.replay import last_position
from engines.seating import with_item

MISSES_TO_BE_AWAY = 2


class Person(NamedTuple):
    id: int
    name: str
    pseudonym: int = 0  # stands for them wherever a ban or a limit outlasts their deleted data

    def among(self, people: Container[int | None]) -> bool:
        return self.id in people or self.pseudonym in people


@dataclass(frozen=True, kw_only=True)
class Table(TableRecord):
    # Holds every secret. Outside this package, use `view`.
    state: AnyState | None = field(default=None, repr=False, compare=False)

    @classmethod
    def replayed(cls, record: TableRecord) -> Self:
        game = edition(record.game_id, record.rules_version)
        begun = record.moves or record.leavers or record.status is Status.PLAYING
        if not begun:
            return cls(**vars(record))
        notations = (move.notation for move in record.moves)
        state = last_position(game, len(record.seats), record.seed, record.options, notations)
        return cls(**vars(record), state=state)

    @property
    def game(self) -> AnyGame:
        return edition(self.game_id, self.rules_version)

    def view(self, seat: int | None) -> View[Any]:
        assert self.state is not None, "a lobby has no position"
        view: View[Any] = self.committed_view(seat) or self.state.view(seat)
        return view

    def committed_view(self, seat: int | None) -> View[Any] | None:
        """Return what a seat sees once it is bound to a move that it has yet to make, or None."""
        if seat is None or not (notation := self.seats[seat].committed):
            return None
        return self.game.committed_view(self.state, seat, self.game.parse_move(notation))

    def option(self, name: str) -> OptionValue:
        """Return an option's value, or its default if the table is older than the option."""
        default = next(option.default for option in self.game.options if option.name == name)
        value: OptionValue = self.options.get(name, default)
        return value

    def plan_of(self, seat: int) -> Plan[Any, Any] | None:
        return self.game.parse_plan(text) if (text := self.seats[seat].plan) else None

    @property
    def people(self) -> list[int]:
        """The people who hold seats, in seat order. The first is the host."""
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def computers(self) -> int:
        return len(self.seats) - len(self.people)

    @property
    def solitary(self) -> bool:
        """True if the game has only ever had one person."""
        return len(self.people) + len(self.leavers) == 1

    @property
    def timed(self) -> bool:
        """True if anyone but the player could be kept waiting, so that turns have a limit."""
        return not (self.solitary and self.terms.holidays)

    @property
    def has_hints(self) -> bool:
        return (self.solitary or self.friendly) and self.terms.hints

    def has_seated(self, person: Person) -> bool:
        """True if they sit here or ever did, even if they have deleted their data since."""
        return person.among((*self.players, *self.erased))

    def holder(self, seat: int, move: int) -> int | None:
        """The person whose seat it was at that move."""
        held = self.seats[seat]
        return next((stint.person for stint in held.stints if stint.until > move), held.person)

    def own_moves(self, person: int) -> list[int]:
        """Return the numbers of the moves that a person chose, on their turn or ahead of it."""
        return [
            number
            for number, move in enumerate(self.moves)
            if move.mover in (Mover.PERSON, Mover.PLAN) and self.holder(move.seat, number) == person
        ]

    def leaver_of(self, seat: int) -> Leaver | None:
        """Whoever left that seat last, if a computer plays it now."""
        theirs = (leaver for leaver in reversed(self.leavers) if leaver.seat == seat)
        return next(theirs, None) if is_computer(self.seats[seat]) else None

    def took_over(self, outcome: Outcome) -> bool:
        """True if this person's seat was dealt to someone else."""
        return any(first.person != outcome.person for first in self.seats[outcome.seat].stints[:1])

    def outcome_of(self, user_id: int) -> Outcome | None:
        return next((outcome for outcome in self.result if outcome.person == user_id), None)

    def outcome_at(self, seat: int) -> Outcome:
        """The outcome of the seat's last person, or of its computer if it never had one."""
        there = [outcome for outcome in self.result if outcome.seat == seat]
        last = self.leaver_of(seat) or self.seats[seat]
        return next((o for o in there if (o.person, o.name) == (last.person, last.name)), there[0])

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.person == user_id), None)

    @property
    def to_move(self) -> int | None:
        return self.state.to_move if self.state and self.status is Status.PLAYING else None

    def stood_in_for(self, user_id: int) -> bool:
        """True if a stand-in made the latest move of this person's."""
        seat = self.seat_of(user_id)
        for number in reversed(range(len(self.moves))):
            if (move := self.moves[number]).seat == seat:
                by_stand_in = move.mover in (Mover.STAND_IN, Mover.EXCUSED)
                return by_stand_in and self.holder(move.seat, number) == user_id
        return False

    def away(self, seat: int) -> bool:
        return self.seats[seat].person is not None and self.seats[seat].missed >= MISSES_TO_BE_AWAY

    def on_vacation(self, user_id: int) -> bool:
        return any(seat.person == user_id and seat.vacation_until for seat in self.seats)

    def absent(self, seat: int) -> bool:
        """True if a stand-in plays this seat's turns at once."""
        return self.away(seat) or self.seats[seat].covered

    @cached_property
    def people_in_play(self) -> dict[int, int]:
        """The seat of each person who will have to move again."""
        view = self.view(None)
        held = ((seat.person, n) for n, seat in enumerate(self.seats) if view.still_in(n))
        return {person: n for person, n in held if person is not None}

    @property
    def paused(self) -> bool:
        """True if nobody can see the table, or nobody is there to play at it."""
        if self.to_move is None or self.standing_in:
            return False
        held = [number for number, seat in enumerate(self.seats) if seat.person is not None]
        deserted = all(map(self.absent, held)) and self.terms.holidays
        return self.blocked is not None or deserted

    @property
    def awaited(self) -> int | None:
        """The person who has to move for the game to go on."""
        if self.to_move is None or self.standing_in or self.absent(self.to_move):
            return None
        return self.seats[self.to_move].person

    @property
    def awaits_computer(self) -> bool:
        return self.to_move is not None and self.awaited is None and not self.paused

    @property
    def unnotified(self) -> int | None:
        """The awaited person, if they have not yet been told of their turn."""
        return self.clock.waiting_for if self.clock.notified_at is None else None

    def with_seat(self, number: int, **changes: Any) -> Self:
        if _has(self.seats[number], changes):
            return self
        seat = replace(self.seats[number], **changes)
        return replace(self, seats=with_item(self.seats, number, seat))

    def with_clock(self, **changes: Any) -> Self:
        if _has(self.clock, changes):
            return self
        return replace(self, clock=replace(self.clock, **changes))

    def pressed_by(self, user_id: int) -> Self:
        """Record a player's click, after which leaving is a loss."""
        if user_id in self.pressed or user_id not in self.people or self.to_move is None:
            return self
        return replace(self, pressed=(*self.pressed, user_id))

    def with_all_seen(self, seat: int) -> Self:
        """Note that the seat's person has seen all that has happened so far."""
        return self.with_seat(seat, events_seen=len(self.view(seat).events))

    def due_by(self, at: float) -> Self:
        return self if self.due_at is not None and self.due_at <= at else replace(self, due_at=at)

    def closed(self, ending: Ending, by: int | None = None) -> Self:
        """Close the table. The person who did so is not pinged about it."""
        return replace(self, status=Status.CLOSED, ending=ending, last_clicker=by)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(_TOO_EARLY_OR_LATE[self.status])

    def require_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is not None:
            return seat
        if user_id in self.removed:
            raise Refusal("You were removed from this table.")
        if user_id in self.players:
            raise Refusal("You resigned from this table, so you have no hand.")
        if self.status is Status.LOBBY:
            raise Refusal("You are not seated at this table. Press Join first.")
        raise Refusal(
            "You are not playing at this table. Open one with `/{game} start`.", game=self.game_id
        )


def _has(part: object, values: dict[str, Any]) -> bool:
    """True if nothing would change. Copying a table needlessly is much of a click's work."""
    return values.items() <= vars(part).items()


_TOO_EARLY_OR_LATE = {
    Status.LOBBY: Phrase("This game has not started yet."),
    Status.PLAYING: Phrase("This game has already started."),
    Status.FINISHED: Phrase("This game is over."),
    Status.CLOSED: Phrase("This table is closed."),
}
