"""A few guided turns on a fixed deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.gamekit.scene import Player, Scene
from bot.messages.actions import Action, Verb
from engines.contract import AnyGame

_PLAYERS = (Player(0, "You"), Player(1, "Crane", computer=True), Player(2, "Pine", computer=True))


@dataclass(frozen=True)
class Step:
    """The learner, in seat 0, reads the tip and uses the one control that has this action."""

    tip: str
    action: Action
    replies: Sequence[str] = ()  # the other players' moves that follow


@dataclass(frozen=True)
class Lesson:
    seed: bytes
    steps: Sequence[Step]
    ending: str
    # What illustrates each page of the rules: a step, and which of its screen's pictures.
    figures: Sequence[tuple[int, int]]

    def scene(self, game: AnyGame, step: int, seat: int | None = 0) -> Scene[Any]:
        players = game.player_counts[0]
        state = game.start(players, self.seed)
        for done in self.steps[:step]:
            made = done.action.notations if done.action.verb is Verb.MOVE else []
            for notation in (*made, *done.replies):
                state = state.play(game.parse_move(notation))
        return Scene(state.view(seat), _PLAYERS[:players])

    def draft(self, step: int) -> str:
        previous = self.steps[step - 1].action if step else None
        return previous.detail if previous and previous.verb is Verb.DRAFT else ""
