"""Short private messages."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_number, a_text, no_payload
from bot.messages.blocks import Button, Buttons, Download, Screen, Tone, lines, sentences, small
from bot.messages.language import Language
from bot.screens.parts import address_of, game_name, screen_for
from bot.screens.scenes import players_at
from bot.tables import presence, results
from bot.tables.rematch import guests_of_rematch
from bot.tables.table import Table
from data.records import Ending
from engines.phrases import Phrase
from engines.record import Record

RESIGN = Verb("resign", no_payload)
END = Verb("end", no_payload)
REPLACE = Verb("replace", a_number)  # with the person
PLAY_AGAIN = Verb("again", a_text)  # with the game's id
DISMISS = Verb("dismiss", no_payload)


def notice(text: str) -> Screen:
    return Screen([text])


def confirm_resignation(table: Table, presenter: AnyPresenter, user_id: int) -> Screen:
    say = presenter.say
    question = lines(
        say("**Resign from {game}?**", game=game_name(table, presenter, [user_id])),
        small(presenter.stage(table.view(None))),
        sentences(_after_leaving(table, user_id, say), say(_cost_of_leaving(table))),
        None if table.terms.takeovers else say("You cannot come back."),
    )
    return _confirmation(table, say, question, say("Yes, resign"), RESIGN())


def _after_leaving(table: Table, user_id: int, say: Language) -> str:
    left = presence.resign(table, user_id)
    if left.is_open:
        return say("A computer takes the seat, and the game goes on.")
    winners = (o.seat for o in results.decided(left) if o.won and o.person)
    if (seat := next(winners, None)) is not None:
        return say("The game ends, and {name} wins.", name=players_at(table, say)[seat].text)
    if left.people:
        return say("The game ends, and nobody wins.")
    return say("Nobody else is here, so the game ends.")


def _cost_of_leaving(table: Table) -> Phrase:
    if table.terms.private:
        return Phrase("You get no score.")
    if table.guild_id is None:
        return Phrase("It costs you nothing, as games in a direct message are not counted.")
    if table.rewound:
        return Phrase(
            "It costs you nothing, as a game that was restored from a backup is not counted."
        )
    if table.solitary or table.friendly:
        return Phrase("It counts as a lost game in `/stats`, but your rating stays as it is.")
    return Phrase("You finish behind everyone who stays, in `/stats` and for your rating.")


def confirm_ending(table: Table, presenter: AnyPresenter, user_id: int) -> Screen:
    say, game = presenter.say, game_name(table, presenter, [user_id])
    if user_id in table.people:
        effect = sentences(say("Ending your own game is resigning."), say(_cost_of_leaving(table)))
    elif results.decided(table.closed(Ending.MODERATED)):
        effect = say("Those who stayed will tie, ahead of those who left or missed most turns.")
    else:
        effect = say("It will have no result.")
    question = lines(say("**End {game} for everyone?**", game=game), effect)
    return _confirmation(table, say, question, say("Yes, end it"), END())


def confirm_replacing(table: Table, presenter: AnyPresenter, person: int) -> Screen:
    say = presenter.say
    name = players_at(table, say)[table.require_seat(person)].text
    question = lines(
        say("**Remove {name} from this table?**", name=name),
        sentences(
            _after_leaving(table, person, say),
            say("They cannot come back, and finish behind everyone who stays."),
        ),
    )
    return _confirmation(table, say, question, say("Yes, remove them"), REPLACE(person))


def record_file(record: Record, say: Language) -> Screen:
    name = f"{record.game}-{record.seed_sha256[:8]}.json"
    proof = say(
        "`kamon verify {file}` replays this game from its seed. If the hash that it prints is the "
        "one that More showed during the game, every deal was fixed by then. "
        "That does not prove that the bot's operator never looked at the cards.",
        file=name,
    )
    return Screen([proof, json_file(name, record.as_json())])


def json_file(name: str, content: Mapping[str, Any]) -> Download:
    return Download(name, msgspec.json.format(msgspec.json.encode(content), indent=2) + b"\n")


def yes_or_no(yes: str, action: Action, no: str) -> Buttons:
    return Buttons([Button(yes, action, Tone.GRAVE), Button(no, DISMISS())])


def _confirmation(table: Table, say: Language, question: str, yes: str, action: Action) -> Screen:
    buttons = yes_or_no(yes, action, say("Keep playing"))
    return screen_for(table, [question, buttons])


def other_games(old: Table, presenters: Sequence[AnyPresenter], say: Language) -> Screen:
    """Offer the games that have room for the same people."""
    people = len(guests_of_rematch(old))
    buttons = [
        Button(presenter.title, PLAY_AGAIN(presenter.game_id), Tone.MAIN)
        for presenter in presenters
        if presenter.game_id != old.game_id and people <= presenter.player_counts[-1]
    ]
    words = (
        say("What next? The same people are invited, and it starts once all have come.")
        if buttons
        else say("No other game has room for so many people.")
    )
    return Screen([words, Buttons(buttons)], address=address_of(old))
