"""A table: its stored record, and the position that the record's moves lead to."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from data.records import Status, TableRecord
from engines.catalog import edition
from engines.contract import AnyGame, AnyState, View


class Refusal(Exception):
    """A request that changes nothing. The message tells the person why."""


class Person(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True, kw_only=True)
class Table(TableRecord):
    # Holds every secret. Outside this package, use `view`.
    state: AnyState | None = field(default=None, repr=False, compare=False)

    @classmethod
    def replayed(cls, record: TableRecord) -> Self:
        game = edition(record.game_id, record.rules_version)
        if record.status is Status.LOBBY or (record.status is Status.CLOSED and not record.moves):
            return cls(**vars(record))
        state = game.start(len(record.seats), record.seed, **record.options)
        for move in record.moves:
            state = state.play(game.parse_move(move.notation))
        return cls(**vars(record), state=state)

    @property
    def game(self) -> AnyGame:
        return edition(self.game_id, self.rules_version)

    def view(self, seat: int | None) -> View[Any]:
        assert self.state is not None, "a lobby has no position"
        view: View[Any] = self.state.view(seat)
        return view

    @property
    def people(self) -> list[int]:
        """Who holds a seat, in seat order. The first is the host."""
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def computers(self) -> int:
        return len(self.seats) - len(self.people)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.person == user_id), None)

    @property
    def to_move(self) -> int | None:
        return self.state.to_move if self.state and self.status is Status.PLAYING else None

    @property
    def awaited(self) -> int | None:
        """The person whose turn it is."""
        return None if self.to_move is None else self.seats[self.to_move].person

    @property
    def awaits_computer(self) -> bool:
        return self.to_move is not None and self.awaited is None

    @property
    def behind(self) -> bool:
        return self.shown_revision < self.revision

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(_TOO_EARLY_OR_LATE[self.status])

    def require_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is not None:
            return seat
        if any(other.user_id == user_id for other in self.seats):
            raise Refusal("You resigned from this table, so a computer plays your seat.")
        if self.status is Status.LOBBY:
            raise Refusal("You are not seated at this table. Press Join first.")
        raise Refusal(f"You are not playing at this table. Open one with `/{self.game_id} start`.")


_TOO_EARLY_OR_LATE = {
    Status.LOBBY: "This game has not started yet.",
    Status.PLAYING: "This game has already started.",
    Status.FINISHED: "This game is over.",
    Status.CLOSED: "This table is closed.",
}
