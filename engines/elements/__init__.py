"""Elements, by Team Saien."""

from collections.abc import Sequence
from random import Random

from engines.contract import Game, Option, Options, QuickGame
from engines.elements import computer, hard, moves, state
from engines.elements.moves import Move
from engines.elements.plan import Plan
from engines.elements.state import State
from engines.elements.view import View


class Elements(Game[Move, View]):
    id = "elements"
    rules_version = 1
    player_counts = range(2, 3)
    length = Option("points", (2, 4, 6), default=6)
    options = (length,)
    indifference = 0.003

    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(state.imagine)
    quick_move = staticmethod(computer.choose)

    def quick_game(self) -> QuickGame:
        return QuickGame(2, 4)

    def set_up(self, players: int, seed: bytes, options: Options) -> State:
        return state.set_up(seed, options["points"])

    def chances(
        self, view: View, rng: Random, effort: float, including: Sequence[Move]
    ) -> dict[Move, float]:
        return hard.chances(view, effort)
