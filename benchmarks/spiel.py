"""OpenSpiel's Python ISMCTS bot, playing Kamon's engines. Needs the `bench` extra.

The bot only calls methods on the states it is given, so the adapter need not be a registered game.
"""

from dataclasses import dataclass
from random import Random
from time import process_time
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from engines.arena import win_share
from engines.contract import AnyGame, AnyState, View

_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _TYPE)


class Adapter:
    """An action is an index into the legal moves, which are the same throughout a view."""

    def __init__(self, state: AnyState) -> None:
        self.state = state
        self._moves = state.legal_moves()

    def get_game(self) -> Any:
        return _GAME

    def clone(self) -> "Adapter":
        return Adapter(self.state)

    def current_player(self) -> int | None:
        return self.state.to_move

    def is_terminal(self) -> bool:
        return self.state.to_move is None

    def is_chance_node(self) -> bool:
        return False

    def legal_actions(self, player: int | None = None) -> list[int]:
        return list(range(len(self._moves)))

    def apply_action(self, action: int) -> None:
        self.state = self.state.play(self._moves[action])
        self._moves = self.state.legal_moves()

    def information_state_string(self) -> View[Any]:
        """Only ever used as a key, and a view is a quicker one than its text."""
        view: View[Any] = self.state.view(self.state.to_move)
        return view

    def returns(self) -> list[float]:
        return [win_share(self.state.places, seat) for seat in range(len(self.state.places))]


class _Rollouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    """The same random rollouts, without NumPy's slow `choice` eating the bot's time."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def evaluate(self, state: Adapter) -> list[float]:
        ending = state.state
        while ending.to_move is not None:
            ending = ending.play(self._rng.choice(ending.legal_moves()))
        return Adapter(ending).returns()


class _TimeIsUp(Exception):
    pass


@dataclass(frozen=True)
class Ismcts:
    seconds: float

    def __call__(self, game: AnyGame, view: View[Any], rng: Random) -> Any:
        moves, root = view.legal_moves(), Adapter(game.imagine(view, rng))
        if len(moves) == 1:
            return moves[0]
        dice = np.random.RandomState(rng.getrandbits(32))
        bot = ismcts.ISMCTSBot(
            _GAME, _Rollouts(rng), uct_c=0.7, max_simulations=10**9, random_state=dice
        )
        deadline, sampled = process_time() + self.seconds, 0

        def resample(state: Adapter, player: int) -> Adapter:
            nonlocal sampled
            if (sampled := sampled + 1) > 2 and process_time() > deadline:
                raise _TimeIsUp
            return Adapter(game.imagine(view, rng))

        bot.set_resampler(resample)
        try:
            bot.run_search(root)
        except _TimeIsUp:
            # Its own final policy, the most visits, breaks ties blindly. We let value decide them.
            children = bot._root_node.child_info
        return moves[
            max(children, key=lambda action: (children[action].visits, children[action].value()))
        ]
