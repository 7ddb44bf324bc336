"""What one seat knows."""

from collections import Counter
from dataclasses import dataclass

from engines import contract
from engines.elements.board import DECK, Board
from engines.elements.events import GaveUp, Knocked
from engines.elements.moves import Move
from engines.events import last_of

_ENDINGS: tuple[type[Knocked | GaveUp], ...] = (Knocked, GaveUp)


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[int, ...]

    def legal_moves(self) -> list[Move]:
        return self.board.moves_with(self.me, self.hand) if self.my_turn else []

    @property
    def total(self) -> int:
        return self.board.total(self.me, self.hand)

    @property
    def unseen(self) -> Counter[int]:
        """The cards that may be set aside or in another hand."""
        return Counter(DECK) - Counter(self.board.open_cards + self.hand)

    @property
    def last_ending(self) -> Knocked | GaveUp | None:
        return last_of(self.events, _ENDINGS)
