"""A player's private message, which is enough to play from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.gamekit.controls import CANCEL_PLAN, DRAFT, MOVE, Hand
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.runtime.hints import Hint
from bot.screens import finish, narration, parts, result, timing
from bot.screens.more import AS_TEXT
from bot.screens.scenes import scene_at
from bot.screens.table import afterwards
from bot.tables.table import Table
from data.records import Pace, Status
from engines.contract import View
from engines.phrases import Phrase

HINT = Verb("hint", a_text)  # with the half-made turn
# Use this move does what some other control does, but no two may have the same id.
HINTED_MOVE = replace(MOVE, word="use")
HINTED_DRAFT = replace(DRAFT, word="use-step")
BEGIN_LESSON = Verb("lesson", no_payload)
OPEN_HAND = Verb("next", no_payload)  # from a message that is not this table's, and stays

OVERTAKEN = Phrase("The game has moved on, and what you were choosing is no longer possible.")


@dataclass(frozen=True)
class Showing:
    """What a hand shows beyond the position."""

    draft: str = ""  # a half-made turn
    notice: Phrase | None = None
    hint: Hint | None = None
    first_game: bool = False  # of this kind
    next_table: tuple[int, str] | None = None  # the id and title of one that waits for the player
    events_seen: int | None = None  # at their last look
    offers: Sequence[parts.Offer] = ()  # once the game is over
    previews: bool = False
    in_words: bool = False


HandMaker = Callable[[Table, AnyPresenter, int, Showing], Screen]


def choosing(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], draft: str, *, layout: bool = True
) -> Hand:
    """Return the game's own part of a hand, whose picture can be put into words."""
    seat = scene.view.me
    hand = presenter.hand(scene, presenter.draft_in(scene.view, draft), table.plan_of(seat))
    if draft:
        return hand
    return hand._replace(
        picture=parts.with_text(hand.picture, table, presenter, seat, layout=layout)
    )


def hand_screen(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Screen:
    """Lay a hand out: what has happened, the picture, what to do, the moves, and the rest."""
    say = presenter.say
    if table.status is not Status.PLAYING:
        return _over(table, presenter, seat, showing)
    scene = replace(scene_at(table, seat, say), previews=showing.previews)
    if presenter.draft_in(scene.view, showing.draft) is None:
        showing = replace(showing, draft="")
    if showing.hint:
        scene = replace(scene, hinted=table.game.parse_move(showing.hint.move))
    hand = choosing(table, presenter, scene, showing.draft, layout=False)
    advice, last = _hint(table, presenter, scene, showing)
    if showing.in_words and presenter.layout(scene):
        last.append(Button(say("Board"), AS_TEXT()))
    whose = say("Your turn") if scene.view.my_turn else say("Your hand")
    heading, story = f"### {whose} · {presenter.title}", list[Block]()
    plan, warning = "", _notice(showing, say) or advice
    if showing.draft:
        last.insert(0, Button(say("Back"), hand.back))
    else:
        # With no lobby to say what is being played for, the first hand does.
        if table.terms.private and not any(move.seat == seat for move in table.moves):
            heading = lines(heading, parts.subtitle(table, say), say(presenter.goal))
        before, *story = narration.missed(presenter, scene, showing.events_seen)
        heading = lines(heading, str(before))
        if dropped := table.seats[seat].dropped:
            story.append(say("📝 **Not as planned.** {reason}", reason=Phrase.from_stored(dropped)))
        if made := table.plan_of(seat):
            plan = say("📝 **Your plan:** {plan}", plan=presenter.describe_plan(scene, made))
        elif showing.first_game and not warning:
            plan = f"🎯 {say(presenter.objective)}"
        last += _last_row(table, scene, showing)
    timely = not showing.draft or table.pace is Pace.LIVE
    remark = (
        _remark(table, scene, ahead=bool(hand.moves) and not table.seats[seat].plan)
        if timely
        else ""
    )
    words = lines(plan, hand.prompt, remark, warning)
    return parts.screen_for(
        table, [heading, *story, hand.picture, words, *hand.moves, Buttons(last)]
    )


def steps_to_hint(presenter: AnyPresenter, view: View[Any], draft: str) -> tuple[str, ...] | None:
    """Return the moves that a hint follows on from, or None if only Confirm is left."""
    half_made = presenter.draft_in(view, draft)
    if half_made is None:
        return ()
    steps = tuple(map(str, presenter.steps(view, half_made)))
    return None if presenter.decided(view, half_made) else steps


def _hint(
    table: Table, presenter: AnyPresenter, scene: Scene[Any], showing: Showing
) -> tuple[str, list[Button]]:
    """Return a hint's words and the button that plays it, or the button that asks for one."""
    view, draft, hint, say = scene.view, showing.draft, showing.hint, scene.say
    offered = table.has_hints and view.my_turn and not table.paused
    if not offered or steps_to_hint(presenter, view, draft) is None:
        return "", []
    if hint is None:
        return "", [Button(say("Hint"), HINT(draft))]
    move = scene.hinted
    name = presenter.move_name(table.game.supposing(view, hint.steps), move)
    action = presenter.control_for(scene, presenter.draft_in(view, draft), move)
    outlook = say("You then win about {chance} of games.", chance=say.percent(hint.chance))
    words = lines(say("💡 Try **{move}**.", move=name), "" if draft else small(outlook))
    word = HINTED_MOVE.word if action.word == MOVE.word else HINTED_DRAFT.word
    return words, [Button(say("Use this move"), replace(action, word=word), Tone.GOOD)]


def _remark(table: Table, scene: Scene[Any], *, ahead: bool) -> str:
    if table.paused:
        return timing.pause(table, scene.say)
    if scene.view.my_turn:
        return timing.time_left(table, scene.say)
    return small(scene.say("Your choice is played on your turn.")) if ahead else ""


def _last_row(table: Table, scene: Scene[Any], showing: Showing) -> list[Button]:
    say, planned = scene.say, table.seats[scene.view.me].plan
    return [
        *([Button(say("Learn"), BEGIN_LESSON())] if showing.first_game else []),
        *([Button(say("Cancel plan"), CANCEL_PLAN())] if planned else []),
        parts.more_button(say),
        *_next_table(showing, say),
    ]


def _over(table: Table, presenter: AnyPresenter, seat: int, showing: Showing) -> Screen:
    say = presenter.say
    blocks: list[Block] = [result.heading(table, presenter)]
    if table.state:
        blocks += narration.missed(presenter, scene_at(table, seat, say), showing.events_seen)
    blocks.append(result.summary(table, say, seat))
    if table.status is Status.FINISHED:
        blocks.append(finish.picture(table, presenter, seat))
    blocks += (
        lines(result.remarks(table, say, seat), _notice(showing, say)),
        *afterwards(table, showing.offers, say),
    )
    return parts.screen_for(table, [*blocks, Buttons(_next_table(showing, say))])


def _notice(showing: Showing, say: Language) -> str:
    return f"⚠️ {say(showing.notice)}" if showing.notice else ""


def _next_table(showing: Showing, say: Language) -> list[Button]:
    if showing.next_table is None:
        return []
    table_id, title = showing.next_table
    label = say("Next table: {title}", title=title)
    return [Button(label, OPEN_HAND(), Tone.GOOD, address=Address(table_id))]
