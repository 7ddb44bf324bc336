"""Kobayakawa, by Jun Sasaki."""

from collections.abc import Sequence
from random import Random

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

    def quick_game(self) -> QuickGame:
        return QuickGame(4, 7)

    def set_up(self, players: int, seed: bytes, options: Options) -> State:
        return state.set_up(players, seed, options["rounds"])

    def parse_move(self, text: str) -> Move:
        return moves.parse(text)

    def parse_plan(self, text: str) -> Plan:
        return Plan.parse(text)

    def committed_view(self, state: State, seat: int, move: Move) -> View | None:
        return state.view_with_draw(seat) if move is Call.DRAW else None

    def imagine(self, view: View, rng: Random) -> State:
        return state.imagine(view, rng)

    def quick_move(self, view: View, rng: Random, *, careless: bool) -> Move:
        return computer.choose(view, rng, careless=careless)

    def chances(
        self, view: View, rng: Random, effort: float, including: Sequence[Move]
    ) -> dict[Move, float]:
        return hard.chances(view, rng, effort)
