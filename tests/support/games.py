"""Playing games through the engines' public API."""

from random import Random

from engines.catalog import GAMES

EVERY_SIZE = [(game.id, players) for game in GAMES.values() for players in game.player_counts]


def seed(number):
    return number.to_bytes(32)


def random_game(game, players, number, **options):
    """Every position of a seeded random game, each with the move made in it (None in the last)."""
    rng, state = Random(number), game.start(players, seed(number), **options)
    for _ in range(5000):
        if state.to_move is None:
            yield state, None
            return
        move = rng.choice(state.legal_moves())
        yield state, move
        state = state.play(move)
    raise AssertionError("the game did not end")


def after(state, game, *notations):
    for notation in notations:
        state = state.play(game.parse_move(notation))
    return state


def shortest_options(game):
    return {option.name: option.values[0] for option in game.options}
