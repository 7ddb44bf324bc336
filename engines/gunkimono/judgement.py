"""What a placement is worth to the player who makes it, in points by the end of the game."""

import math
from typing import NamedTuple

from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.components import BANNERS
from engines.gunkimono.moves import Place, Reward, Score
from engines.gunkimono.tiles import Half


class Weights(NamedTuple):
    """The weights used to value a placement, tuned by self-play in `benchmarks/tuning.py`."""

    stronghold: float = 8.03  # A stronghold is worth this much for each turn that it stands.
    lasting: float = 4.05  # A change in income is likely to hold for this many turns.
    rivals: float = 1.0  # A rival's loss counts this much, divided by the number of rivals.
    banner: float = 0.7  # The climb to a banner is worth this share of the banner's value.
    exhaustion: float = 0.8  # An exhausted troop costs this much in each remaining turn.
    small: float = 3.0  # A small tile is worth this much early in the game.
    pace: float = 0.25  # One turn climbs this share of an honor track.


class Judge:
    """An estimator of what placements and honor are worth to the seat to move on one board."""

    def __init__(self, board: Board, weights: Weights) -> None:
        self._board, self._weights, players = board, weights, board.rules.players
        self.turns_left = max(
            0.0, (board.safe_draws + 1 + min(board.stack_size, 6) / 2) / players - 1
        )
        self._small = weights.small * min(1, self.turns_left / 5)
        lasting = min(weights.lasting, self.turns_left)
        theirs = -weights.rivals * lasting / (players - 1)
        self._strongholds = [
            (
                square,
                board.field.troop_at(square),
                group := board.field.group_at(square),
                group | sq.beside(group),
                1 + lasting if seat == board.seat else theirs,
            )
            for seat, army in enumerate(board.armies)
            for square in army.strongholds
        ]
        self._halves: dict[tuple[Half, sq.Square, sq.Squares], float] = {}
        self._honor: dict[tuple[int, int], float] = {}

    def worth(self, place: Place) -> float:
        covered, value = 1 << place.squares[0] | 1 << place.squares[-1], 0.0
        for half, square in zip(place.tile, place.squares, strict=True):
            value += self._half_worth(half, square, covered)
        if len(place.tile) == 1 or place.support is not None:
            value -= self._small
        for square, troop, group, nearby, weight in self._strongholds:
            if not covered & nearby:
                continue
            added = sum(
                1 << s
                for half, s in zip(place.tile, place.squares, strict=True)
                if half.troop == troop
            )
            if covered & group or added & nearby:
                after = sq.connected(
                    1 << square, self._board.field.troops[troop] & ~covered | added
                )
                value += weight * (after.bit_count() - group.bit_count())
        return value

    def _half_worth(self, half: Half, square: sq.Square, covered: sq.Squares) -> float:
        """Return the better of a half's points and honor, cached since placements share halves."""
        key = half, square, covered & self._board.field.troops[half.troop]
        if key not in self._halves:
            gain = self._board.yield_of(*key)
            self._halves[key] = max(gain.points, self.honor_worth(gain))
        return self._halves[key]

    def scoring(self, place: Place) -> Score:
        gains = self._board.yields(place)
        return Score(
            tuple(Reward.HONOR if self.honor_worth(g) > g.points else Reward.POINTS for g in gains)
        )

    def honor_worth(self, gain: Yield) -> float:
        key = gain.troop, gain.honor
        if key not in self._honor:
            self._honor[key] = self._toward_strongholds(gain) + self._toward_banner(gain)
        return self._honor[key]

    def _toward_strongholds(self, gain: Yield) -> float:
        """Return the share of future strongholds' income that this gain in honor would earn."""
        rules, honor, weights = self._board.rules, self._board.army.honor, self._weights
        value = 0.0
        for row in rules.stronghold_rows:
            lacking = [max(0, row - marker) for marker in honor]
            if lacking[gain.troop]:
                wait = (
                    sum(map(bool, lacking)) / 4
                    + sum(lacking) / (rules.banner_row * weights.pace) / 4
                )
                pay = weights.stronghold * max(0, self.turns_left + 1.5 - wait)
                value += pay * min(gain.honor, lacking[gain.troop]) / (sum(lacking) + row / 2)
        return value

    def _toward_banner(self, gain: Yield) -> float:
        board, weights = self._board, self._weights
        depth = board.banners_taken(gain.troop)
        top, now = board.rules.banner_row, board.army.honor[gain.troop]
        if depth >= board.rules.banners_per_troop or not gain.honor:
            return 0.0
        banner = BANNERS[depth][2]
        ripeness = weights.banner * min(1, self.turns_left / 3)
        earned = ripeness * banner * math.pow(now / top, 1.5)
        if gain.banner:
            return banner - earned - weights.exhaustion * self.turns_left
        return ripeness * banner * math.pow((now + gain.honor) / top, 1.5) - earned
