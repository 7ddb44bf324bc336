"""What one seat knows."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

from engines import contract
from engines.elements.board import DECK, Board, hand_after
from engines.elements.events import Ending
from engines.elements.moves import Call, Move
from engines.events import last_of


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[int, ...]

    def legal_moves(self) -> list[Move]:
        return self.board.moves_with(self.hand) if self.my_turn else []

    def scores(self, seat: int) -> list[int]:
        """Return the seat's lead in points at the start and after each round."""
        endings = (event for event in self.events if isinstance(event, Ending))
        gains = (end.points if end.winner == seat else -end.points for end in endings)
        return list(accumulate(gains, initial=0))

    def after(self, move: Move) -> "View":
        """Return this view after a play, take or discard by the seat to move."""
        board, events = self.board.after(move), (*self.events, self.board.deed(move))
        hand = hand_after(self.hand, move) if self.my_turn else self.hand
        return replace(self, to_move=board.to_move, events=events, board=board, hand=hand)

    def outcomes(self) -> dict[Move, "View"]:
        """Return the viewer's next view after each play, take or discard open to the opponent."""
        board, other = self.board, 1 - self.me
        if self.to_move != other:
            return {}
        cards = tuple(sorted(self.unseen)) if board.hand_sizes[other] else ()
        moves = board.moves_with(cards)
        return {move: self.after(move) for move in moves if move not in (Call.KNOCK, Call.GIVE_UP)}

    @property
    def total(self) -> int:
        return self.board.total(self.me, self.hand)

    @property
    def unseen(self) -> Counter[int]:
        """The cards that may be set aside or in another hand."""
        return Counter(DECK) - Counter(self.board.open_cards + self.hand)

    @property
    def last_ending(self) -> Ending | None:
        return last_of(self.events, (Ending,))
