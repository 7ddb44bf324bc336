"""Elements, by Team Saien."""

from collections.abc import Sequence
from random import Random

from engines.contract import Game, Option, QuickGame
from engines.elements import computer, hard, moves, state
from engines.elements.moves import Move
from engines.elements.plan import Plan
from engines.elements.view import View


class Elements(Game[Move, View]):
    id = "elements"
    rules_version = 1
    player_counts = range(2, 3)
    length = Option("points", (2, 4, 6), default=6)
    options = (length,)
    quick_game = QuickGame(players=2, length=4)
    indifference = 0.003

    set_up = staticmethod(state.set_up)
    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(state.imagine)
    quick_move = staticmethod(computer.choose)

    def chances(
        self, view: View, rng: Random, effort: float, including: Sequence[Move]
    ) -> dict[Move, float]:
        return hard.chances(view, effort)
