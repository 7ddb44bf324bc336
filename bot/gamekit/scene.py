"""All that a screen or picture is given: one view, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from bot.drawing.lettering import drawable
from bot.messages.words import literal
from engines.contract import ViewT


@dataclass(frozen=True)
class Player:
    seat: int
    name: str  # as its owner typed it, so only for places that render no markdown
    computer: bool = False

    @property
    def text(self) -> str:
        return literal(self.name)

    @property
    def drawn(self) -> str:
        return drawable(self.name) or self.label

    @property
    def label(self) -> str:
        return f"Seat {self.seat + 1}"

    @property
    def listing(self) -> str:
        """The name in a list of seats, with its label if that is what the pictures show."""
        label = "" if drawable(self.name) else f" ({self.label})"
        return f"{'🤖 ' if self.computer else ''}**{self.text}**{label}"


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    view: ViewT
    players: tuple[Player, ...]

    def name(self, seat: int) -> str:
        return self.players[seat].text

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def seats_with(self, order: Sequence[int]) -> list[int]:
        """All the seats, with these first."""
        return [*order, *(seat for seat in self.seats if seat not in order)]

    @property
    def ranking(self) -> list[int]:
        """The seats of a finished game, best first."""
        return sorted(self.seats, key=self.view.places.__getitem__)
