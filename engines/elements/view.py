"""What one seat knows."""

from collections import Counter
from dataclasses import dataclass, replace

from engines import contract
from engines.elements.board import DECK, GIVE_UP_POINTS, KNOCK_POINTS, Board
from engines.elements.events import GaveUp, Knocked
from engines.elements.moves import Call, Move
from engines.events import last_of

_ENDINGS: tuple[type[Knocked | GaveUp], ...] = (Knocked, GaveUp)


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[int, ...]

    def legal_moves(self) -> list[Move]:
        return self.board.moves_with(self.me, self.hand) if self.my_turn else []

    def scores(self, seat: int) -> list[int]:
        """Return the seat's lead in points at the start and after each round."""
        leads = [0]
        for event in self.events:
            if isinstance(event, Knocked):
                leads.append(leads[-1] + (KNOCK_POINTS if event.winner == seat else -KNOCK_POINTS))
            elif isinstance(event, GaveUp):
                leads.append(
                    leads[-1] + (-GIVE_UP_POINTS if event.seat == seat else GIVE_UP_POINTS)
                )
        return leads

    def outcomes(self) -> dict[Move, "View"]:
        """Return the viewer's next view after each play, take or discard open to the opponent."""
        board, other = self.board, 1 - self.me
        if self.to_move != other:
            return {}
        cards = tuple(sorted(self.unseen)) if board.hand_sizes[other] else ()
        return {
            move: replace(
                self,
                to_move=self.me,
                board=board.after(move),
                events=(*self.events, board.deed(move)),
            )
            for move in board.moves_with(other, cards)
            if move not in (Call.KNOCK, Call.GIVE_UP)
        }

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
