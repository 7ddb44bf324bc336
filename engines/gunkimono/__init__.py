"""Gunkimono, by Jeffrey D. Allers."""

from typing import Any

from engines.contract import Game, Option, Options
from engines.gunkimono import components, computer, hard, imagining, moves, state
from engines.gunkimono.moves import Move
from engines.gunkimono.plan import Plan
from engines.gunkimono.state import State
from engines.gunkimono.view import View


class Gunkimono(Game[Move, View]):
    id = "gunkimono"
    rules_version = 1
    player_counts = range(2, 6)
    length = Option("stack", ("short", "full"), default="full")
    options = (length, Option("honor", ("group", "tile"), default="group"))

    parse_move = staticmethod(moves.parse)
    parse_plan = staticmethod(Plan.parse)
    imagine = staticmethod(imagining.imagine)
    quick_move = staticmethod(computer.choose)
    chances = staticmethod(hard.chances)

    def full_options(self, chosen: Options) -> dict[str, Any]:
        """Return checked options with the components, so that later edits alter no stored game."""
        rest = dict(chosen)
        box = rest.pop("components") if "components" in rest else components.from_the_box()
        components.check(box)
        return {**super().full_options(rest), "components": box}

    def set_up(self, players: int, seed: bytes, options: Options) -> State:
        rules = components.rules(options["components"], players, options["honor"])
        return state.set_up(rules.shortened() if options["stack"] == "short" else rules, seed)
