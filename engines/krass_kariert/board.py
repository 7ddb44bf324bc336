"""Everything that lies open on the table, and the moves that a hand has there."""

from dataclasses import dataclass
from functools import cache

from engines.krass_kariert.cards import LONGEST, Cards, Strength, readings, strength
from engines.krass_kariert.moves import Insert, Move, Play, Reserve
from engines.krass_kariert.trick import Trick
from engines.phrases import Phrase
from engines.seating import ranked


@dataclass(frozen=True)
class Board:
    round: int
    lives: tuple[int, ...]
    reserves: tuple[Cards, ...]
    trick: Trick
    to_move: int | None
    to_draw: int = 0  # The trick's winner has this many cards to place, counting the one drawn.
    gone: Cards = ()  # These cards have been played in this round.
    beaten: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[int, ...]:
        if self.to_move is not None:
            return ()
        return ranked([(seat not in self.beaten,) for seat in range(len(self.lives))])

    @property
    def has_lives(self) -> bool:
        """False in a game of one round."""
        return self.round > 1 or any(self.lives)

    def moves_with(self, hand: Cards) -> list[Move]:
        assert self.to_move is not None
        if self.to_draw:
            return list(map(Insert, range(len(hand) + 1)))
        moves: list[Move] = [*plays_from(hand, self.trick.to_beat)]
        if self.trick.turns:  # The leader must play, and may not take a reserve.
            moves += self.reserve_moves(self.to_move, hand)
        return moves

    def reserve_moves(self, seat: int, hand: Cards) -> list[Reserve]:
        cards = dict.fromkeys(self.reserves[seat])
        return [move for card in cards for move in _reserve_moves(card, len(hand))]

    def objection(self, seat: int, hand: Cards, move: Move) -> Phrase | None:
        """Return the reason why the move is illegal, or None if it is legal."""
        match move:
            case Play() | Reserve() if self.to_draw:
                return Phrase("You must first place the card that you drew.")
            case Insert() if not self.to_draw:
                return Phrase("You have no drawn card to place.")
            case Reserve() if not self.trick.turns:
                return Phrase("The leader of a trick must play.")
            case Reserve(card) if card not in self.reserves[seat]:
                return Phrase("That card is not in your reserve.")
            case Reserve(_, gap) | Insert(gap):
                return None if 0 <= gap <= len(hand) else Phrase("Your hand has no such gap.")
            case Play():
                return self._objection_to_play(hand, move)
        return Phrase("That is not a move in Krass Kariert.")

    def _objection_to_play(self, hand: Cards, play: Play) -> Phrase | None:
        within = 0 <= play.start < play.end <= min(len(hand), play.start + LONGEST)
        if not within or play.numbers not in readings(hand[play.start : play.end]):
            return Phrase("Those cards do not lie side by side in your hand as that combination.")
        if not _beats(strength(play.numbers), self.trick.to_beat):
            return Phrase("That does not beat the best combination in this trick.")
        return None


def plays_from(hand: Cards, to_beat: Strength | None) -> list[Play]:
    return [
        play
        for start in range(len(hand))
        for play, power in _plays_starting(start, hand[start : start + LONGEST])
        if _beats(power, to_beat)
    ]


def _beats(power: Strength | None, to_beat: Strength | None) -> bool:
    """Return True if a play is strong enough. Stop and Draw have no strength, and always are."""
    return to_beat is None or power is None or power > to_beat


@cache
def _plays_starting(start: int, cards: Cards) -> tuple[tuple[Play, Strength | None], ...]:
    stretches = (cards[:length] for length in range(1, len(cards) + 1))
    return tuple(_play(start, numbers) for stretch in stretches for numbers in readings(stretch))


@cache
def _play(start: int, numbers: Cards) -> tuple[Play, Strength | None]:
    """Return a play and its strength as one shared object, to keep other caches small."""
    return Play(start, numbers), strength(numbers)


@cache
def _reserve_moves(card: int, hand_size: int) -> tuple[Reserve, ...]:
    return tuple(Reserve(card, gap) for gap in range(hand_size + 1))
