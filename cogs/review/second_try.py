"""One decision of a review: the position as it was, to be tried again, and then the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.gamekit.controls import DRAFT
from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Screen, Tone, lines, small
from bot.screens import narration, phone
from bot.screens.hand import choosing
from bot.screens.scenes import scene_at
from bot.tables import history
from bot.tables.table import Table
from cogs.review import decisions
from cogs.review.screens import (
    OPINION,
    OVERVIEW,
    TRY,
    VERDICT,
    looking_further,
    opening,
    shown,
    title_of,
)
from engines.contract import View
from engines.phrases import Phrase
from engines.review import LEAST_LOSS, Finding, Review

_CHOSEN_AHEAD = Phrase("You chose ahead, knowing only this.")


class Tried(NamedTuple):
    move: str
    chance: float


class _Moment:
    def __init__(
        self, table: Table, presenter: AnyPresenter, review: Review, finding: Finding
    ) -> None:
        self._presenter, self._game = presenter, table.game
        self._table, self._number = table, finding.number
        self.then, decision = decisions.chosen(table, finding.number)
        self.ahead = decision.ahead
        self.planned = len(self.then.moves) < finding.number
        self.scene = scene_at(self.then, decision.view.me, presenter.say)
        self.by_plan = bool(self.ahead and self.ahead.plan)
        self._address = Address(table.id, finding.number)
        self.heading = f"### {presenter.say('Review')} · {title_of(review, finding, presenter.say)}"

    def move(self, notation: str) -> Any:
        return self._game.parse_move(notation)

    def name(self, notation: str) -> str:
        view = self._view_at(self._number) if self.ahead else self.scene.view
        return self._presenter.move_name(view, self.move(notation))

    def earlier_step(self) -> str:
        """Name the player's last move between the picture and this decision, if there was one."""
        if not (self.ahead and self.ahead.own_moves):
            return ""
        name = self._presenter.move_name(self._view_at(self._last_own()), self.ahead.own_moves[-1])
        return self.scene.say("Your move before this one: **{move}**", move=name)

    def plan(self) -> str:
        """Describe the plan that made this move, with its conditions, if one did."""
        if not (self.ahead and self.ahead.plan):
            return ""
        scene = self.scene
        if self.ahead.own_moves:  # what was left of the plan speaks of the hand that they left
            scene = replace(scene, view=self._view_at(self._last_own() + 1))
        words = self._presenter.describe_plan(scene, self._game.parse_plan(self.ahead.plan))
        return scene.say("📝 **Your plan:** {plan}", plan=words)

    def _last_own(self) -> int:
        earlier = self._table.moves[: self._number]
        return max(n for n, move in enumerate(earlier) if move.seat == self.scene.view.me)

    def _view_at(self, number: int) -> View[Any]:
        """Return the player's view at a move, which serves only to name their own cards."""
        view: View[Any] = history.state_after(self._table, number).view(self.scene.view.me)
        return view

    def fitting(self, *versions: Sequence[Block]) -> Screen:
        screens = (Screen(blocks, self._presenter.accent.rgb, self._address) for blocks in versions)
        return phone.first_fitting(self._presenter.tallest, screens)


def try_screen(
    table: Table, presenter: AnyPresenter, review: Review, finding: Finding, draft: str
) -> Screen:
    """Offer a decision again, with the hand's controls or, if it was made ahead, a menu."""
    moment, say = _Moment(table, presenter, review, finding), presenter.say
    pictures, prompt, controls = choosing(
        moment.then, presenter, replace(moment.scene, crowded=True), draft
    )
    rows: Sequence[Block] = list(map(_tried_out, controls))
    if moment.ahead:
        choices = [Choice(moment.name(move), VERDICT(move)) for move in sorted(finding.chances)]
        prompt, rows = "", [Menu(say("Choose a move"), choices)]
    task = (
        say("Your plan led to **{move}**. Find a better move.", move=moment.name(finding.played))
        if moment.by_plan
        else say("**Try again:** find the better move.")
    )
    known = say(_CHOSEN_AHEAD) if moment.planned else ""
    ask = "" if draft else lines(known, moment.earlier_step(), task)
    last = Buttons(
        [] if draft else [Button(say("Show me"), VERDICT("")), Button(say("Chart"), OVERVIEW())]
    )
    told = [] if draft or moment.planned else narration.recent(presenter, moment.scene, 2)
    return moment.fitting(
        *(
            [[moment.heading, *pictures, lines(known, moment.plan(), task), *rows, last]]
            if moment.by_plan
            else []
        ),
        *(
            [lines(moment.heading, story), *pictures, lines(prompt, ask), *rows, last]
            for story in narration.shortenings(told)
        ),
        [moment.heading, *pictures, ask or prompt, *rows, last],
    )


