"""Playing a game again from its seed and moves."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from engines.contract import AnyGame, AnyState, Options


def positions(
    game: AnyGame, players: int, seed: bytes, options: Options, notations: Iterable[str]
) -> Iterator[AnyState]:
    """Yield the first position and the one after each move. Raises MalformedMove or IllegalMove."""
    state = game.start(players, seed, **game.full_options(options))
    yield state
    for notation in notations:
        state = state.play(_move(game, notation))
        yield state


def last_position(
    game: AnyGame, players: int, seed: bytes, options: Options, notations: Iterable[str]
) -> AnyState:
    return deque(positions(game, players, seed, options, notations), maxlen=1)[0]


@lru_cache(maxsize=2048)
def _move(game: AnyGame, notation: str) -> Any:
    return game.parse_move(notation)
