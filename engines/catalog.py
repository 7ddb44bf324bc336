"""The games that Kamon offers."""

from engines.contract import AnyGame
from engines.elements import Elements
from engines.gunkimono import Gunkimono
from engines.kobayakawa import Kobayakawa
from engines.krass_kariert import KrassKariert

# Every rules version ever released stays here, oldest first, so that stored games replay.
_EDITIONS: tuple[AnyGame, ...] = (Kobayakawa(), Elements(), KrassKariert(), Gunkimono())

GAMES: dict[str, AnyGame] = {game.id: game for game in _EDITIONS}


def edition(game_id: str, rules_version: int) -> AnyGame:
    """The rules that a stored game began under."""
    for game in _EDITIONS:
        if (game.id, game.rules_version) == (game_id, rules_version):
            return game
    raise LookupError(f"this release has no version {rules_version} of the game {game_id!r}")
