"""Everything that lies open on the table, and the rules that need nothing more than the hands."""

from dataclasses import dataclass

from engines.elements import events
from engines.elements.moves import PLAYS, Call, Move, Play
from engines.events import Deed
from engines.phrases import Phrase
from engines.seating import ranked, with_item, without

DECK = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6)
HAND_SIZE = 6
KNOCK_POINTS = 2
GIVE_UP_POINTS = 1


def knocker_wins(limit: int, knocker: int, opponent: int) -> bool:
    return opponent > limit or opponent < knocker


def hand_after(hand: tuple[int, ...], move: Move) -> tuple[int, ...]:
    if isinstance(move, Play):
        return without(hand, move.card)
    return without(hand, 6) if move is Call.DISCARD else hand


@dataclass(frozen=True)
class Board:
    goal: int
    scores: tuple[int, ...]
    round: int
    to_move: int | None
    display: tuple[int, ...] = ()
    taken: tuple[tuple[int, ...], ...] = ((), ())
    sixes: tuple[int, ...] = (0, 0)  # Each seat has discarded this many sixes.
    hand_sizes: tuple[int, ...] = (HAND_SIZE, HAND_SIZE)

    @property
    def limit(self) -> int:
        return sum(self.display)

    @property
    def top(self) -> int:
        """The top card of the display, or 0 if the display is empty."""
        return self.display[-1] if self.display else 0

    @property
    def opening(self) -> bool:
        """Whether the round's first move is still to come."""
        return self.hand_sizes == (HAND_SIZE, HAND_SIZE)

    @property
    def places(self) -> tuple[int, ...]:
        return ranked([(score,) for score in self.scores]) if self.to_move is None else ()

    @property
    def open_cards(self) -> tuple[int, ...]:
        return self.display + self.taken[0] + self.taken[1] + (6,) * sum(self.sixes)

    def total(self, seat: int, hand: tuple[int, ...]) -> int:
        return sum(hand) + sum(self.taken[seat])

    def moves_with(self, hand: tuple[int, ...]) -> list[Move]:
        assert self.to_move is not None
        moves: list[Move] = [PLAYS[card] for card in dict.fromkeys(hand)]
        if 6 in hand:
            moves.append(Call.DISCARD)
        if self.opening:
            return moves
        if self.display:
            moves.append(Call.TAKE)
        if self.total(self.to_move, hand) <= self.limit:
            moves.append(Call.KNOCK)
        return [*moves, Call.GIVE_UP]

    def after(self, move: Move) -> "Board":
        """Return the board after a legal move that does not end the round."""
        seat = self.to_move
        assert seat is not None
        display, taken, sixes, sizes = self.display, self.taken, self.sixes, self.hand_sizes
        if move is Call.TAKE:
            display, taken = display[:-1], with_item(taken, seat, (*taken[seat], display[-1]))
        else:
            sizes = with_item(sizes, seat, sizes[seat] - 1)
            if isinstance(move, Play):
                display = (*display, move.card)
            else:
                sixes = with_item(sixes, seat, sixes[seat] + 1)
        return Board(self.goal, self.scores, self.round, 1 - seat, display, taken, sixes, sizes)

    def deed(self, move: Move) -> Deed:
        """Return the public event for a play, take or discard by the seat to move."""
        assert self.to_move is not None
        match move:
            case Play(card):
                return events.Played(self.to_move, card, self.limit + card)
            case Call.TAKE:
                return events.Took(self.to_move, self.display[-1], self.limit - self.display[-1])
        return events.DiscardedSix(self.to_move)

    def ending(self, seat: int, call: Call, hands: tuple[tuple[int, ...], ...]) -> events.Ending:
        """Return the public event for knocking or giving up, which says who wins the round."""
        if call is Call.GIVE_UP:
            return events.GaveUp(seat, self.round, 1 - seat, GIVE_UP_POINTS)
        knocker, opponent = (self.total(who, hands[who]) for who in (seat, 1 - seat))
        winner = seat if knocker_wins(self.limit, knocker, opponent) else 1 - seat
        return events.Knocked(seat, self.round, winner, KNOCK_POINTS, self.limit, hands, self.taken)

    def objection(self, seat: int, hand: tuple[int, ...], move: Move) -> Phrase:
        """Return the reason why a move is illegal. The caller must already know that it is."""
        match move:
            case Play(card):
                return Phrase("You have no {card} in your hand.", card=card)
            case Call.DISCARD:
                return Phrase("You have no {card} in your hand.", card=6)
            case _ if self.opening:
                return Phrase("A round begins with playing a card or discarding a 6.")
            case Call.TAKE:
                return Phrase("The display is empty.")
            case Call.KNOCK:
                return Phrase(
                    "Your {total} is over the limit of {limit}.",
                    total=self.total(seat, hand),
                    limit=self.limit,
                )
        return Phrase("That is not a move in Elements.")
