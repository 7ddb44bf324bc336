"""Who plays whom: everyone equally often, and against as many different people as can be found."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations
from math import ceil
from random import Random

Seats = tuple[int | None, ...]  # None is a computer
_Tables = list[list[int]]

_USUAL_SIZE = 4  # a larger table would make the whole league take longer
_TRIES = 30_000
_COMPUTER = -1


def table_size(people: int, player_counts: range) -> int:
    return min(people, _USUAL_SIZE, player_counts[-1])


def seating(people: int, games_each: int, size: int, rng: Random) -> list[Seats]:
    """Seat everyone at tables whose first seat begins, with as few computers as it takes."""
    order = rng.sample(range(people), people) * games_each
    count = ceil(len(order) / size)
    # A run of the repeated order never holds anyone twice. The computers all count as one person,
    # so that they are spread over the tables and over people.
    ends = [len(order) * n // count for n in range(count + 1)]
    tables = [order[start:end] for start, end in pairwise(ends)]
    for table in tables:
        table.extend([people] * (size - len(table)))
    _spread(tables, None, people, rng)
    tables = [rng.sample(table, size) for table in tables]
    _share_the_starts(tables, people)
    return [tuple(None if p == people else p for p in table) for table in tables]


def round_seating(
    ranked: Sequence[int], earlier: Sequence[Seats], player_counts: range, rng: Random
) -> list[Seats]:
    """Seat everyone once, at tables of one size, with the nearest in rank whom they have not met.

    Computers fill the odd seats of the lowest tables. Whoever has begun least often begins.
    """
    people, most = len(ranked), player_counts[-1]
    count = 1 if people <= min(most, _USUAL_SIZE + 1) else ceil(people / min(most, _USUAL_SIZE))
    size = max(player_counts[0], ceil(people / count))
    past = [[_COMPUTER if p is None else p for p in table] for table in earlier]
    met, waiting, tables = _meetings(past), list(ranked), list[list[int]]()
    for left in range(count, 0, -1):
        tables.append([_COMPUTER] * (size - ceil(len(waiting) / left)))
        while len(tables[-1]) < size:
            tables[-1].append(min(waiting, key=lambda p: sum(met[p, q] for q in tables[-1])))
            waiting.remove(tables[-1][-1])
    _spread(tables, past, _COMPUTER, rng)
    begun = Counter(table[0] for table in past)
    orders = (sorted(rng.sample(t, size), key=lambda p: (p == _COMPUTER, begun[p])) for t in tables)
    return [tuple(None if p == _COMPUTER else p for p in order) for order in orders]


def _meetings(tables: Sequence[Sequence[int]]) -> Counter[tuple[int, ...]]:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def _spread(tables: _Tables, past: _Tables | None, computer: int, rng: Random) -> None:
    """Swap people between tables for as long as pairs meet more often than others.

    A round has the tables of any `past` ones. It goes by rank, so a swap must be of some use.
    """
    met = _meetings([*tables, *(past or ())])
    for _ in range(_TRIES if len(tables) > 1 else 0):
        one, other = rng.sample(tables, 2)
        a, b = rng.choice(one), rng.choice(other)
        if a in other or b in one or computer in (a, b):
            continue
        # Whoever is at both tables meets both of them either way.
        stay_one = [p for p in one if p != a and p not in other]
        stay_other = [p for p in other if p != b and p not in one]
        parted = [*((a, p) for p in stay_one), *((b, p) for p in stay_other)]
        joined = [*((b, p) for p in stay_one), *((a, p) for p in stay_other)]
        saved = sum(_cost(met[pair] - 1) for pair in parted)
        if sum(_cost(met[pair]) for pair in joined) + (past is not None) <= saved:
            one[one.index(a)], other[other.index(b)] = b, a
            for pairs, change in ((parted, -1), (joined, 1)):
                for p, q in pairs:
                    met[p, q] += change
                    met[q, p] += change


def _share_the_starts(tables: _Tables, computer: int) -> None:
    """Put a person first at each table, so that nobody begins two games more than another."""
    starts: dict[int, list[list[int]]] = {person: [] for person in range(computer)}
    for table in tables:
        # Each chain hands this start to someone, who hands one of theirs on, and so on.
        chains = {person: [(table, person)] for person in table if person != computer}
        for person in (queue := list(chains)):
            for theirs in starts[person]:
                for other in theirs:
                    if other != computer and other not in chains:
                        chains[other] = [*chains[person], (theirs, other)]
                        queue.append(other)
        for seats, person in chains[min(chains, key=lambda person: len(starts[person]))]:
            if seats is not table:
                starts[seats[0]] = [each for each in starts[seats[0]] if each is not seats]
            seats.insert(0, seats.pop(seats.index(person)))
            starts[person].append(seats)


def _cost(meetings: int) -> int:
    """Return the cost of one more meeting of a pair. Any repeat costs far more than a first."""
    return meetings and 10 + meetings