def _tried_out(row: Buttons) -> Buttons:
    return Buttons([replace(button, action=TRY(str(button.action))) for button in row.buttons])


def verdict_screen(
    table: Table, presenter: AnyPresenter, review: Review, finding: Finding, tried: Tried | None
) -> Screen:
    moment, say = _Moment(table, presenter, review, finding), presenter.say
    draft = "" if moment.ahead else _draft_of(presenter, moment, finding.better)
    pictures = choosing(moment.then, presenter, moment.scene, draft).pictures
    caption = (
        say("The picture shows the better move.")
        if finding.loss > 0
        else say("The picture shows your move.")
    )
    heading = lines(moment.heading, small(caption if draft else ""))

    def line(label: str, notation: str, chance: float | None = None) -> str:
        chance = finding.chances[notation] if chance is None else chance
        return f"{label} **{say.percent(chance)}** · {moment.name(notation)}"

    assert finding.other is not None
    played = line(
        say("Your plan led to:") if moment.by_plan else say("You played:"), finding.played
    )
    better = line(say("Better:"), finding.other) if finding.loss > 0 else ""
    next_best = "" if better else line(say("Next best:"), finding.other)
    moves = lines(played, better, f"> {_reason(presenter, moment, finding)}")
    remark = lines(
        tried and say(_mark(finding, tried)),
        line(say("Your try:"), *tried)
        if tried and tried.move not in (finding.played, finding.other)
        else "",
    )
    words, planned = lines(remark, moves), lines(remark, moment.plan(), moves)
    following = shown(review)[shown(review).index(finding) + 1 :]
    onward = [opening(table, review, each, Tone.MAIN, say) for each in following[:1]]
    buttons = Buttons(
        [
            *(onward or looking_further(review, Tone.MAIN, say)),
            *([Button(say("Try again"), TRY(""))] if finding.loss > 0 else []),
            Button(say("Chart"), OVERVIEW()),
        ]
    )
    ending = lines(next_best, small(say(OPINION)))
    return moment.fitting(
        [heading, *pictures, planned, ending, buttons],
        [heading, *pictures, planned, next_best, buttons],
        [heading, *pictures, words, next_best, buttons],
        [moment.heading, words, ending, buttons],
    )


def _draft_of(presenter: AnyPresenter, moment: _Moment, notation: str) -> str:
    """Return a draft whose picture shows the move, if the game has one."""
    view = moment.scene.view
    (draft,) = DRAFT.payload_of(presenter.control_for(view, None, moment.move(notation))) or ("",)
    return draft if draft and presenter.steps(view, presenter.read_draft(view, draft)) else ""


def _mark(finding: Finding, tried: Tried) -> Phrase:
    if tried.move == finding.played:
        return Phrase("❌ That is the move that was played.")
    if tried.move == finding.better:
        return Phrase("✅ You found it.")
    if tried.chance >= finding.chances[finding.better] - LEAST_LOSS:
        return Phrase("✅ That is about as good.")
    if tried.chance > finding.chances[finding.played] + LEAST_LOSS:
        return Phrase("➕ That is better, but not the best.")
    return Phrase("❌ That is no better.")


def _reason(presenter: AnyPresenter, moment: _Moment, finding: Finding) -> str:
    if moment.ahead:
        return presenter.say(
            "You could not know what would happen first, but on average it works out better."
        )
    return presenter.reason(
        moment.scene.view, moment.move(finding.better), moment.move(finding.worse)
    )
