"""A few guided turns on a fixed deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.gamekit.controls import DRAFT, MOVE
from bot.gamekit.scene import Player, Scene
from bot.messages.actions import Action
from engines.catalog import edition
from engines.replay import last_position

_PLAYERS = (Player(0, "You"), Player(1, "Crane", computer=True), Player(2, "Pine", computer=True))


@dataclass(frozen=True)
class Step:
    """The learner, in seat 0, reads the tip and uses the one control that has this action."""

    tip: str
    action: Action
    replies: Sequence[str] = ()  # the other players' moves that follow

    @property
    def notations(self) -> list[str]:
        return [*(MOVE.payload_of(self.action) or ()), *self.replies]


@dataclass(frozen=True)
class Lesson:
    seed: bytes
    steps: Sequence[Step]
    ending: str
    # What illustrates each page of the rules: a step, and which of its screen's pictures.
    figures: Sequence[tuple[int, int]]
    rules_version: int = 1  # under which the steps were written

    def scene(self, game_id: str, step: int, seat: int | None = 0) -> Scene[Any]:
        game = edition(game_id, self.rules_version)
        players = game.player_counts[0]
        notations = (notation for done in self.steps[:step] for notation in done.notations)
        state = last_position(game, players, self.seed, {}, notations)
        return Scene(state.view(seat), _PLAYERS[:players])

    def draft(self, step: int) -> str:
        previous = self.steps[step - 1].action if step else None
        return previous.detail if previous and previous.word == DRAFT.word else ""
