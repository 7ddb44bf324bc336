"""People who play the seeded tables, knowing only what the stand-in has shown them."""

import asyncio
import re
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from tests.standin.seeding import channel_of, person_at, query, server_of
from tests.support.messages import BUTTON, SELECT, Control, controls, onward, text


@dataclass(eq=False)
class Seen:
    """One table, as its people know it."""

    number: int
    message: object = None
    awaited: int | None = None
    over: bool = False
    informed: set = field(default_factory=set)  # pinged since they last moved, or the last to click
    last_clicker: int | None = None
    moved_at: float | None = None


class Crowd:
    def __init__(self, discord, database):
        self.discord, self.database, self.rng = discord, database, Random(0)
        self.tables = {}
        self.attempted, self.confirmed = set(), set()  # of (table id, move number, notation)
        self.answer_seconds, self.ping_seconds = [], []
        self.unanswered = self.deferred = self.refused = 0
        for table_id, awaited, shown in query(
            database, "SELECT id, waiting_for, shown_revision FROM tables WHERE id <= 10000"
        ):
            table = Seen(
                table_id - 1,
                awaited=awaited if shown else None,
                last_clicker=person_at(table_id - 1, 0),
            )
            play = {
                "type": BUTTON,
                "style": 1,
                "label": "Play",
                "custom_id": f"k1:{table_id}:0:play:",
            }
            channel_id = channel_of(table.number)
            table.message = discord.add_message(
                channel_id,
                {"content": "A table", "components": [{"type": 1, "components": [play]}]},
                table_id,
            )
            discord.gateway.guilds.setdefault(server_of(table.number), []).append(channel_id)
            self.tables[channel_id] = table
        discord.on_post, discord.on_edit = self._posted, self._shown

    def _posted(self, message):
        self._shown(message)
        if table := self.tables.get(message.channel_id):  # a short ping informs too
            table.informed.update(message.pinged)
            if table.moved_at and message.pinged:
                self.ping_seconds.append(monotonic() - table.moved_at)

    def _shown(self, message):
        table, words = self.tables.get(message.channel_id), text(message)
        if table is None or message.ephemeral or "### " not in words:
            return None
        turn = re.search(r"^\*\*P(\d)\*\* to ", words, re.MULTILINE)
        table.message, table.over = message, "Game over" in words
        table.awaited = turn and person_at(table.number, int(turn[1]))
        return table

    def click(self, table, person, message, control):
        data = {"custom_id": control.custom_id, "component_type": BUTTON}
        if control.value:
            data |= {"component_type": SELECT, "values": [control.value]}
        return self.discord.interact(
            person, server_of(table.number), channel_of(table.number), data, message
        )

    async def press(self, table, person, message, control, due_at=None):
        """The answer, or None. Its time counts from when the click was due."""
        moves = set()
        if control.action.startswith("move:"):
            _, table_id, seen, _ = control.custom_id.split(":", 3)
            moves = {
                (int(table_id), n, move)
                for n, move in enumerate(control.action[5:].split(";"), int(seen))
            }
            table.last_clicker, table.moved_at = person, monotonic()
            self.attempted |= moves
        interaction = self.click(table, person, message, control)
        await asyncio.wait([interaction.answer], timeout=10)
        answer = interaction.answer.result() if interaction.answer.done() else None
        self.answer_seconds.append(monotonic() - (due_at or interaction.sent_at))
        self.unanswered += answer is None
        self.deferred += interaction.deferred
        if answer and "⚠️" in text(answer):
            self.refused += 1
        elif answer:
            self.confirmed |= moves
        return answer

    async def open_hand(self, table, person, due_at=None):
        play = Control("Play", f"k1:{table.number + 1}:0:play:")
        return await self.press(table, person, table.message, play, due_at)

    async def take_turn(self, table, think_seconds=0.0, due_at=None):
        """Press Play, and click on until the turn has passed. Clicks keep to their schedule."""
        person = table.awaited
        hand = await self.open_hand(table, person, due_at)
        while hand and "### Your turn" in text(hand) and (choices := onward(hand)):
            if due_at:
                due_at += think_seconds
                await asyncio.sleep(due_at - monotonic())
            willing = [choice for choice in choices if choice.label != "Give up"] or choices
            choice = self.rng.choice(willing)
            if choice.action.startswith("move:"):
                table.informed.discard(person)
            hand = await self.press(table, person, hand, choice, due_at)
        return hand

    async def play_out(self, table, look_every=0.03):
        """Nobody moves unless the table has pinged them, or they were the last to click."""
        while not table.over:
            if table.awaited and table.awaited in (*table.informed, table.last_clicker):
                await self.take_turn(table)
            await asyncio.sleep(look_every)

    def audit(self):
        """Confirmed moves that are not stored, and stored moves that nobody made there."""
        stored = set(
            query(
                self.database, "SELECT table_id, number, notation FROM moves WHERE mover = 'person'"
            )
        )
        return self.confirmed - stored, stored - self.attempted

    def table_messages(self, table):
        return [m for m in self.discord.channels[channel_of(table.number)].values() if controls(m)]
