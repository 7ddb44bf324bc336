"""What one seat knows."""

from dataclasses import dataclass

from engines import contract
from engines.krass_kariert.board import Board, plays_from
from engines.krass_kariert.cards import Cards, hand_size, inserted
from engines.krass_kariert.events import Inserted, Played, RoundBegan, RoundLost, TookReserve
from engines.krass_kariert.moves import Move, Play, Reserve


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: Cards
    hand_sizes: tuple[int, ...]
    drawn: int | None  # the card that the viewer is placing

    def legal_moves(self) -> list[Move]:
        return self.board.moves_with(self.hand) if self.my_turn else []

    @property
    def leads(self) -> int:
        return self.board.trick.number - (not self.board.trick.turns)

    def has_to_decide(self, seat: int) -> bool:
        return self.hand_sizes[seat] > 0

    def scores(self, seat: int) -> list[int]:
        """Return the seat's running score at the start and after each round.

        A round's loser pays a point per card left, and at least one. Everyone else gains that much.
        """
        players, course, held = len(self.hand_sizes), [0], []
        for event in self.events:
            match event:
                case RoundBegan():
                    held = [hand_size(players)] * players
                case Played(player, cards):
                    held[player] -= len(cards)
                case TookReserve(player) | Inserted(player):
                    held[player] += 1
                case RoundLost(losers=losers):
                    worth = max(1, held[losers[0]])
                    course.append(course[-1] + (-worth if seat in losers else worth))
        return course

    @property
    def coming_trick(self) -> int:
        """The number of the trick in which the viewer next plays."""
        return self.board.trick.number + (self.seat not in self.board.trick.yet_to_act)

    def hand_after(self, move: Move) -> Cards:
        if isinstance(move, Play):
            return move.leaves(self.hand)
        card = move.card if isinstance(move, Reserve) else self.drawn
        assert card is not None
        return inserted(self.hand, move.gap, card)

    def choices(self) -> list[Move]:
        """Return the viewer's legal moves on their turn, or before it the moves they may plan."""
        if self.my_turn or not self.hand:
            return self.legal_moves()
        trick = self.board.trick
        plays = plays_from(self.hand, trick.to_beat if self.seat in trick.yet_to_act else None)
        return [*plays, *self.board.reserve_moves(self.me, self.hand)]
