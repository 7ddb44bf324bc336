"""A lesson's steps: the real hand, with a tip and one control that works."""

from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_text, a_text_and_number
from bot.messages.blocks import (
    Block,
    Button,
    Buttons,
    Menu,
    Picture,
    Screen,
    Tone,
    lines,
    small,
)
from bot.screens import narration, parts, phone
from bot.screens.hand import GamePart, choosing
from bot.screens.scenes import scene_at
from bot.tables.table import Table

LEARN = Verb("learn", a_text_and_number)
OPEN_TABLE = Verb("open", a_text)  # with the game's id


def learn_action(presenter: AnyPresenter, step: int = 0) -> Action:
    return LEARN(presenter.game_id, step)


def _table(presenter: AnyPresenter, step: int) -> Table:
    learner = presenter.say("You", context="the learner's name, used in the third person")
    return presenter.lesson.table(presenter.game_id, step, learner)


def _choosing(presenter: AnyPresenter, table: Table, step: int) -> GamePart:
    """The learner's hand at a step, or the public table once the lesson is over."""
    say = presenter.say
    if step < len(presenter.lesson.steps):
        return choosing(table, presenter, scene_at(table, 0, say), presenter.lesson.draft(step))
    picture = parts.with_text(presenter.picture(scene_at(table, None, say)), table, presenter, None)
    start = Button(say("Start a real game"), OPEN_TABLE(presenter.game_id), Tone.GOOD)
    return GamePart([picture], "", [Buttons([start, parts.rules_button(presenter)])])


def figure(presenter: AnyPresenter, page: int) -> Picture:
    if page >= len(presenter.lesson.figures):
        return presenter.cover()
    step = presenter.lesson.figures[page]
    return _choosing(presenter, _table(presenter, step), step).pictures[0]


def lesson_screen(presenter: AnyPresenter, step: int) -> Screen:
    lesson, say = presenter.lesson, presenter.say
    table, over = _table(presenter, step), step == len(lesson.steps)
    pictures, _, controls = _choosing(presenter, table, step)
    if not over:
        wanted, onward = lesson.steps[step].action, learn_action(presenter, step + 1)
        controls = [row for block in controls if (row := _only(block, wanted, onward))]
    progress = say("Step {step} of {steps}", step=step + 1, steps=len(lesson.steps))
    heading = lines(
        f"### {say('Learn {title}', title=presenter.title)}",
        small(say("That is all you need") if over else progress),
    )
    below: list[Block] = [
        f"🎓 {say(lesson.ending if over else lesson.steps[step].tip)}",
        *controls,
        Buttons([Button(say("Previous step"), learn_action(presenter, step - 1))] if step else []),
    ]
    told = narration.since_last_look(presenter, scene_at(table, 0, say), table.seats[0].events_seen)
    stories = list(narration.shortenings([] if lesson.draft(step) else told))
    tops: list[list[Block]] = [
        [lines(heading, story), *shown] for shown in (pictures, [])[: 1 + over] for story in stories
    ]
    screens = (Screen([*top, *below], presenter.accent.rgb) for top in tops)
    return phone.first_fitting(presenter.tallest, screens)


def _only(block: Buttons | Menu, wanted: Action, onward: Action) -> Buttons | Menu | None:
    """Disable all of a row's controls but the wanted one. A row without it gives None."""
    if isinstance(block, Menu):
        choices = [replace(c, action=onward) for c in block.choices if c.action == wanted]
        return replace(block, choices=choices) if choices else None
    buttons = [replace(b, action=onward, enabled=b.action == wanted) for b in block.buttons]
    return Buttons(buttons) if any(button.enabled for button in buttons) else None
