"""A person's review of a finished game: its progress, and its chart."""

from math import floor

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, sentences, small
from bot.messages.language import Language
from bot.screens import parts
from bot.tables.table import Table
from cogs.review import chart, decisions
from cogs.review.service import PER_DAY
from data.records import Status
from engines.phrases import Phrase
from engines.review import Finding, Review

REVIEW = Verb("review", no_payload)
OVERVIEW = Verb("review-at", no_payload)
TRY = Verb("try", a_text)  # with a control's own action. Its address has the decision's number
VERDICT = Verb("verdict", a_text)  # with the move that was tried, if one was

OPINION = Phrase("This is the computer's opinion, from only what you could see.")

_MISTAKES_SHOWN = 3
_BAR = 10


def shown(review: Review) -> list[Finding]:
    return [*review.mistakes[:_MISTAKES_SHOWN], *filter(None, [review.best])]


def title_of(review: Review, finding: Finding, say: Language) -> str:
    number = shown(review).index(finding) + 1
    return say("Mistake {number}", number=number) if finding.loss > 0 else say("Best move")


def opening(table: Table, review: Review, finding: Finding, tone: Tone, say: Language) -> Button:
    """Return the button that opens a finding. A mistake is tried again before it is explained."""
    action = TRY("") if finding.loss > 0 else VERDICT("")
    return Button(
        title_of(review, finding, say), action, tone, address=Address(table.id, finding.number)
    )


def progress_screen(table: Table, presenter: AnyPresenter, progress: float, ahead: int) -> Screen:
    done, say = floor(progress * _BAR), presenter.say
    queue = say("You are number {place} in the queue.", place=ahead + 1)
    state = queue if ahead else "▰" * done + "▱" * (_BAR - done)
    terms = say(
        "It takes about half a minute, and is kept. You can have {most} new reviews a day.",
        most=PER_DAY,
    )
    blocks: list[Block] = [
        lines(_heading(presenter), say("The computer is going through your moves."), state),
        small(terms),
        Buttons([Button(say("Refresh"), OVERVIEW())]),
    ]
    return parts.screen_for(table, presenter, blocks)


def failure_screen(table: Table, presenter: AnyPresenter) -> Screen:
    say = presenter.say
    words = lines(_heading(presenter), say("⚠️ The review could not be finished."))
    return parts.screen_for(
        table, presenter, [words, Buttons([Button(say("Start again"), OVERVIEW())])]
    )


def overview_screen(table: Table, presenter: AnyPresenter, person: int, review: Review) -> Screen:
    say = presenter.say
    if not review.judged:
        words = say("You had no choice in this game that can be judged.")
        return parts.screen_for(table, presenter, [lines(_heading(presenter), words)])
    course, findings = _course(table, person, review), shown(review)
    marks = {
        review.judged.index(f) + 1: str(n) if f.loss > 0 else say("Best", context="mark on a chart")
        for n, f in enumerate(findings, 1)
    }
    start, end, highest = course[0][0], course[-1][0], max(before for before, _ in course[:-1])
    alt = say(
        "Your chance began at {start}, was {highest} at its highest, and ended at {end}.",
        start=say.percent(start),
        highest=say.percent(highest),
        end=say.percent(end),
    )
    listing = [
        f"**{n}** · {say.percent(f.chances[f.better])} → {say.percent(f.chances[f.played])} · "
        + presenter.stage(decisions.chosen(table, f.number).decision.view)
        for n, f in enumerate(findings, 1)
        if f.loss > 0
    ]
    buttons = [
        opening(table, review, f, Tone.PLAIN if n else Tone.MAIN, say)
        for n, f in enumerate(findings)
    ]
    blocks: list[Block] = [
        _heading(presenter),
        chart.chance_chart(presenter.cloth, course, marks, alt, say),
        _account(_points(review.cost), _points(end) - _points(start), say),
        lines(*listing) or say("None of your moves was clearly a mistake."),
        small(say(OPINION)),
        Buttons([*buttons, Button(say("Replay"), parts.REPLAY())]),
    ]
    return parts.screen_for(table, presenter, blocks)


def _heading(presenter: AnyPresenter) -> str:
    return f"### {presenter.say('Review')} · {presenter.title}"


def _points(chance: float) -> int:
    return round(100 * chance)


def _course(table: Table, person: int, review: Review) -> list[tuple[float, float]]:
    """Return the chance at the deal, before and after each decision, and at the end.

    For someone who came late or left early, it begins or ends with their own moves.
    """
    steps = [
        (f.chances[f.better] if f.clear else f.chances[f.played], f.chances[f.played])
        for f in review.judged
    ]
    seat = table.moves[review.judged[0].number].seat
    held = table.seats[seat]
    came_late = person != table.holder(seat, 0)
    start = steps[0][0] if came_late else table.game.fair_share(len(table.seats))
    end = (
        table.game.win_share(table.view(None).places, seat)
        if held.person == person and table.status is Status.FINISHED
        else steps[-1][1]
    )
    return [(start, start), *steps, (end, end)]


def _account(cost: int, change: int, say: Language) -> str:
    """Split the change in a player's chance into their decisions' part and the rest."""
    rest = change + cost
    return sentences(
        say(
            "Your decisions cost you **{n} percentage point**.",
            "Your decisions cost you **{n} percentage points**.",
            n=cost,
        ),
        say("The cards and the others gave you **{points}**.", points=rest)
        if rest >= 0
        else say("The cards and the others took **{points}**.", points=-rest),
    )
