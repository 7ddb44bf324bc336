"""Kobayakawa, by Jun Sasaki."""

from random import Random

from engines.contract import Game, Options
from engines.kobayakawa import computer, hard, moves, state
from engines.kobayakawa.moves import Move
from engines.kobayakawa.plan import Plan
from engines.kobayakawa.state import State
from engines.kobayakawa.view import View
from engines.thinking import Advice


class Kobayakawa(Game[Move, View]):
    id = "kobayakawa"
    rules_version = 1
    player_counts = range(3, 7)
    announces_rounds = True

    def set_up(self, players: int, seed: bytes, options: Options) -> State:
        return state.set_up(players, seed)

    def parse_move(self, text: str) -> Move:
        return moves.parse(text)

    def parse_plan(self, text: str) -> Plan:
        return Plan.parse(text)

    def imagine(self, view: View, rng: Random) -> State:
        return state.imagine(view, rng)

    def quick_move(self, view: View, rng: Random, *, careless: bool) -> Move:
        return computer.choose(view, rng, careless=careless)

    def advise(self, view: View, rng: Random, effort: float) -> Advice[Move]:
        return hard.advise(view, rng, effort)
