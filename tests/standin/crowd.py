"""People who play the seeded tables, knowing only what the stand-in has shown them."""

import asyncio
import re
from dataclasses import dataclass, field
from math import inf
from random import Random
from time import monotonic

from simcord.components import walk_components

from bot.delivery import reading_time
from tests.standin.seeding import person_at, query
from tests.support.messages import BUTTON, SELECT, Control, onward, text

_PATIENCE_SECONDS = 10
_READING_SECONDS = reading_time.SECONDS + 0.1


@dataclass(eq=False)
class Seen:
    """One table, as its people know it."""

    number: int
    guild_id: int
    channel_id: int
    awaited: int | None
    message: object = None
    id: int = 0
    over: bool = False
    called: set = field(default_factory=set)  # by a ping or their open hand, since their last click
    unanswered: set = field(default_factory=set)  # whose last click was
    pings: list = field(default_factory=list)  # of (time, person), other than those of deals
    moved_at: float | None = None
    used: dict = field(default_factory=dict)  # each person's buttons that have made moves


class Crowd:
    def __init__(self, discord, database):
        self.discord, self.database, self.rng = discord, database, Random(0)
        self.tables = {}  # by id
        self.attempted, self.confirmed = set(), set()  # of (table id, move number, notation)
        self.own_seconds, self.whole_seconds = [], []  # of each click, without latency and with it
        self.unanswered = self.deferred = self.refused = 0
        self.overtaken, self._edited_at = 0, {}  # taps under which the hand really did change
        self.on_confirmed = lambda: None
        self._seeded = dict(
            query(
                database, "SELECT table_id, count(*) FROM moves WHERE table_id <= 10000 GROUP BY 1"
            )
        )
        for table_id, guild_id, channel_id, awaited, shown in query(
            database,
            "SELECT id, guild_id, tables.channel_id, waiting_for, shown_revision"
            " FROM tables JOIN outbox ON kind = 'table' AND subject_id = id WHERE id <= 10000",
        ):
            table = Seen(
                table_id - 1, guild_id, channel_id, awaited if shown else None, id=table_id
            )
            play = {"type": BUTTON, "style": 1, "label": "Play", "custom_id": _play(table)}
            body = {"content": "A table", "components": [{"type": 1, "components": [play]}]}
            table.message = discord.add_message(channel_id, body, table_id)
            discord.gateway.guilds.setdefault(guild_id, set()).add(channel_id)
            self.tables[table_id] = table
        discord.on_post, discord.on_edit = self._posted, self._shown

    def _table_of(self, message):
        return self.tables.get(table_id_of(message))

    def _posted(self, message):
        if table := self._shown(message):
            table.called.update(message.pinged)
            if "decide ahead" not in message.content:
                table.pings += [(monotonic(), person) for person in message.pinged]

    def _shown(self, message):
        table, words = self._table_of(message), text(message)
        self._edited_at[message.id] = monotonic()
        if table and message.ephemeral and "### Your turn" in words:
            table.called.add(message.reader)
        elif table and not message.ephemeral and "### " in words:
            turn = re.search(r"^\*\*P(\d)\*\* to ", words, re.MULTILINE)
            table.message, table.over = message, "Game over" in words
            table.awaited = turn and person_at(table.number, int(turn[1]))
        return table

    def click(self, table, person, message, control):
        data = {"custom_id": control.custom_id, "component_type": BUTTON}
        if control.value:
            data |= {"component_type": SELECT, "values": [control.value]}
        return self.discord.interact(person, table.guild_id, table.channel_id, data, message)

    async def press(self, table, person, message, control, due_at=None):
        """The answer, or None. One that is missing, or a refusal, counts as taking for ever."""
        moves, due_at = _moves_of(control), due_at or monotonic()
        if moves:
            table.moved_at = due_at
            self.attempted |= moves
        interaction, answer = await self._answer(table, person, message, control)
        refused = bool(answer and "⚠️" in text(answer))
        changed = self._edited_at.get(message.id, -inf) > due_at - _READING_SECONDS
        overtaken = refused and changed and "only just changed" in text(answer)
        served = answer and (overtaken or not refused)
        self.own_seconds.append(interaction.answered_at - due_at if served else inf)
        self.whole_seconds.append(monotonic() - due_at if served else inf)
        self.unanswered += answer is None
        self.deferred += interaction.deferred
        self.refused += refused and not overtaken
        self.overtaken += overtaken
        if answer and moves and not refused:
            self.confirmed |= moves
            table.used.setdefault(person, []).append(control)
            self.on_confirmed()
        return answer

    async def _answer(self, table, person, message, control):
        table.called.discard(person)
        interaction = self.click(table, person, message, control)
        await asyncio.wait([interaction.answer], timeout=_PATIENCE_SECONDS)
        answer = interaction.answer.result() if interaction.answer.done() else None
        (table.unanswered.discard if answer else table.unanswered.add)(person)
        return interaction, answer

    async def open_hand(self, table, person, due_at=None):
        return await self.press(table, person, table.message, Control("", _play(table)), due_at)

    async def read_hand(self, table, person):
        """Open it, and take long enough that a tap on it counts."""
        hand = await self.open_hand(table, person)
        await asyncio.sleep(_READING_SECONDS)
        return hand

    async def take_turn(self, table, person, think_seconds=0.0, due_at=None, slips=0.0):
        """Press Play, and click on until the turn has passed.

        `slips` is the chance that they first press a button that has made a move before.
        """
        hand = await self.open_hand(table, person, due_at)
        if hand and person in table.used and self.rng.random() < slips:
            _, hand = await self._answer(table, person, hand, self.rng.choice(table.used[person]))
        while hand and "### Your turn" in text(hand) and (choices := onward(hand)):
            willing = [choice for choice in choices if choice.label != "Give up"] or choices
            choice = self.rng.choice(willing)
            pause = max(think_seconds, _READING_SECONDS if _moves_of(choice) else 0)
            due_at = monotonic() + pause
            await asyncio.sleep(pause)
            hand = await self.press(table, person, hand, choice, due_at)
        return hand

    async def play_out(self, table, think_seconds=0.0, slips=0.0):
        """Nobody comes unless they have been called, or their last click went unanswered."""
        while not table.over:
            for person in table.unanswered | (table.called & {table.awaited}):
                await self.take_turn(table, person, think_seconds, slips=slips)
            await asyncio.sleep(0.03)

    def audit(self):
        """Confirmed moves that are not stored, and stored moves that nobody made there."""
        made = "SELECT table_id, number, notation FROM moves WHERE mover = 'person'"
        stored = {
            row for row in query(self.database, made) if row[1] >= self._seeded.get(row[0], 0)
        }
        return self.confirmed - stored, stored - self.attempted

    def table_messages(self, table):
        """Those in its channel, less the short pings that it may still have out."""
        posted = self.discord.channels[table.channel_id].values()
        return [m for m in posted if self._table_of(m) is table and not _is_short_ping(m)]


def table_id_of(message):
    ids = (p["custom_id"] for p in walk_components(message.components) if "custom_id" in p)
    return int(next(ids, "k1:0:").split(":")[1])


def _play(table):
    return f"k1:{table.id}:0:play:"


def _moves_of(control):
    if not control.action.startswith("move:"):
        return set()
    _, table_id, seen, _ = control.custom_id.split(":", 3)
    notations = control.action.removeprefix("move:").split(";")
    return {(int(table_id), n, move) for n, move in enumerate(notations, int(seen))}


def _is_short_ping(message):
    return bool(message.pinged) and "### " not in message.content
