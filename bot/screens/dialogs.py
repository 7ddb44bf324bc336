"""Short private messages."""

import gzip
import json
from collections.abc import Mapping
from typing import Any

from bot.gamekit.presenter import Presenter
from bot.messages.actions import Action, Verb
from bot.messages.blocks import Button, Buttons, Download, Screen, Tone
from bot.screens.parts import screen_for
from bot.tables.table import Table
from engines.record import Record, seed_hash

_LARGEST_UPLOAD = 10 * 2**20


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


def confirm_forgetting() -> Screen:
    question = (
        "**Delete all your data?** This cannot be undone.\n"
        "Computers take your seats in running games, your finished games become anonymous, and "
        "your ratings and settings go. Messages already posted for finished games stay in Discord."
    )
    buttons = [
        Button("Yes, delete it", Action(Verb.FORGET), Tone.GRAVE),
        Button("Keep it", Action(Verb.DISMISS)),
    ]
    return Screen([question, Buttons(buttons)])


def personal_data(data: Mapping[str, Any]) -> Screen:
    file = _json_file("kamon-my-data.json", data)
    if len(file.content) > _LARGEST_UPLOAD:
        file = Download(f"{file.name}.gz", gzip.compress(file.content))
    return Screen(
        ["Here is your data. A game's deals and moves are in it once it has finished.", file]
    )


def record_file(record: Record) -> Screen:
    name = f"{record.game}-{seed_hash(record.seed)[:8]}.json"
    proof = (
        f"`kamon verify {name}` replays this game from its seed. If the hash that it prints is the "
        "one that the table showed from its start, every deal was fixed before the first move. "
        "That does not prove that the bot's operator never looked at the cards."
    )
    return Screen([proof, _json_file(name, record.as_json())])


def _json_file(name: str, content: Mapping[str, Any]) -> Download:
    return Download(name, json.dumps(content, indent=2).encode() + b"\n")


def _confirmation(
    table: Table, presenter: Presenter[Any], question: str, yes: str, verb: Verb
) -> Screen:
    buttons = [Button(yes, Action(verb), Tone.GRAVE), Button("Keep playing", Action(Verb.DISMISS))]
    return screen_for(table, presenter, [question, Buttons(buttons)])
