"""A person's review of a finished game: its progress, and its chart."""

from math import floor

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.words import counted
from bot.runtime.reviews import PER_DAY
from bot.screens import chart, parts
from bot.tables import decisions
from bot.tables.table import Table
from engines.review import Finding, Review

OVERVIEW = Verb("review-at", no_payload)
TRY = Verb("try", a_text)  # with a control's own action. Its address has the decision's number
VERDICT = Verb("verdict", a_text)  # with the move that was tried, if one was

OPINION = small("This is the computer's opinion, from only what you could see.")

_MISTAKES_SHOWN = 3
_BAR = 10


def shown(review: Review) -> list[Finding]:
    return [*review.mistakes[:_MISTAKES_SHOWN], *filter(None, [review.best])]


def title_of(review: Review, finding: Finding) -> str:
    return f"Mistake {shown(review).index(finding) + 1}" if finding.loss > 0 else "Best move"


def opening(table: Table, review: Review, finding: Finding, tone: Tone = Tone.PLAIN) -> Button:
    """A mistake is tried again before it is explained."""
    action = TRY("") if finding.loss > 0 else VERDICT("")
    return Button(
        title_of(review, finding), action, tone, address=Address(table.id, finding.number)
    )


def progress_screen(table: Table, presenter: AnyPresenter, progress: float, ahead: int) -> Screen:
    done = floor(progress * _BAR)
    state = (
        f"You are number {ahead + 1} in the queue." if ahead else "▰" * done + "▱" * (_BAR - done)
    )
    blocks: list[Block] = [
        lines(_heading(presenter), "The computer is going through your moves.", state),
        small(
            f"It takes about half a minute, and is kept. You can have {PER_DAY} new reviews a day."
        ),
        Buttons([Button("Refresh", OVERVIEW())]),
    ]
    return parts.screen_for(table, presenter, blocks)


def failure_screen(table: Table, presenter: AnyPresenter) -> Screen:
    words = lines(_heading(presenter), "⚠️ The review could not be finished.")
    return parts.screen_for(table, presenter, [words, Buttons([Button("Start again", OVERVIEW())])])


def overview_screen(table: Table, presenter: AnyPresenter, person: int, review: Review) -> Screen:
    if not review.judged:
        words = lines(_heading(presenter), "You had no choice in this game that can be judged.")
        return parts.screen_for(table, presenter, [words])
    course, findings = _course(table, person, review), shown(review)
    marks = {
        review.judged.index(f) + 1: str(n) if f.loss > 0 else "Best"
        for n, f in enumerate(findings, 1)
    }
    start, end, highest = course[0][0], course[-1][0], max(before for before, _ in course[:-1])
    alt = (
        f"Your chance began at {start:.0%}, "
        f"was {highest:.0%} at its highest, and ended at {end:.0%}."
    )
    listing = [
        f"**{n}** · {f.chances[f.better]:.0%} → {f.chances[f.played]:.0%} · "
        + presenter.stage(decisions.chosen(table, f.number).decision.view)
        for n, f in enumerate(findings, 1)
        if f.loss > 0
    ]
    buttons = [
        opening(table, review, f, Tone.PLAIN if n else Tone.MAIN) for n, f in enumerate(findings)
    ]
    blocks: list[Block] = [
        _heading(presenter),
        chart.chance_chart(presenter.cloth(), course, marks, alt),
        _account(_points(review.cost), _points(end) - _points(start)),
        lines(*listing) or "None of your moves was clearly a mistake.",
        OPINION,
        Buttons([*buttons, Button("Replay", parts.REPLAY())]),
    ]
    return parts.screen_for(table, presenter, blocks)


def _heading(presenter: AnyPresenter) -> str:
    return f"### Review · {presenter.title}"


def _points(chance: float) -> int:
    return round(100 * chance)


def _course(table: Table, person: int, review: Review) -> list[tuple[float, float]]:
    """The chance before and after each decision, between that at the deal and the result.

    For someone who came late or left early, it begins or ends with their own moves.
    """
    steps = [
        (f.chances[f.better] if f.clear else f.chances[f.played], f.chances[f.played])
        for f in review.judged
    ]
    seat = table.moves[review.judged[0].number].seat
    held = table.seats[seat]
    came_late = person != decisions.holder(table, seat, 0)
    start = steps[0][0] if came_late else table.game.fair_share(len(table.seats))
    end = (
        table.game.win_share(table.view(None).places, seat)
        if held.person == person
        else steps[-1][1]
    )
    return [(start, start), *steps, (end, end)]


def _account(cost: int, change: int) -> str:
    """The two figures add up to the change in the chance."""
    rest, points = change + cost, counted(cost, "percentage point")
    luck = (
        "The cards and the others gave you **{}**."
        if rest >= 0
        else "The cards and the others took **{}**."
    )
    return f"Your decisions cost you **{points}**. {luck.format(abs(rest))}"
