"""A database of running tables. A table's number gives its channel, server, message and people."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from random import Random

from bot.tables import lobby, notices, turns
from bot.tables.table import Person, Table
from data.database import Database
from data.records import Mover, Seat
from data.store import Store
from engines.catalog import GAMES
from engines.thinking import Level
from tests.support.games import shortest_options
from tests.support.tables import table_service

TABLES_PER_SERVER = 20


def channel_of(number):
    return 10**6 + number


def server_of(number):
    return 10**5 + number // TABLES_PER_SERVER


def person_at(number, seat):
    return 10**7 + 10 * number + seat


def _prepared(table, number, rng, short):
    """Short games begin at their start with one computer. Others are four people, under way."""
    game, seats = table.game, min(3 if short else 4, table.game.player_counts[-1])
    table = replace(
        table,
        id=number + 1,
        seed=rng.randbytes(32),
    )
    for seat in range(1, seats):
        person = Person(person_at(number, seat), f"P{seat}")
        table = (
            lobby.with_computer(table, "normal")
            if short and seat == 2
            else lobby.join(table, person)
        )
    if short:
        return lobby.start(
            replace(table, options=table.options | shortest_options(game)), table.people[0]
        )
    history = _played_on(lobby.start(table, table.people[0]), rng)
    table = rng.choice(
        [table for table in history[: len(history) * 4 // 5] if not table.state.mid_turn]
    )
    return replace(table, pressed=tuple(table.people))


def _as_shown(table, delivery):
    """Its message is up to date, and its player has had their ping."""
    return notices.told(table, delivery.unsent, time.time()), replace(delivery, notices=())


async def seed_tables(path, count, short=False, distinct=400):
    """Beyond the `distinct` ones, tables are copies, which the bot must still replay one by one."""
    database, rng, games = await Database.open(path), Random(0), list(GAMES.values())
    try:
        tables = table_service(Store(database), time.time)
        for number in range(min(count, distinct)):
            host, game = Person(person_at(number, 0), "P0"), games[number % len(games)]
            table = await tables.open(
                game.id,
                host,
                server_of(number),
                channel_of(number),
                lambda t, n=number: _prepared(t, n, rng, short),
            )
            if not short:
                await tables.change_both(table.id, _as_shown)
    finally:
        await database.close()
    with closing(sqlite3.connect(path)) as connection, connection:
        channel = "(SELECT channel_id FROM tables WHERE id = subject_id)"
        connection.execute(f"UPDATE outbox SET message_id = subject_id, channel_id = {channel}")
        if not short:
            connection.execute("UPDATE tables SET last_clicker = NULL")
            connection.execute("UPDATE outbox SET shown_revision = revision, owed = 0")
        for offset in range(distinct, count, distinct):
            _copy(connection, offset, min(distinct, count - offset))


async def finish_games_of(path, person, count, distinct=40):
    """Add that many finished games, beyond the tables that a crowd knows."""
    database, rng, games = await Database.open(path), Random(0), list(GAMES.values())
    try:
        async with Store(database).transaction() as store:
            played = [_finished(games[n % len(games)], person, rng) for n in range(distinct)]
            for number in range(count):
                await store.save(replace(played[number % distinct], id=10**6 + number), None)
    finally:
        await database.close()


def _finished(game, person, rng):
    others = (Seat(f"C{n}") for n in range(1, min(4, game.player_counts[-1])))
    table = Table(
        id=0,
        game_id=game.id,
        rules_version=game.rules_version,
        options=game.full_options({}),
        seed=rng.randbytes(32),
        guild_id=None,
        channel_id=1,
        opened_at=0,
        seats=(Seat("P", person), *others),
    )
    return _played_on(lobby.start(table, person), rng)[-1]


def _played_on(table, rng):
    """The table after each move, to the end."""
    history = [table]
    while (table := history[-1]).to_move is not None:
        move = table.game.computer_move(table.view(table.to_move), rng, Level.EASY)
        history.append(turns.moved(table, str(move), Mover.PERSON))
    return history


def _copy(connection, offset, count):
    steps = dict.fromkeys(("id", "table_id", "channel_id", "message_id", "subject_id"), offset)
    steps |= {
        "guild_id": offset // TABLES_PER_SERVER,
        "person": 10 * offset,
        "waiting_for": 10 * offset,
    }
    keys = {"tables": "id", "seats": "table_id", "moves": "table_id", "outbox": "subject_id"}
    for table, key in keys.items():
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
        shifted = {column: f"{column} + {step}" for column, step in steps.items()}
        shifted["pressed"] = (
            f"(SELECT json_group_array(value + {10 * offset}) FROM json_each(pressed))"
        )
        values = ", ".join(shifted.get(column, column) for column in columns)
        connection.execute(
            f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} <= {count}"
        )


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def owe_pings(path, condition="1", *values, until=None):
    """As if the awaited people had not been told yet."""
    clock = "notified_at = NULL, promised = NULL, deadline = NULL, due_at = NULL"
    query(path, f"UPDATE tables SET {clock} WHERE {condition}", *values)
    query(
        path,
        "UPDATE outbox SET owed = 2 * (wake IS NULL), wake_at = wake,"
        " notices = json_array(json_array(waiting_for, 'turn', 0, wake))"
        f" FROM (SELECT id, waiting_for, ? AS wake FROM tables WHERE {condition})"
        " WHERE subject_id = id",
        until,
        *values,
    )


def move_to_channel(path, channel, condition="1", *, with_posts=True):
    """`channel` is SQL, in which `id` is the table's."""
    query(path, f"UPDATE tables SET channel_id = {channel} WHERE {condition}")
    if with_posts:
        query(
            path,
            "UPDATE outbox SET channel_id = t.channel_id FROM tables AS t WHERE id = subject_id",
        )


def undelivered(path):
    return query(path, "SELECT subject_id FROM outbox WHERE owed")
