"""What one seat knows."""

from dataclasses import dataclass

from engines import contract
from engines.events import last_of
from engines.kobayakawa.board import Board
from engines.kobayakawa.events import RoundWon
from engines.kobayakawa.moves import CARDS, Move


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[int, ...]  # the card held, then the one drawn if a discard is due

    def legal_moves(self) -> tuple[Move, ...]:
        return self.board.moves_with(self.hand) if self.my_turn else ()

    def still_in(self, seat: int) -> bool:
        return seat in self.board.order

    @property
    def unseen(self) -> list[int]:
        """The cards that may be in the deck or in another hand."""
        seen = {*self.board.open_cards, *self.hand}
        return [card for card in CARDS if card not in seen]

    @property
    def last_win(self) -> RoundWon | None:
        return last_of(self.events, (RoundWon,))
