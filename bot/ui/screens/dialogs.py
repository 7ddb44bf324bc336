"""Short private messages."""

from typing import Any

from bot.tables.table import Table
from bot.ui.actions import Action, Verb
from bot.ui.presenter import Presenter
from bot.ui.screen import Button, Buttons, Screen, Tone
from bot.ui.screens.parts import screen_for


def notice(text: str) -> Screen:
    return Screen([text])


def confirm_resignation(table: Table, presenter: Presenter[Any]) -> Screen:
    outcome = (
        "A computer will play your seat for the rest of the game."
        if len(table.people) > 1
        else "You are the only person here, so the table will end."
    )
    question = f"**Resign from {presenter.title}?**\n{outcome}"
    return _confirmation(table, presenter, question, "Yes, resign", Verb.RESIGN)


def confirm_ending(table: Table, presenter: Presenter[Any]) -> Screen:
    question = f"**End this game of {presenter.title} for everyone?**\nIt will have no result."
    return _confirmation(table, presenter, question, "Yes, end it", Verb.END)


def _confirmation(
    table: Table, presenter: Presenter[Any], question: str, yes: str, verb: Verb
) -> Screen:
    buttons = [Button(yes, Action(verb), Tone.GRAVE), Button("Keep playing", Action(Verb.DISMISS))]
    return screen_for(table, presenter, [question, Buttons(buttons)])
