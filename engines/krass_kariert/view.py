"""What one seat knows."""

from dataclasses import dataclass

from engines import contract
from engines.events import last_of
from engines.krass_kariert.board import Board
from engines.krass_kariert.cards import Cards
from engines.krass_kariert.events import RoundLost
from engines.krass_kariert.moves import Move


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand_sizes: tuple[int, ...]
    hand: Cards
    drawn: int | None  # the card that the viewer is placing

    def legal_moves(self) -> list[Move]:
        return self.board.moves_with(self.me, self.hand) if self.my_turn else []

    @property
    def last_loss(self) -> RoundLost | None:
        return last_of(self.events, (RoundLost,))
