"""What one seat knows."""

from dataclasses import dataclass

from engines import contract
from engines.events import last_index, last_of
from engines.kobayakawa.board import STARTING_KAMONS, Board, Phase
from engines.kobayakawa.events import Fought, Replaced, RoundBegan, RoundWon
from engines.kobayakawa.moves import CARDS, Move


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[int, ...]  # The held card comes first, then any card drawn or committed to.

    def legal_moves(self) -> tuple[Move, ...]:
        return self.board.moves_with(self.hand) if self.my_turn else ()

    def still_in(self, seat: int) -> bool:
        return seat in self.board.order

    def scores(self, seat: int) -> list[int]:
        """Return the seat's kamons at the start and after each round."""
        kamons, course = STARTING_KAMONS, [STARTING_KAMONS]
        for event in self.events:
            if isinstance(event, Fought) and event.seat == seat:
                kamons -= event.bid
            elif isinstance(event, RoundWon):
                kamons += event.pot if event.winner == seat else 0
                course.append(kamons)
        return course

    @property
    def committed(self) -> bool:
        """True if the viewer has seen their next card ahead of their turn, and so must draw it."""
        return len(self.hand) == 2 and self.seat in self.board.yet_to_draw

    @property
    def draw_is_open(self) -> bool:
        """True if the viewer has yet to replace the Kobayakawa or discard in this round."""
        discarding = self.my_turn and self.board.phase is Phase.DISCARD
        return discarding or self.seat in self.board.yet_to_draw

    @property
    def replacements(self) -> list[Replaced]:
        """The replacements of the Kobayakawa in this round, oldest first."""
        events = self.events[last_index(self.events, RoundBegan) :]
        return [event for event in events if isinstance(event, Replaced)]

    @property
    def unseen(self) -> list[int]:
        """The cards that may be in the deck or in another hand."""
        seen = {*self.board.open_cards, *self.hand}
        return [card for card in CARDS if card not in seen]

    @property
    def last_win(self) -> RoundWon | None:
        return last_of(self.events, (RoundWon,))
