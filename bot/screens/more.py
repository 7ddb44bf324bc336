"""What is needed once a game. It is private, and offers only what its reader may do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_number, no_payload
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.messages.words import isolated
from bot.screens import parts, result, timing
from bot.screens.scenes import name_of, players_at, scene_at
from bot.tables import history, presence, waiting
from bot.tables.table import Person, Table
from data.records import Status
from engines.phrases import Phrase
from engines.record import seed_hash

AS_TEXT = Verb("text", no_payload)
LOG = Verb("log", no_payload)
DEALS = Verb("deals", no_payload)
RECORD = Verb("record", no_payload)
ASK_RESIGN = Verb("resign?", no_payload)
ASK_END = Verb("end?", no_payload)
ASK_REPLACE = Verb("replace?", a_number)  # with the person
TAKE_OVER = Verb("sit", a_number)
CALL_STAND_IN = Verb("hurry", no_payload)
GIVE_TIME = Verb("extend", a_number)  # with the awaited person

_WHAT_THE_HASH_IS_FOR = Phrase(
    "Every deal follows from a secret seed. Note its hash now, and the game's Record will prove "
    "that no deal was changed."
)


@dataclass(frozen=True)
class Reader:
    person: Person
    moderates: bool
    awaited_is_asleep: bool
    now: float


def more_screen(
    table: Table, presenter: AnyPresenter, reader: Reader, offers: Sequence[parts.Offer] = ()
) -> Screen:
    say = presenter.say
    scene = scene_at(table, table.seat_of(reader.person.id), say)
    reading = [
        parts.rules_button(presenter),
        Button(say("Log"), LOG()),
        Button(say("As text"), AS_TEXT()),
    ]
    if history.is_over(table):
        reading.insert(0, Button(say("Replay"), parts.REPLAY()))
    if history.has_record(table, reader.now):
        reading.append(Button(say("Record"), RECORD()))
    reading.append(Button(say("Fair deals"), DEALS()))
    reading += (offer.button(say) for offer in offers)
    if table.status is Status.PLAYING:
        news = lines(parts.subtitle(table, say), timing.absences(table, scene))
    else:
        news = "" if table.terms.private else result.remarks(table, say)
    blocks: list[Block] = [
        lines(f"### {presenter.title} · {say('More')}", news),
        Buttons(reading),
        Buttons(list(_allowed(table, reader, say))),
        _replacing(table, reader, say),
    ]
    return parts.screen_for(table, blocks)


def deals_screen(table: Table, now: float, say: Language) -> Screen:
    """Give the seed's hash, and the seed itself once that is no secret."""
    seed = (
        say(_WHAT_THE_HASH_IS_FOR)
        if history.seed_is_secret(table, now)
        else say("Seed {seed}", seed=table.seed.hex())
    )
    return Screen([lines(seed, small(say("Seed's SHA-256 {hash}", hash=seed_hash(table.seed))))])


def _replacing(table: Table, reader: Reader, say: Language) -> Menu:
    offered = reader.moderates and table.is_open and not table.has_seated(reader.person)
    choices = [
        Choice(player.plain, ASK_REPLACE(seat.person))
        for player, seat in zip(players_at(table, say), table.seats, strict=True)
        if offered and seat.person
    ]
    return Menu(say("Remove a player"), choices)


def _allowed(table: Table, reader: Reader, say: Language) -> Iterator[Button]:
    """Yield the buttons whose steps this reader may take, which is found by trying each."""
    for button, step in _table_actions(table, reader, say):
        with suppress(Refusal):
            step()
            yield button


def _table_actions(
    table: Table, reader: Reader, say: Language
) -> Iterator[tuple[Button, Callable[[], Table]]]:
    me, awaited = reader.person.id, table.awaited
    for leaver in filter(None, map(table.leaver_of, range(len(table.seats)))):
        label = say("Take over {name}'s seat", name=isolated(name_of(leaver, say)))
        yield (
            Button(label, TAKE_OVER(leaver.seat), Tone.GOOD),
            partial(presence.take_over, table, reader.person, leaver.seat),
        )
    if awaited and waiting.can_give_time(table):
        yield (
            Button(say("Give more time"), GIVE_TIME(awaited)),
            partial(waiting.give_time, table, me, awaited),
        )
    if me not in table.clock.votes:
        asleep = reader.awaited_is_asleep
        yield (
            Button(say("Call the stand-in"), CALL_STAND_IN()),
            partial(waiting.vote_for_stand_in, table, me, len(table.moves), asleep=asleep),
        )
    yield parts.slow_down_button(say), partial(waiting.slow_down, table, me)
    yield Button(say("Resign"), ASK_RESIGN()), partial(presence.resign, table, me)
    yield (
        Button(say("End table"), ASK_END()),
        partial(presence.end, table, reader.person, moderator=reader.moderates),
    )
