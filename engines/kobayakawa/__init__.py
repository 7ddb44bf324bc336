"""Kobayakawa, by Jun Sasaki."""

from engines.contract import Game, Option, Options, QuickGame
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

    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(state.imagine)
    quick_move = staticmethod(computer.choose)
    chances = staticmethod(hard.chances)

    def quick_game(self) -> QuickGame:
        return QuickGame(4, 7)

    def set_up(self, players: int, seed: bytes, options: Options) -> State:
        return state.set_up(players, seed, options["rounds"])

    def committed_view(self, state: State, seat: int, move: Move) -> View | None:
        return state.view_with_draw(seat) if move is Call.DRAW else None
