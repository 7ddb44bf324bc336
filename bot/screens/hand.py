"""A player's private message, which is enough to play from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.gamekit.controls import CANCEL_PLAN, DRAFT, MOVE
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Buttons, Picture, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.runtime.hints import Hint
from bot.screens import moments, narration, parts, phone, timing
from bot.screens.moments import Missed
from bot.screens.more import AS_TEXT
from bot.screens.scenes import SHORT_NAME, scene_at
from bot.screens.table import afterwards, finales, table_post
from bot.tables.table import Table
from data.records import Pace, Status
from engines.contract import View
from engines.decisions import supposing
from engines.phrases import Phrase

HINT = Verb("hint", a_text)  # with the half-made turn
# Use this move does what some other control does, but no two may have the same id.
HINTED_MOVE = replace(MOVE, word="use")
HINTED_DRAFT = replace(DRAFT, word="use-step")
CHANGE_PLAN = Verb("change", no_payload)
OPEN_HAND = Verb("next", no_payload)  # from a message that is not this table's, and stays

OVERTAKEN = Phrase("The game has moved on, and what you were choosing is no longer possible.")


@dataclass(frozen=True)
class Showing:
    """What a hand shows beyond the position."""

    draft: str = ""  # a half-made turn
    notice: Phrase | None = None
    hint: Hint | None = None
    changing: bool = False  # the controls, where there is no room for the plan as well
    next_table: tuple[int, str] | None = None  # the id and title of one that waits for the player
    events_seen: int | None = None  # at their last look
    offers: Sequence[parts.Offer] = ()  # once the game is over
    previews: bool = False
    in_words: bool = False


HandMaker = Callable[[Table, AnyPresenter, int, Showing], Screen]


class GamePart(NamedTuple):
    """The game's own part of a hand."""

    pictures: list[Picture]
    prompt: str
    controls: list[Buttons]


def choosing(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], draft: str, *, layout: bool = True
) -> GamePart:
    seat = scene.view.me
    half_made = presenter.read_draft(scene.view, draft) if draft else None
    blocks = presenter.hand(scene, half_made, table.plan_of(seat))
    pictures = [block for block in blocks if isinstance(block, Picture)]
    return GamePart(
        pictures
        if draft
        else [parts.with_text(p, table, presenter, seat, layout=layout) for p in pictures],
        lines(*(block for block in blocks if isinstance(block, str))),
        [block for block in blocks if isinstance(block, Buttons) and block.buttons],
    )


