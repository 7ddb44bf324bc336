"""A lesson's steps: the real hand, with a tip and one control that works."""

from collections.abc import Iterator
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_text, a_text_and_number
from bot.messages.blocks import (
    Block,
    Button,
    Buttons,
    Picture,
    Screen,
    Tone,
    lines,
    small,
)
from bot.screens import moments, narration, parts, phone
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


def _choosing(presenter: AnyPresenter, table: Table, step: int, brief: bool = False) -> GamePart:
    """The learner's hand at a step, or the public table once the lesson is over."""
    say = presenter.say
    if step < len(presenter.lesson.steps):
        scene = replace(scene_at(table, 0, say), brief=brief)
        return choosing(table, presenter, scene, presenter.lesson.draft(step))
    picture = parts.with_text(presenter.picture(scene_at(table, None, say)), table, presenter, None)
    start = Button(say("Start a real game"), OPEN_TABLE(presenter.game_id), Tone.GOOD)
    return GamePart([picture], "", [Buttons([start, parts.rules_button(presenter)])])


def figure(presenter: AnyPresenter, page: int) -> Picture:
    if page >= len(presenter.lesson.figures):
        return presenter.cover()
    step = presenter.lesson.figures[page]
    table = _table(presenter, step)
    moment = moments.pictures(
        presenter, scene_at(table, 0, presenter.say), _ending(presenter, step)
    )
    return (moment or _choosing(presenter, table, step).pictures)[0]


def _ending(presenter: AnyPresenter, step: int) -> int | None:
    """Return the index of the round's end that the previous step has brought, if it has."""
    if not step or presenter.lesson.draft(step):
        return None
    seen = len(_table(presenter, step - 1).view(0).events)
    scene = scene_at(_table(presenter, step), 0, presenter.say)
    return next((index for index in moments.endings(presenter, scene) if index >= seen), None)


def lesson_screen(presenter: AnyPresenter, step: int) -> Screen:
    lesson, say = presenter.lesson, presenter.say
    table, over = _table(presenter, step), step == len(lesson.steps)
    controls = _choosing(presenter, table, step).controls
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
    scene, drafting = scene_at(table, 0, say), bool(lesson.draft(step))
    shown = _ending(presenter, step)
    told = narration.since_last_look(presenter, scene, table.seats[0].events_seen, shown)
    above = moments.pictures(presenter, scene, shown)
    stories = list(narration.shortenings([] if drafting else told))

    def versions() -> Iterator[list[Block]]:
        """At the end, a moment is worth more than the table."""
        for brief in (False, True):
            pictures = (
                []
                if over and (above or brief)
                else _choosing(presenter, table, step, brief).pictures
            )
            for story in [""] if over and above else stories:
                top: list[Block] = [heading, *above, story] if above else [lines(heading, story)]
                yield [*top, *pictures, *below]

    screens = (Screen(blocks, presenter.accent.rgb) for blocks in versions())
    return phone.first_fitting(presenter.tallest, screens)


def _only(block: Buttons, wanted: Action, onward: Action) -> Buttons | None:
    """Keep the wanted button, with its neighbours disabled. A block without it gives None."""
    buttons = [replace(b, action=onward, enabled=b.action == wanted) for b in block.buttons]
    rows = (row for row in phone.button_lines(buttons) if any(button.enabled for button in row))
    return next(map(Buttons, rows), None)
