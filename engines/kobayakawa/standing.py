"""The chance of finishing first, from the kamons that everyone has between rounds."""

from functools import lru_cache
from itertools import combinations
from math import exp
from statistics import fmean

from engines.kobayakawa.board import stake

# A lead of _SPREAD multiplies the odds by e with two rounds to go. More rounds need a bigger lead.
_SPREAD, _SPREAD_PER_ROUND = 3.0, 0.3
_FIGHTING = 0.6  # Each player is assumed to fight this often.


@lru_cache(maxsize=50_000)
def first_place_chance(kamons: tuple[int, ...], me: int, to_come: int) -> float:
    live = [seat for seat, count in enumerate(kamons) if count]
    if me not in live:
        return 0.0
    if not to_come or len(live) == 1:
        return (kamons[me] == max(kamons)) / kamons.count(max(kamons))
    if len(live) <= 3 or to_come == 1:  # There are few enough positions to try them all.
        return _by_playing_on(kamons, me, live, to_come - 1)
    spread = _SPREAD + _SPREAD_PER_ROUND * (to_come - 2)
    return 1 / sum(exp((kamons[seat] - kamons[me]) / spread) for seat in live)


def _by_playing_on(kamons: tuple[int, ...], me: int, live: list[int], to_come: int) -> float:
    """Return the chance of first place, averaged over every outcome of a round among equals."""

    def outcome(fighters: tuple[int, ...], winner: int) -> float:
        after, pot = list(kamons), stake(to_come)
        for seat in fighters:
            bid = min(stake(to_come), after[seat])
            after[seat], pot = after[seat] - bid, pot + bid
        after[winner] += pot
        return first_place_chance((after.pop(me), *sorted(after)), 0, to_come)

    return sum(
        _FIGHTING**count
        * (1 - _FIGHTING) ** (len(live) - count)
        * fmean(outcome(fighters, winner) for winner in fighters or live)
        for count in range(len(live) + 1)
        for fighters in combinations(live, count)
    )
