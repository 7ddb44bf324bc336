"""Playing a game again from its seed and moves."""

from collections import deque
from collections.abc import Iterable, Iterator

from engines.contract import AnyGame, AnyState, Options


def positions(
    game: AnyGame, players: int, seed: bytes, options: Options, notations: Iterable[str]
) -> Iterator[AnyState]:
    """The first position, and the one after each move. Raises MalformedMove and IllegalMove."""
    state = game.start(players, seed, **game.full_options(options))
    yield state
    for notation in notations:
        state = state.play(game.parse_move(notation))
        yield state


def last_position(
    game: AnyGame, players: int, seed: bytes, options: Options, notations: Iterable[str]
) -> AnyState:
    return deque(positions(game, players, seed, options, notations), maxlen=1)[0]
