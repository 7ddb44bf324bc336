"""A lesson's steps: the real hand, with a tip and one control that works."""

from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Address, Verb, a_text, a_text_and_number
from bot.messages.blocks import Block, Button, Buttons, Picture, Screen, Tone, lines, small
from bot.screens import narration, parts
from bot.screens.hand import choosing
from bot.screens.scenes import scene_at

LEARN = Verb("learn", a_text_and_number)
OPEN_TABLE = Verb("open", a_text)  # with the game's id


def learn_action(presenter: AnyPresenter, step: int = 0) -> Action:
    return LEARN(presenter.game_id, step)


def figure(presenter: AnyPresenter, page: int) -> Picture:
    """Return the picture for a page of the rules."""
    if page >= len(presenter.lesson.figures):
        return presenter.cover()
    blocks = lesson_screen(presenter, presenter.lesson.figures[page]).blocks
    return next(block for block in blocks if isinstance(block, Picture))


def lesson_screen(presenter: AnyPresenter, step: int, table_id: int = 0) -> Screen:
    """Show a step. A learner who has come from a table can go back to it at any time."""
    lesson, say = presenter.lesson, presenter.say
    table, draft = lesson.table(presenter.game_id, step), lesson.draft(step)
    scene, over = scene_at(table, 0, say), step == len(lesson.steps)
    hand = choosing(table, presenter, scene, draft)
    progress = say("Step {step} of {steps}", step=step + 1, steps=len(lesson.steps))
    heading = lines(
        f"### {say('Learn {title}', title=presenter.title)}",
        small(say("That is all you need") if over else progress),
    )
    story = [] if draft else narration.missed(presenter, scene, table.seats[0].events_seen)
    last = [Button(say("Previous step"), learn_action(presenter, step - 1))] if step else []
    if table_id:
        last.append(Button(say("Back to my game"), parts.PLAY(), Tone.GOOD if over else Tone.PLAIN))
    elif over:
        start = Button(say("Start a real game"), OPEN_TABLE(presenter.game_id), Tone.GOOD)
        last += start, parts.rules_button(presenter)
    if over:
        below: list[Block] = [f"🎓 {say(lesson.ending)}"]
    else:
        tip, wanted = lesson.steps[step].tip, lesson.steps[step].action
        onward = learn_action(presenter, step + 1)
        below = [f"🎓 {say(tip)}", *(_only(row, wanted, onward) for row in hand.moves)]
    return Screen([heading, *story, hand.picture, *below, Buttons(last)], Address(table_id))


def _only(row: Buttons, wanted: Action, onward: Action) -> Buttons:
    """Disable every button but the wanted one, which leads to the next step."""
    buttons = [replace(b, action=onward, enabled=b.action == wanted) for b in row.buttons]
    return replace(row, buttons=buttons)
