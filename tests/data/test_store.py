import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from data.database import Database
from data.errors import NewerDatabase, StorageError
from data.records import (
    Blocked,
    Leaver,
    Leaving,
    Move,
    Mover,
    Outcome,
    Seat,
    Status,
    TableRecord,
    TurnClock,
)
from data.store import Store

TABLE = TableRecord(
    id=1,
    game_id="any",
    rules_version=1,
    options={"points": 6},
    seed=bytes(range(32)),
    guild_id=None,
    channel_id=2**62,
    opened_at=1.5,
    seats=(Seat("'); DROP TABLE seats; --", 5), Seat("Crane")),
)


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "new" / "kamon.sqlite3")
    yield database
    await database.close()


async def test_a_table_comes_back_as_it_was_saved(database):
    store = Store(database)
    await store.save(TABLE, None)
    assert await store.load(1) == TABLE
    later = replace(
        TABLE,
        status=Status.PLAYING,
        clock=TurnClock(5, 2.5, reminded=True, votes=(6,)),
        blocked=Blocked.GONE,
        leavers=(Leaver(5, "Aiko", 0, Leaving.RESIGNED, 1, played=True),),
        result=(Outcome(None, "Crane", 1, 1), Outcome(5, "Aiko", 0, 2, Leaving.RESIGNED, 990, -10)),
        seats=(Seat("Pine"),),
        moves=(Move(0, "draw", Mover.PERSON),),
    )
    await store.save(later, TABLE)
    assert await store.load(1) == later
    assert await store.load(2) is None


async def test_a_save_that_fails_halfway_leaves_nothing(database):
    store = Store(database)
    await store.save(TABLE, None)
    with pytest.raises(StorageError):
        await store.save(replace(TABLE, round_start=9, moves=(Move(0, None, Mover.PERSON),)), TABLE)
    assert await store.load(1) == TABLE


async def test_commits_are_durable_and_the_file_is_private(database, tmp_path):
    assert tuple((await database.rows("PRAGMA journal_mode"))[0]) == ("wal",)
    assert tuple((await database.rows("PRAGMA synchronous"))[0]) == (2,)
    assert (tmp_path / "new" / "kamon.sqlite3").stat().st_mode & 0o077 == 0


async def test_a_newer_releases_database_is_left_alone(tmp_path):
    path = tmp_path / "newer.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(NewerDatabase):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_transaction_is_unseen_until_it_ends_and_undone_if_cancelled(database):
    store, saved = Store(database), asyncio.Event()

    async def save_and_wait():
        async with store.transaction() as inside:
            await inside.save(TABLE, None)
            saved.set()
            await asyncio.Future()

    saving = asyncio.create_task(save_and_wait())
    await saved.wait()
    reading = asyncio.create_task(store.load(1))
    await asyncio.sleep(0)
    saving.cancel()
    assert await reading is None
