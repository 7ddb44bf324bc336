"""A person's review of a finished game: the wait for it, and its chart."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens import parts
from bot.tables.table import Table
from cogs.review import chart
from data.records import Status
from engines.phrases import Phrase
from engines.review import MOST_MISTAKES, Finding, Review

REVIEW = Verb("review", no_payload)
OVERVIEW = Verb("review-at", no_payload)
FURTHER = Verb("review-more", no_payload)
TRY = Verb("try", a_text)  # with a control's own action. Its address has the decision's number
VERDICT = Verb("verdict", a_text)  # with the move that was tried, if one was

OPINION = Phrase("This is the computer's opinion, from only what you could see.")


def shown(review: Review) -> list[Finding]:
    return [*review.mistakes, *filter(None, [review.best])]


def title_of(review: Review, finding: Finding, say: Language) -> str:
    number = shown(review).index(finding) + 1
    return say("Mistake {number}", number=number) if finding.loss > 0 else say("Best move")


def opening(table: Table, review: Review, finding: Finding, tone: Tone, say: Language) -> Button:
    """Return the button that opens a finding. A mistake is tried again before it is explained."""
    action = TRY("") if finding.loss > 0 else VERDICT("")
    return Button(
        title_of(review, finding, say), action, tone, address=Address(table.id, finding.number)
    )


def looking_further(review: Review, tone: Tone, say: Language) -> list[Button]:
    """Return the button that asks for the rest of a review, if any is left."""
    return [] if review.done else [Button(say("Look for more"), FURTHER(), tone)]


def waiting_screen(table: Table, presenter: AnyPresenter, ahead: int, *, further: bool) -> Screen:
    say = presenter.say
    state = (
        say("You are number {place} in the queue.", place=ahead + 1)
        if ahead
        else say("The computer is going through your moves. That takes a few seconds.")
    )
    refresh = Button(say("Refresh"), FURTHER() if further else OVERVIEW())
    return parts.screen_for(table, [lines(_heading(presenter), state), Buttons([refresh])])


def failure_screen(table: Table, presenter: AnyPresenter, *, further: bool) -> Screen:
    say = presenter.say
    words = lines(_heading(presenter), say("⚠️ The review could not be finished."))
    buttons = [
        Button(say("Start again"), FURTHER() if further else OVERVIEW(), Tone.MAIN),
        Button(say("Chart"), OVERVIEW()) if further else Button(say("Replay"), parts.REPLAY()),
    ]
    return parts.screen_for(table, [words, Buttons(buttons)])


def overview_screen(table: Table, presenter: AnyPresenter, person: int, review: Review) -> Screen:
    say = presenter.say
    if not review.findings:
        words = say("You had no choice in this game that can be judged.")
        return parts.screen_for(table, [lines(_heading(presenter), words)])
    course, findings = _course(table, person, review), shown(review)
    marks = {
        review.findings.index(f) + 1: str(n)
        if f.loss > 0
        else say("Best", context="mark on a chart")
        for n, f in enumerate(findings, 1)
    }
    listing = [
        say(
            "**Mistake {number}** cut your chance from {before} to {after}.",
            number=n,
            before=say.percent(f.chances[f.better]),
            after=say.percent(f.chances[f.played]),
        )
        for n, f in enumerate(findings, 1)
        if f.loss > 0
    ]
    buttons = [
        opening(table, review, f, Tone.PLAIN if n else Tone.MAIN, say)
        for n, f in enumerate(findings)
    ]
    buttons += looking_further(review, Tone.PLAIN if buttons else Tone.MAIN, say)
    blocks: list[Block] = [
        _heading(presenter),
        chart.chance_chart(presenter.cloth, course, marks, say),
        lines(*listing, _conclusion(review, say)),
        small(say(OPINION)),
        Buttons([*buttons, Button(say("Replay"), parts.REPLAY())]),
    ]
    return parts.screen_for(table, blocks)


def _heading(presenter: AnyPresenter) -> str:
    return f"### {presenter.say('Review')} · {presenter.title}"


def _conclusion(review: Review, say: Language) -> str:
    if not review.mistakes:
        return (
            say("None of your moves was clearly a mistake.")
            if review.done
            else say("A first look found no clear mistake.")
        )
    complete = review.done and len(review.mistakes) < MOST_MISTAKES
    return say("No other move was clearly a mistake.") if complete else ""


def _course(table: Table, person: int, review: Review) -> list[tuple[float, float]]:
    """Return the chance at the deal, before and after each decision, and at the end.

    For someone who came late or left early, it begins or ends with their own moves.
    """
    steps = [
        (f.chances[f.better] if f.clear else f.chances[f.played], f.chances[f.played])
        for f in review.findings
    ]
    seat = table.moves[review.findings[0].number].seat
    held = table.seats[seat]
    came_late = person != table.holder(seat, 0)
    start = steps[0][0] if came_late else table.game.fair_share(len(table.seats))
    end = (
        table.game.win_share(table.view(None).places, seat)
        if held.person == person and table.status is Status.FINISHED
        else steps[-1][1]
    )
    return [(start, start), *steps, (end, end)]
