"""One decision of a review: the position as it was, to be tried again, and then the verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.gamekit.controls import DRAFT
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.screens import narration
from bot.screens.hand import choosing
from bot.screens.scenes import scene_at
from bot.tables.table import Table
from cogs.review import decisions, screens
from cogs.review.screens import OVERVIEW, TRY, VERDICT, title_of
from engines.contract import View
from engines.phrases import Phrase
from engines.review import LEAST_LOSS, Finding, Review

# The second of each pair is for a move that a plan made.
_PLAYED = (
    Phrase("You played **{move}**, for a chance of {chance}."),
    Phrase("Your plan played **{move}**, for a chance of {chance}."),
)
_BETTER = (
    Phrase("**{move}** was better, with {chance}."),
    Phrase("Had you waited, **{move}** was better, with {chance}."),
)
_NEXT_BEST = Phrase("The next best was **{move}**, with {chance}.")
_YOUR_TRY = Phrase("Your try, **{move}**, gives {chance}.")


class Tried(NamedTuple):
    move: str
    chance: float


def try_screen(
    table: Table, presenter: AnyPresenter, review: Review, finding: Finding, draft: str
) -> Screen:
    """Offer a decision again, with the hand's own controls."""
    then, say = decisions.table_before(table, finding.number), presenter.say
    scene = scene_at(then, then.to_move, say)
    hand = choosing(then, presenter, scene, draft)
    blocks: list[Block] = [f"### {say('Review')} · {title_of(review, finding, say)}"]
    task, last = "", [Button(say("Back"), TRY(str(hand.back)))]
    if not draft:
        blocks += narration.missed(presenter, scene, None)
        task = say("**Try again:** find the better move.")
        if decisions.was_planned(table, finding.number):
            played = presenter.move_name(scene.view, table.game.parse_move(finding.played))
            task = say("Your plan played **{move}** here. Find a better move.", move=played)
        last = [Button(say("Show me"), VERDICT("")), Button(say("Chart"), OVERVIEW())]
    blocks += hand.picture, lines(hand.prompt, task), *map(_tried_out, hand.moves), Buttons(last)
    return Screen(blocks, Address(table.id, finding.number))


def _tried_out(row: Buttons) -> Buttons:
    return replace(row, buttons=[replace(b, action=TRY(str(b.action))) for b in row.buttons])


def verdict_screen(
    table: Table, presenter: AnyPresenter, review: Review, finding: Finding, tried: Tried | None
) -> Screen:
    then, say = decisions.table_before(table, finding.number), presenter.say
    parse = table.game.parse_move
    scene, mistake = scene_at(then, then.to_move, say), finding.loss > 0
    planned = decisions.was_planned(table, finding.number)
    draft = _draft_of(presenter, scene, parse(finding.better))
    caption = (
        say("The picture shows the better move.")
        if mistake
        else say("The picture shows your move.")
    )

    def line(sentence: Phrase, notation: str, chance: float | None = None) -> str:
        odds = say.percent(finding.chances[notation] if chance is None else chance)
        return say(sentence, move=presenter.move_name(scene.view, parse(notation)), chance=odds)

    assert finding.other is not None
    another = tried and tried.move not in (finding.played, finding.other)
    words = lines(
        tried and say(_mark(finding, tried)),
        line(_YOUR_TRY, *tried) if tried and another else "",
        line(_PLAYED[planned], finding.played),
        line(_BETTER[planned], finding.other) if mistake else "",
        f"> {presenter.reason(scene.view, parse(finding.better), parse(finding.worse))}",
    )
    shown = screens.shown(review)
    following = shown[shown.index(finding) + 1 :]
    onward = [screens.opening(table, review, each, Tone.MAIN, say) for each in following[:1]]
    buttons = [
        *(onward or screens.looking_further(review, Tone.MAIN, say)),
        *([Button(say("Try again"), TRY(""))] if mistake else []),
        Button(say("Chart"), OVERVIEW()),
    ]
    blocks: list[Block] = [
        lines(f"### {say('Review')} · {title_of(review, finding, say)}", draft and small(caption)),
        choosing(then, presenter, scene, draft).picture,
        words,
        "" if mistake else line(_NEXT_BEST, finding.other),
        Buttons(buttons),
    ]
    return Screen(blocks, Address(table.id, finding.number))


def _draft_of(presenter: AnyPresenter, scene: Scene[Any], move: Any) -> str:
    """Return a draft whose picture shows the move, if the game has one."""
    (draft,) = DRAFT.payload_of(presenter.control_for(scene, None, move)) or ("",)
    return draft if steps_in(presenter, scene.view, draft) else ""


def steps_in(presenter: AnyPresenter, view: View[Any], draft: str) -> Sequence[Any]:
    """Return the whole moves that a draft holds so far."""
    half_made = presenter.draft_in(view, draft)
    return presenter.steps(view, half_made) if half_made else ()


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
