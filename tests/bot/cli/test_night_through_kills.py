"""Game nights against the stand-in, while the bot is killed again and again."""

import asyncio
import json
from collections import Counter
from random import Random
from time import time

import pytest

from bot.runtime.outbox import Outbox
from data.database import Database
from data.delivery import Delivery, Key
from data.records import Pace
from data.store import Store
from data.tournaments import Entrant, Tournament, TournamentStore
from tests.standin import crowd as crowds
from tests.standin.process import kamon, until
from tests.standin.seeding import channel_of, query, seed_tables, server_of, undelivered
from tests.standin.server import NO_ROUTE_LIMITS, TOKEN, stand_in

ROUNDS = 2


class Guests(crowds.Crowd):
    """They learn of a table from its messages, and come only when they are called."""

    def __init__(self, discord, database):
        super().__init__(discord, database)
        self.playing = []

    def _table_of(self, message):
        if (table_id := crowds.table_id_of(message)) and table_id not in self.tables:
            table = crowds.Seen(0, server_of(0), message.channel_id, None, message, table_id)
            self.tables[table_id] = table
            self.playing.append(asyncio.create_task(self._play(table)))
        return super()._table_of(message)

    async def _play(self, table):
        while not table.over:
            for person in table.unanswered | table.called:
                await self.take_turn(table, person)
            await asyncio.sleep(0.03)


async def sign_up(path, people):
    await seed_tables(path, 1)
    database = await Database.open(path)
    night = Tournament(
        id=1,
        guild_id=server_of(0),
        channel_id=channel_of(0),
        name="Night",
        game_id="kobayakawa",
        options={"rounds": 3},
        varied="short",
        pace=Pace.LIVE,
        games_each=ROUNDS,
        closes_at=time(),
        entrants=tuple(Entrant(n, f"Player {n}") for n in range(1, people + 1)),
    )
    saving = TournamentStore(database).saving(night)
    await Outbox(Store(database)).update(Key("tournament", 1), Delivery.outdated, saving)
    await database.close()


@pytest.mark.parametrize(("people", "tables"), [(9, 3 + 5), (40, 10 + 20)])
async def test_it_reaches_its_podium(tmp_path, monkeypatch, people, tables):
    await sign_up(path := tmp_path / "kamon.sqlite3", people)
    monkeypatch.setattr(crowds, "_PATIENCE_SECONDS", 2)
    settings, rng = {"DISCORD_TOKEN": TOKEN, "STANDIN_BREAK_SECONDS": "2"}, Random(people)

    def night():
        return json.loads(query(path, "SELECT document FROM tournaments")[0][0])

    def counted():
        return sum(fixture["points"] is not None for fixture in night()["fixtures"])

    async with stand_in(route_limits=NO_ROUTE_LIMITS, nonce_seconds=0) as discord:
        discord.kinds[channel_of(0)] = 0
        guests = Guests(discord, path)
        moments_to_kill = [
            lambda: guests.playing,  # while the tables open
            lambda: counted() > 0,  # in the middle of a round
            lambda: counted() == len(night()["fixtures"]) or night()["round"] > 1,  # in the break
            lambda: night()["round"] > 1,
            lambda: night()["stage"] == "finished",
        ]
        try:
            for moment in moments_to_kill:
                async with kamon(discord.port, tmp_path, "run", **settings):
                    await until(lambda: discord.gateway.sessions)
                    await until(moment, 240)
                    await asyncio.sleep(rng.uniform(0, 0.05))
                await until(lambda: not discord.gateway.sessions)
            async with kamon(discord.port, tmp_path, "run", **settings):
                await until(lambda: night()["settled"] and not undelivered(path))
        finally:
            for task in guests.playing:
                task.cancel()
    seats = Counter(seat for fixture in night()["fixtures"] for seat in fixture["seats"])
    assert ([seats[entrant] for entrant in range(people)], counted()) == ([ROUNDS] * people, tables)
    assert query(path, "SELECT count(*) FROM tables WHERE event_id") == [(tables,)]
    assert guests.audit() == (set(), set())
    (post,) = (m for m in discord.channels[channel_of(0)].values() if "🏆" in m.content)
    assert ("of Night!" in post.content, len(post.pinged)) == (True, len(night()["champions"]))
    assert not any(" ERROR " in log.read_text() for log in tmp_path.glob("*.log"))
