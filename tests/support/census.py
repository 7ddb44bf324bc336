"""Finding a game's census: `census(state, players)` in `tests/support/GAME.py`.

It returns the components that a state holds, and those that came in the box.
"""

from importlib import import_module
from importlib.util import find_spec

from engines.catalog import package_name


def census_of(game):
    """Return the game's census, or None if it has none."""
    name = f"tests.support.{package_name(game.id)}"
    return getattr(import_module(name), "census", None) if find_spec(name) else None
