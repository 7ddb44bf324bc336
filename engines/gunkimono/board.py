"""Everything that lies open, and the steps of a turn that involve no secret.

A whole turn up to its draw can be tried out on a Board, which is how it is previewed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from engines.events import Event
from engines.gunkimono import events, placing
from engines.gunkimono import squares as sq
from engines.gunkimono.army import Army
from engines.gunkimono.components import WITH_END_TILE, Rules
from engines.gunkimono.field import Field
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score
from engines.gunkimono.tiles import Half, Tile, Troop, small
from engines.phrases import Phrase
from engines.seating import ranked, with_item, without


class Phase(Enum):
    PLACE = auto()
    SCORE = auto()
    BUILD = auto()
    DRAW = auto()
    OVER = auto()


class Yield(NamedTuple):
    """The points or the honor that one half of a tile would score."""

    troop: Troop
    points: int
    honor: int
    banner: bool  # Choosing honor would take a banner and exhaust the troop.

    def amount(self, reward: Reward) -> int:
        return self.points if reward is Reward.POINTS else self.honor


Step = tuple["Board", tuple[Event, ...]]

_EXPECTED = {
    Phase.PLACE: Phrase("You must place a tile, and may pass only if none can be placed."),
    Phase.SCORE: Phrase("You must choose points or honor for each half."),
    Phase.BUILD: Phrase("You must build in a group that has no stronghold, or decline."),
    Phase.DRAW: Phrase("You must draw from the row or the stack."),
    Phase.OVER: Phrase("The game is over."),
}


@dataclass(frozen=True)
class Board:
    rules: Rules
    field: Field
    armies: tuple[Army, ...]
    row: tuple[Tile, ...]
    stack_size: int  # The count includes the end tile.
    seat: int  # This seat has the turn, or had the last turn of a finished game.
    phase: Phase = Phase.PLACE
    last: Place | None = None
    passes: int = 0  # This many turns in a row have had no placement.
    laid: tuple[Tile, ...] = ()  # These large tiles have been placed on the field.

    @property
    def to_move(self) -> int | None:
        return None if self.phase is Phase.OVER else self.seat

    @property
    def places(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        return ranked([(army.points, len(army.banners)) for army in self.armies])

    @property
    def army(self) -> Army:
        return self.armies[self.seat]

    @property
    def safe_draws(self) -> int:
        """How many tiles come off the stack before the end tile can."""
        return max(0, self.stack_size - WITH_END_TILE - 1)

    @property
    def strongholds_owed(self) -> int:
        reached = sum(min(self.army.honor) >= row for row in self.rules.stronghold_rows)
        return max(0, reached - len(self.army.strongholds))

    def banners_taken(self, troop: Troop) -> int:
        return sum(army.exhausted(troop) for army in self.armies)

    def income(self, seat: int) -> int:
        return sum(map(self.field.income_at, self.armies[seat].strongholds))

    def sites(self) -> list[sq.Squares]:
        """Return the groups that have no stronghold."""
        return [group for group in self.field.groups() if not group & self.field.fortified]

    def yields(self, place: Place) -> list[Yield]:
        """Return what each half scores, for a placement that is about to be made or just was."""
        covered = sum(1 << square for square in place.squares)
        halves = zip(place.tile, place.squares, strict=True)
        return [self.yield_of(half, square, covered) for half, square in halves]

    def yield_of(self, half: Half, square: sq.Square, covered: sq.Squares) -> Yield:
        """Return what one half scores. Only `covered` squares that showed its troop matter."""
        army, field, rules, (troop, icons) = self.army, self.field, self.rules, half
        others = field.troops[troop] & ~covered & ~(1 << square)
        group = sq.connected(1 << square, others | 1 << square)
        points = 0 if group & field.fortified or army.exhausted(troop) else group.bit_count()
        honor = icons + (field.icons_in(group & others) if rules.honor_by_group else 0)
        to_go = rules.banner_row - army.honor[troop]
        banner = 0 < to_go <= honor and self.banners_taken(troop) < rules.banners_per_troop
        return Yield(troop, points, min(honor, to_go), banner)

    def shifts(self, place: Place) -> tuple[events.Shift, ...]:
        """Return the changes that a placement would make to what strongholds pay."""
        after = self.field.covered_by(place) if self.field.fortified else self.field
        pays = (
            events.Shift(seat, self.field.income_at(square), after.income_at(square))
            for seat, army in enumerate(self.armies)
            for square in army.strongholds
        )
        return tuple(shift for shift in pays if shift.before != shift.after)

    def placements(self, hand: Sequence[Tile], *, every_support: bool = True) -> placing.Placements:
        smalls = self.army.smalls
        return placing.Placements(self.field, hand, smalls, smalls if every_support else smalls[:1])

    def moves_with(self, hand: Sequence[Tile]) -> Sequence[Move]:
        match self.phase:
            case Phase.PLACE:
                return self.placements(hand) or [Call.PASS]
            case Phase.SCORE:
                assert self.last is not None
                return list(map(Score, product(Reward, repeat=len(self.last.tile))))
            case Phase.BUILD:
                return [*map(Build, sq.each(sum(self.sites()))), Call.DECLINE]
            case Phase.DRAW:
                return [*map(Draw, range(len(self.row))), Draw(None)]
            case Phase.OVER:
                return []

    def objection(self, hand: Sequence[Tile], move: Move) -> Phrase | None:
        """Return the reason why the move is illegal, or None if it is legal."""
        if self.phase is not Phase.PLACE or not isinstance(move, Place):
            placing_now = self.phase is Phase.PLACE and self.placements(hand)
            return (
                _EXPECTED[self.phase] if placing_now or move not in self.moves_with(hand) else None
            )
        if move.tile not in (*hand, *map(small, self.army.smalls)):
            return Phrase("You do not have that tile.")
        if move.support is not None and move.support not in self.army.smalls:
            return Phrase("You do not have that small tile to use as a support.")
        return placing.objection(self.field, move)

    def after(self, move: Place | Score | Build | Call) -> Step:
        """Return the board after a legal move, and the events that the move causes."""
        match move:
            case Place():
                return self._place(move), (events.Placed(self.seat, move, self.shifts(move)),)
            case Score(rewards):
                return self._score(rewards)
            case Build(square):
                army = replace(self.army, strongholds=(*self.army.strongholds, square))
                board = replace(self._with(army), field=self.field.with_stronghold(square))
                return board._offer_stronghold(events.Built(self.seat, square))
            case Call.DECLINE:
                return self._pay_income()
            case Call.PASS:
                return replace(self, passes=self.passes + 1)._offer_stronghold(
                    events.Passed(self.seat)
                )

    def next_turn(self) -> "Board":
        if self.passes == self.rules.players:
            return replace(self, phase=Phase.OVER)
        return replace(self, phase=Phase.PLACE, seat=(self.seat + 1) % self.rules.players)

    def _place(self, place: Place) -> "Board":
        army, large = self.army, len(place.tile) == 2
        spent = place.support if large else place.tile[0].troop
        if spent is not None:
            army = replace(army, smalls=without(army.smalls, spent))
        return replace(
            self,
            field=self.field.covered_by(place),
            armies=with_item(self.armies, self.seat, army),
            phase=Phase.SCORE,
            last=place,
            passes=0,
            laid=(*self.laid, place.tile) if large else self.laid,
        )

    def _score(self, rewards: Sequence[Reward]) -> Step:
        assert self.last is not None
        army, gains, banners = self.army, [], []
        for gain, reward in zip(self.yields(self.last), rewards, strict=True):
            troop, points, honor, banner = gain
            gains.append((troop, reward, gain.amount(reward)))
            if reward is Reward.POINTS:
                army = replace(army, points=army.points + points)
                continue
            army = replace(army, honor=with_item(army.honor, troop, army.honor[troop] + honor))
            if banner:
                depth = self.banners_taken(troop)
                army = replace(army, banners=(*army.banners, (troop, depth)))
                banners.append(events.TookBanner(self.seat, troop, depth))
        return self._with(army)._offer_stronghold(events.Scored(self.seat, tuple(gains)), *banners)

    def _offer_stronghold(self, *happened: Event) -> Step:
        if self.strongholds_owed and self.sites():
            return replace(self, phase=Phase.BUILD), happened
        return self._pay_income(*happened)

    def _pay_income(self, *happened: Event) -> Step:
        board = self
        if self.army.strongholds:
            income = self.income(self.seat)
            board = self._with(replace(self.army, points=self.army.points + income))
            happened = (*happened, events.Earned(self.seat, income))
        placed_large = not self.passes and self.last is not None and len(self.last.tile) == 2
        return replace(board, phase=Phase.DRAW) if placed_large else board.next_turn(), happened

    def _with(self, army: Army) -> "Board":
        return replace(self, armies=with_item(self.armies, self.seat, army))