def hand_screen(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Screen:
    """Lay a hand out: a new moment, what has happened since, the picture and the controls."""
    say = presenter.say
    if table.status is not Status.PLAYING:
        return phone.first_fitting(presenter.tallest, _over(table, presenter, seat, showing))
    scene = replace(scene_at(table, seat, say), previews=showing.previews)
    if showing.draft and presenter.read_draft(scene.view, showing.draft) is None:
        showing = replace(showing, draft="")
    whose = say("Your turn") if scene.view.my_turn else say("Your hand")
    missed, told, summary = Missed(), [], ""
    if not showing.draft:
        missed = rounds_missed(table, presenter, seat, showing)
        told = narration.since_last_look(presenter, scene, showing.events_seen, missed.shown)
        if made := table.plan_of(seat):
            summary = say("📝 **Your plan:** {plan}", plan=presenter.describe_plan(scene, made))
    heading = lines(f"### {whose} · {presenter.title}", missed.earlier)
    # With no lobby to say what is being played for, the first hand does.
    if table.terms.private and not (showing.draft or any(m.seat == seat for m in table.moves)):
        heading = lines(heading, parts.subtitle(table, say), say(presenter.goal))
    above = moments.pictures(presenter, scene, missed.shown)
    *stories, _ = narration.shortenings(told)

    def screen(story: str, body: Sequence[Block]) -> Screen:
        top: list[Block] = [heading, *above, story] if above else [lines(heading, story)]
        return parts.screen_for(table, presenter, [*top, *body])

    def versions() -> Iterator[Screen]:
        """The last move goes last. If even then a moment does not fit, it stands alone."""
        crowded = replace(scene, crowded=True)
        for version in (scene, crowded, replace(crowded, brief=True)):
            for body in _bodies(table, presenter, version, showing, summary):
                yield from (screen(story, body) for story in stories or [""])
        onward = Buttons([Button(say("Continue"), parts.PLAY(), Tone.MAIN)])
        yield screen("", [onward] if above else body)

    return phone.first_fitting(presenter.tallest, versions())


def rounds_missed(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Missed:
    scene = scene_at(table, seat, presenter.say, SHORT_NAME)
    return moments.missed(presenter, scene, showing.events_seen)


def _bodies(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], showing: Showing, summary: str
) -> Iterator[list[Block]]:
    """Yield ever shorter versions of a hand's picture, words and controls.

    `summary` is the player's plan in words, or empty if none is to be shown.
    """
    view, say, seat = scene.view, scene.say, table.seats[scene.view.me]
    pictures, prompt, controls = choosing(table, presenter, scene, showing.draft, layout=False)
    made, dropped = bool(summary), ""
    if seat.dropped and not showing.draft:
        why = Phrase.from_stored(seat.dropped)
        dropped = say("📝 **Not as planned.** {reason}", reason=why)
    advice, hinting = _hint(table, presenter, view, showing)
    warning = _notice(showing, say) or advice or dropped
    remark = _remark(table, scene, waiting=bool(controls), planned=made)
    board = (
        [Button(say("Board"), AS_TEXT())] if showing.in_words and presenter.layout(scene) else []
    )
    if showing.draft and table.pace is not Pace.LIVE:
        remark = ""
    footer = [*hinting, *board, *([] if showing.draft else _footer(table, scene))]

    def body(
        words: Sequence[str | None], rows: Sequence[Buttons], last: list[Button]
    ) -> list[Block]:
        return [*pictures, lines(*words, warning), *_joined(rows, last)]

    onward = [] if showing.draft else _next_table(showing, say)
    yield body([prompt, summary, remark], controls, [*footer, *onward])
    yield body([prompt, summary, remark], controls, footer)
    yield body([None if made else prompt, summary, None if warning else remark], controls, footer)
    if made and controls and not (showing.changing or view.my_turn):
        change = Button(say("Change plan"), CHANGE_PLAN(), Tone.MAIN)
        alone = body([summary, remark], [], [change, *footer, *onward])
        yield alone
        yield alone[len(pictures) :]
        yield body([summary], [], [change, *footer])[len(pictures) :]
        if warning:
            yield body([], [], [change, *footer])
    else:
        yield body([prompt], controls, footer)
        if warning:
            yield body([], controls, footer)


def _joined(rows: Sequence[Buttons], last: list[Button]) -> list[Block]:
    """Put the last buttons in the game's last row, if that makes the screen shorter."""
    apart: list[Block] = [*rows, Buttons(last)]
    if not rows:
        return apart
    together: list[Block] = [*rows[:-1], Buttons([*rows[-1].buttons, *last])]
    return min(apart, together, key=lambda blocks: phone.height(Screen(blocks)))


def steps_to_hint(presenter: AnyPresenter, view: View[Any], draft: str) -> tuple[str, ...] | None:
    """Return the moves that a hint follows on from, or None if only Confirm is left."""
    half_made = presenter.read_draft(view, draft) if draft else None
    if half_made is None:
        return ()
    steps = tuple(map(str, presenter.steps(view, half_made)))
    return None if presenter.decided(view, half_made) else steps


def _hint(
    table: Table, presenter: AnyPresenter, view: View[Any], showing: Showing
) -> tuple[str, list[Button]]:
    """Return a hint's words and the button that plays it, or the button that asks for one."""
    draft, hint, say = showing.draft, showing.hint, presenter.say
    offered = table.has_hints and view.my_turn and not table.paused
    if not offered or steps_to_hint(presenter, view, draft) is None:
        return "", []
    if hint is None:
        return "", [Button(say("Hint"), HINT(draft))]
    move = table.game.parse_move(hint.move)
    name = presenter.move_name(supposing(table.game, view, hint.steps), move)
    action = presenter.control_for(view, presenter.read_draft(view, draft) if draft else None, move)
    outlook = say("You then win about {chance} of games.", chance=say.percent(hint.chance))
    words = lines(f"💡 **{name}**", small(outlook))
    word = HINTED_MOVE.word if action.word == MOVE.word else HINTED_DRAFT.word
    return words, [Button(say("Use this move"), replace(action, word=word), Tone.GOOD)]


def _remark(table: Table, scene: Scene[Any], *, waiting: bool, planned: bool) -> str:
    if table.paused:
        return timing.pause(table, scene.say)
    if scene.view.my_turn:
        return timing.time_left(table, scene.say)
    if planned:
        return small(scene.say("Until your turn, you can change it."))
    return small(scene.say("Your choice is played on your turn.")) if waiting else ""


def _footer(table: Table, scene: Scene[Any]) -> list[Button]:
    cancel, more = Button(scene.say("Cancel plan"), CANCEL_PLAN()), parts.more_button(scene.say)
    return [cancel, more] if table.seats[scene.view.me].plan else [more]


def _over(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Iterator[Screen]:
    """Yield ever shorter endings. The player's own last round comes before the result."""
    say = presenter.say
    rows = afterwards(table, showing.offers, say) if table.moves or table.result else []
    below: list[Block] = [_notice(showing, say), *rows, Buttons(_next_table(showing, say))]
    if table.status is not Status.FINISHED:
        closing, last_round = table_post(table, presenter).text, []
        if table.state:
            shown = rounds_missed(table, presenter, seat, showing).shown
            last_round = moments.pictures(presenter, scene_at(table, seat, say), shown)
        for pictures in (last_round, []):
            yield parts.screen_for(table, presenter, [*pictures, closing, *below])
        return
    missed, scene = rounds_missed(table, presenter, seat, showing), scene_at(table, seat, say)
    heading = lines(f"### {presenter.title} · {say('Game over')}", missed.earlier)
    for words, (*above, standings) in finales(table, presenter, scene, missed.shown, verdict=True):
        yield parts.screen_for(table, presenter, [heading, *above, words, standings, *below])


def _notice(showing: Showing, say: Language) -> str:
    return f"⚠️ {say(showing.notice)}" if showing.notice else ""


def _next_table(showing: Showing, say: Language) -> list[Button]:
    if showing.next_table is None:
        return []
    table_id, title = showing.next_table
    label = say("Next table: {title}", title=title)
    return [Button(label, OPEN_HAND(), Tone.GOOD, address=Address(table_id))]
