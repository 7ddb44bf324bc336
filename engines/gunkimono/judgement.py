"""What a placement is worth to the player who makes it, in points by the end of the game."""

from typing import NamedTuple

from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Yield
from engines.gunkimono.components import BANNERS, Rules
from engines.gunkimono.moves import Place, Reward, Score
from engines.gunkimono.tiles import Half


class Weights(NamedTuple):
    """The weights used to value a placement. `benchmarks/tuning.py` tunes them by self-play."""

    stronghold: float  # A stronghold is worth this much for each turn that it stands.
    second: float  # The second is worth this many times as much.
    pace: float  # One turn gains this much of the honor that a stronghold lacks.
    per_troop: float  # Each troop that lacks any takes this many turns more.
    eagerness: float  # A stronghold is pursued as if the game had this many more turns.
    slack: float  # This share of its row is added to what it lacks, to spread its worth.
    lasting: float  # A change in income is likely to hold for this many turns.
    rivals: float  # A rival's loss counts this much, divided by the number of rivals.
    banner: float  # The climb to a banner is worth this share of the banner's value.
    reach: float  # A banner is within reach if it needs no more honor than this for each turn.
    exhaustion: float  # An exhausted troop costs this much in each remaining turn.
    small: float  # A small tile is worth this much early in the game.


_BY_GROUP = Weights(3.9, 1.05, 7.6, 0.4, 3.2, 0.33, 1.4, 1.2, 0.44, 2.7, 0.86, 1.25)
_BY_TILE = Weights(4.0, 1.1, 3.2, 0.3, 2.3, 0.21, 1.7, 1.0, 0.53, 4.5, 1.1, 1.2)


def tuned(rules: Rules) -> Weights:
    return _BY_GROUP if rules.honor_by_group else _BY_TILE


class Judge:
    """An estimator of what placements and honor are worth to the seat to move on one board."""

    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        weights = weights or tuned(board.rules)
        self._board, self._weights, players = board, weights, board.rules.players
        self.turns_left = max(
            0.0, (board.safe_draws + 1 + min(board.stack_size, 6) / 2) / players - 1
        )
        self.small = weights.small * min(1, self.turns_left / 5)
        self.lasting = lasting = min(weights.lasting, self.turns_left)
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
        self._halves: dict[tuple[Half, sq.Squares, sq.Squares], float] = {}
        self._honor: dict[tuple[int, int], float] = {}

    def worth(self, place: Place) -> float:
        first, last, one, other = place.tile[0], place.tile[-1], place.squares[0], place.squares[-1]
        covered = 1 << one | 1 << other
        value = self._half_worth(first, one, covered)
        value += 0 if one == other else self._half_worth(last, other, covered)
        if len(place.tile) == 1 or place.support is not None:
            value -= self.small
        for square, troop, group, nearby, weight in self._strongholds:
            if not covered & nearby:
                continue
            added = (first.troop == troop) << one | (last.troop == troop) << other
            if covered & group or added & nearby:
                after = sq.connected(
                    1 << square, self._board.field.troops[troop] & ~covered | added
                )
                value += weight * (after.bit_count() - group.bit_count())
        return value

    def _half_worth(self, half: Half, square: sq.Square, covered: sq.Squares) -> float:
        """Return the better of a half's points and honor, which depends only on what it touches."""
        own = self._board.field.troops[half.troop]
        touching = sq.beside(1 << square) & own
        key = half, touching, touching and covered & own
        if (worth := self._halves.get(key)) is None:
            gain = self._board.yield_of(half, square, covered)
            worth = self._halves[key] = max(gain.points, self.honor_worth(gain))
        return worth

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
        for row, scale in zip(rules.stronghold_rows, (1, weights.second), strict=True):
            lacking = [max(0, row - marker) for marker in honor]
            if lacking[gain.troop]:
                wait = sum(map(bool, lacking)) * weights.per_troop + sum(lacking) / weights.pace
                pay = weights.stronghold * max(0, self.turns_left + weights.eagerness - wait)
                share = min(gain.honor, lacking[gain.troop]) / (sum(lacking) + row * weights.slack)
                value += scale * pay * share
        return value

    def _toward_banner(self, gain: Yield) -> float:
        board, weights = self._board, self._weights
        depth = board.banners_taken(gain.troop)
        top, now = board.rules.banner_row, board.army.honor[gain.troop]
        if depth >= board.rules.banners_per_troop or not gain.honor:
            return 0.0
        banner = BANNERS[depth][2]
        at_stake = banner * weights.banner * min(1, self.turns_left * weights.reach / (top - now))
        earned = at_stake * (now / top) ** 2
        if gain.banner:
            return banner - earned - weights.exhaustion * self.turns_left
        return at_stake * ((now + gain.honor) / top) ** 2 - earned
