"""A lesson's steps: the real hand, with a tip and one control that works."""

from collections.abc import Sequence
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_text, a_text_and_number
from bot.messages.blocks import (
    TEXT_LIMIT,
    Block,
    Button,
    Buttons,
    Divider,
    Menu,
    Picture,
    Screen,
    Tone,
    small,
)
from bot.screens import narration, parts
from bot.screens.hand import choosing
from bot.screens.scenes import scene_at

LEARN = Verb("learn", a_text_and_number)
OPEN_TABLE = Verb("open", a_text)  # with the game's id


def learn_action(presenter: AnyPresenter, step: int = 0) -> Action:
    return LEARN(presenter.game_id, step)


def step_blocks(presenter: AnyPresenter, step: int) -> Sequence[Block]:
    """The learner's hand at a step, or the public table once the lesson is over."""
    lesson = presenter.lesson
    table = lesson.table(presenter.game_id, step)
    if step == len(lesson.steps):
        return presenter.pictures(scene_at(table, None))
    return choosing(table, presenter, scene_at(table, 0), lesson.draft(step))


def figure(presenter: AnyPresenter, page: int) -> Picture:
    if page >= len(presenter.lesson.figures):
        return presenter.cover()
    step, index = presenter.lesson.figures[page]
    return [block for block in step_blocks(presenter, step) if isinstance(block, Picture)][index]


def lesson_screen(presenter: AnyPresenter, step: int) -> Screen:
    lesson, blocks = presenter.lesson, step_blocks(presenter, step)
    table, over = lesson.table(presenter.game_id, step), step == len(lesson.steps)
    seen = table.seats[0].events_seen
    log = narration.since_last_look(presenter, scene_at(table, 0), seen, 8)
    shown: list[Block] = [
        f"### Learn {presenter.title}",
        small("That is all you need" if over else f"Step {step + 1} of {len(lesson.steps)}"),
        narration.quoted([] if lesson.draft(step) else log, TEXT_LIMIT // 2),
        *(block for block in blocks if not isinstance(block, Buttons | Menu)),
        Divider(),
        f"🎓 {lesson.ending if over else lesson.steps[step].tip}",
    ]
    footer = [Button("Previous step", learn_action(presenter, step - 1))] if step else []
    if over:
        start = Button("Start a real game", OPEN_TABLE(presenter.game_id), Tone.GOOD)
        shown.append(Buttons([start, parts.rules_button(presenter)]))
    else:
        wanted, onward = lesson.steps[step].action, learn_action(presenter, step + 1)
        shown += [
            _only(block, wanted, onward) for block in blocks if isinstance(block, Buttons | Menu)
        ]
    return Screen([*shown, Buttons(footer)], presenter.accent.rgb)


def _only(block: Buttons | Menu, wanted: Action, onward: Action) -> Block:
    if isinstance(block, Menu):
        return replace(
            block, choices=[replace(c, action=onward) for c in block.choices if c.action == wanted]
        )
    return Buttons(
        [replace(b, action=onward, enabled=b.enabled and b.action == wanted) for b in block.buttons]
    )
