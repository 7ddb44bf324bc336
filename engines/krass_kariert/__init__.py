"""Krass Kariert, by Katja Stremmel."""

from collections.abc import Sequence

from engines.contract import Game, Option, OptionValue, QuickGame
from engines.krass_kariert import computer, hard, imagining, moves, state
from engines.krass_kariert.moves import Move
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View


class KrassKariert(Game[Move, View]):
    id = "krass-kariert"
    rules_version = 1
    player_counts = range(3, 6)
    length = Option("lives", (0, 1, 2, 3), default=3)
    options = (length,)
    quick_game = QuickGame(players=3, length=1)

    set_up = staticmethod(state.set_up)
    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(imagining.imagine)
    quick_move = staticmethod(computer.choose)
    chances = staticmethod(hard.chances)

    def length_named(self, name: str) -> OptionValue:
        """Return the lives for a length. A lobby opens with one, as three take over a week."""
        return super().length_named(name) if name in ("short", "full") else 1

    def win_share(self, places: Sequence[int], seat: int) -> float:
        """Return 0 for a loser and 1 for anyone else, since all but the losers win outright."""
        return float(places[seat] == 1)
