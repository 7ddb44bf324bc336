"""Short private messages."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_number, no_payload
from bot.messages.blocks import Button, Buttons, Download, Screen, Tone, lines, sentences, small
from bot.messages.language import Language
from bot.screens.parts import game_name, screen_for
from bot.screens.scenes import players_at
from bot.tables.table import Table
from engines.phrases import Phrase
from engines.record import Record, seed_hash

RESIGN = Verb("resign", no_payload)
END = Verb("end", no_payload)
REPLACE = Verb("replace", a_number)  # with the person
DISMISS = Verb("dismiss", no_payload)


def notice(text: str) -> Screen:
    return Screen([text])


def confirm_resignation(table: Table, presenter: AnyPresenter, user_id: int) -> Screen:
    say = presenter.say
    outcome = (
        say("A computer will play your seat for the rest of the game.")
        if len(table.people) > 1
        else say("You are the only person here, so the table will end.")
    )
    question = lines(
        say("**Resign from {game}?**", game=game_name(table, presenter, [user_id])),
        small(presenter.stage(table.view(None))),
        sentences(outcome, say(_cost_of_resigning(table, user_id))),
        say("You cannot come back, and score no tournament points here.")
        if table.tournament_id
        else None,
    )
    return _confirmation(table, presenter, question, say("Yes, resign"), RESIGN())


def _cost_of_resigning(table: Table, user_id: int) -> Phrase:
    if table.guild_id is None:
        return Phrase("It costs you nothing, as games in a direct message are not counted.")
    if table.rewound:
        return Phrase(
            "It costs you nothing, as a game that was restored from a backup is not counted."
        )
    if user_id not in table.looked:
        return Phrase("It costs you nothing, as you have not opened your hand.")
    if table.solitary:
        return Phrase("It counts as a lost game in `/stats`, but your rating stays as it is.")
    return Phrase(
        "When it has been played out you will count as last, in `/stats` and for your rating, "
        "even if your seat wins."
    )


def confirm_ending(table: Table, presenter: AnyPresenter) -> Screen:
    say, game = presenter.say, game_name(table, presenter, ())
    question = lines(say("**End {game} for everyone?**", game=game), say("It will have no result."))
    return _confirmation(table, presenter, question, say("Yes, end it"), END())


def confirm_replacing(table: Table, presenter: AnyPresenter, person: int) -> Screen:
    say = presenter.say
    name = players_at(table, say)[table.require_seat(person)].text
    question = lines(
        say("**Hand {name}'s seat to a computer?**", name=name),
        say("The game goes on. They cannot come back, and it is not counted or rated for them."),
    )
    return _confirmation(table, presenter, question, say("Yes, hand it over"), REPLACE(person))


def record_file(record: Record, say: Language) -> Screen:
    name = f"{record.game}-{seed_hash(record.seed)[:8]}.json"
    proof = say(
        "`kamon verify {file}` replays this game from its seed. If the hash that it prints is the "
        "one that More showed during the game, every deal was fixed by then. "
        "That does not prove that the bot's operator never looked at the cards.",
        file=name,
    )
    return Screen([proof, json_file(name, record.as_json())])


def json_file(name: str, content: Mapping[str, Any]) -> Download:
    return Download(name, msgspec.json.format(msgspec.json.encode(content), indent=2) + b"\n")


def _confirmation(
    table: Table, presenter: AnyPresenter, question: str, yes: str, action: Action
) -> Screen:
    buttons = [Button(yes, action, Tone.GRAVE), Button(presenter.say("Keep playing"), DISMISS())]
    return screen_for(table, presenter, [question, Buttons(buttons)])
