"""Everything that lies open on the table."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.kobayakawa.moves import Call, Discard, Move
from engines.seating import ranked

STARTING_KAMONS = 4


class Phase(Enum):
    DRAW = auto()
    DISCARD = auto()
    FIGHT = auto()
    OVER = auto()


def stake(rounds_to_come: int) -> int:
    """Return the round's prize from the stock, which is also the price of a fight."""
    return 1 if rounds_to_come else 2


@dataclass(frozen=True)
class Board:
    round: int
    rounds: int
    phase: Phase
    to_move: int | None
    order: tuple[int, ...]  # These seats were dealt into this round, the start player first.
    kamons: tuple[int, ...]
    last_round: tuple[int, ...]  # This holds the latest round that each seat was dealt into.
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

    @property
    def rounds_to_come(self) -> int:
        return self.rounds - self.round

    @property
    def yet_to_draw(self) -> tuple[int, ...]:
        """The seats yet to take the deck's top card, by drawing or replacing, in turn order."""
        if self.to_move is None or self.phase is Phase.FIGHT:
            return ()
        later = self.after(self.to_move)
        return (self.to_move, *later) if self.phase is Phase.DRAW else later

    @property
    def yet_to_declare(self) -> tuple[int, ...]:
        return self.order[len(self.fighters) + len(self.passed) :]

    def bid(self, seat: int) -> int:
        return min(stake(self.rounds_to_come), self.kamons[seat])

    def after(self, seat: int) -> tuple[int, ...]:
        """Return the seats that act later than this one in each phase."""
        return self.order[self.order.index(seat) + 1 :]

    def moves_with(self, hand: tuple[int, ...]) -> tuple[Move, ...]:
        match self.phase:
            case Phase.DRAW:
                return (Call.DRAW,) if len(hand) == 2 else (Call.DRAW, Call.REPLACE)
            case Phase.DISCARD:
                return tuple(map(Discard, sorted(hand)))
            case Phase.FIGHT:
                return (Call.FIGHT, Call.PASS)
            case Phase.OVER:
                return ()
