"""The games that Kamon offers."""

from pkgutil import resolve_name

from engines.contract import AnyGame

# Every rules version ever released stays here, oldest first, so that stored games replay.
_CLASSES = (
    "engines.kobayakawa:Kobayakawa",
    "engines.elements:Elements",
    "engines.krass_kariert:KrassKariert",
    "engines.gunkimono:Gunkimono",
)
_EDITIONS: tuple[AnyGame, ...] = tuple(resolve_name(name)() for name in _CLASSES)

GAMES: dict[str, AnyGame] = {game.id: game for game in _EDITIONS}


def package_name(game_id: str) -> str:
    """Return the name that a game's packages have under `engines/` and `cogs/`."""
    return game_id.replace("-", "_")


def edition(game_id: str, rules_version: int) -> AnyGame:
    """Return a game under the given version of its rules. Raises LookupError."""
    for game in _EDITIONS:
        if (game.id, game.rules_version) == (game_id, rules_version):
            return game
    raise LookupError(f"this release has no version {rules_version} of the game {game_id!r}")
