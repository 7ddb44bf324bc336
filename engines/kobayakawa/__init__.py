"""Kobayakawa, by Jun Sasaki."""

from engines.contract import Game, Option, QuickGame
from engines.kobayakawa import computer, hard, moves, state
from engines.kobayakawa.moves import Call, Move
from engines.kobayakawa.plan import Plan
from engines.kobayakawa.state import State
from engines.kobayakawa.view import View


class Kobayakawa(Game[Move, View]):
    id = "kobayakawa"
    rules_version = 1
    player_counts = range(3, 7)
    length = Option("rounds", (3, 5, 7), default=7)
    options = (length,)
    quick_game = QuickGame(players=4, length=7)

    set_up = staticmethod(state.set_up)
    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(state.imagine)
    quick_move = staticmethod(computer.choose)
    chances = staticmethod(hard.chances)

    def committed_view(self, state: State, seat: int, move: Move) -> View | None:
        return state.view_with_draw(seat) if move is Call.DRAW else None
