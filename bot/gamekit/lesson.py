"""A game's lesson, which is a few guided turns on a fixed deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.gamekit import controls
from bot.messages.actions import Action
from bot.tables import lobby, planning, turns
from bot.tables.table import Table
from data.records import Seat
from engines.catalog import edition
from engines.phrases import Phrase

_LEARNER = 1
_OTHERS = Seat("Crane"), Seat("Pine")


@dataclass(frozen=True)
class Step:
    """The learner, in seat 0, reads the tip and uses the one control that has this action."""

    tip: Phrase
    action: Action
    replies: Sequence[str] = ()  # the moves that follow, the learner's too if it skips ahead
    begun: str = ""  # a half-made turn that the step starts from


@dataclass(frozen=True)
class Lesson:
    seed: bytes
    steps: Sequence[Step]
    ending: Phrase
    figures: Sequence[int]  # for each page of the rules, the step whose picture illustrates it
    rules_version: int = 1  # the version that the steps were written for

    def table(self, game_id: str, step: int) -> Table:
        """Play the lesson up to this step, on a table that is never stored."""
        game = edition(game_id, self.rules_version)
        table = Table(
            id=0,
            game_id=game_id,
            rules_version=self.rules_version,
            options={},
            seed=self.seed,
            seats=(Seat("Learner", _LEARNER), *_OTHERS)[: game.player_counts[0]],
        )
        table = lobby.start(table, _LEARNER)
        for done in self.steps[:step]:
            table = controls.applied(table, _LEARNER, len(table.moves), done.action)
            for reply in done.replies:
                table = planning.with_plans_played(turns.computer_moved(table, reply))
        return table

    def draft(self, step: int) -> str:
        """Return the unfinished turn that is on screen at this step, if one is."""
        if step < len(self.steps) and self.steps[step].begun:
            return self.steps[step].begun
        previous = self.steps[step - 1] if step else None
        left = previous and previous.action.word == controls.DRAFT.word and not previous.replies
        return previous.action.detail if previous and left else ""
