"""Everything that lies open on the table."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.kobayakawa.moves import Call, Discard, Move
from engines.seating import ranked

ROUNDS = 7
STARTING_KAMONS = 4
STOCK = 8


class Phase(Enum):
    DRAW = auto()
    DISCARD = auto()
    FIGHT = auto()
    OVER = auto()


def stake(round_number: int) -> int:
    """The prize from the stock, and also the price of a fight."""
    return 2 if round_number == ROUNDS else 1


@dataclass(frozen=True)
class Board:
    round: int
    phase: Phase
    to_move: int | None
    order: tuple[int, ...]  # those dealt into this round, from its start player
    kamons: tuple[int, ...]
    last_round: tuple[int, ...]  # the latest round that each seat was dealt into
    stock: int
    pot: int
    kobayakawa: int
    replaced: tuple[int, ...]
    discards: tuple[int | None, ...]
    fighters: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        return ranked(list(zip(self.kamons, self.last_round, strict=True)))

    @property
    def open_cards(self) -> tuple[int, ...]:
        return (self.kobayakawa, *self.replaced, *filter(None, self.discards))

    def bid(self, seat: int) -> int:
        return min(stake(self.round), self.kamons[seat])

    def after(self, seat: int) -> tuple[int, ...]:
        """Those who act later than this seat in each phase."""
        return self.order[self.order.index(seat) + 1 :]

    def moves_with(self, hand: tuple[int, ...]) -> tuple[Move, ...]:
        match self.phase:
            case Phase.DRAW:
                return (Call.DRAW, Call.REPLACE)
            case Phase.DISCARD:
                return tuple(map(Discard, sorted(hand)))
            case Phase.FIGHT:
                return (Call.FIGHT, Call.PASS)
            case Phase.OVER:
                return ()
