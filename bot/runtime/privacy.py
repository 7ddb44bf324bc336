"""Handing a person their data, and deleting it."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.runtime.tables import SetAside, Tables
from bot.tables import history, lobby, presence
from bot.tables.hours import DAY
from bot.tables.table import Table
from data.records import Preferences, Status

SERVER_GRACE_SECONDS = 30 * DAY
ANONYMOUS = "Former player"


async def export(tables: Tables, user_id: int) -> dict[str, Any]:
    store, listed = tables.store, []
    for table_id in await store.erasure.tables_naming(user_id):
        with suppress(Refusal):
            listed.append(_exported(await tables.get(table_id), user_id))
    ratings = await store.ratings.of_person(user_id)
    return {
        "user_id": str(user_id),
        "settings": asdict(await tables.preferences.of(user_id)),
        "ratings": [
            {"server_id": str(guild_id), "game": game_id, **asdict(rating), "user_id": str(user_id)}
            for (guild_id, game_id), rating in ratings.items()
        ],
        "tables": listed,
    }


def _exported(table: Table, user_id: int) -> dict[str, Any]:
    """A game's seed and moves would give away hands, so they come only once it has finished."""
    facts: dict[str, Any] = {
        "game": table.game_id,
        "status": table.status,
        "opened_at": table.opened_at,
        "server_id": table.guild_id and str(table.guild_id),
        "channel_id": str(table.channel_id),
        "invited": user_id in table.invited,
    }
    for number, seat in enumerate(table.seats, 1):
        if user_id in seat.holders:
            facts |= {"seat": number, "resigned": seat.person != user_id}
        if user_id == seat.user_id:
            facts |= {"name": seat.name, "turns_missed_in_a_row": seat.missed, "plan": seat.plan}
    if table.status is Status.FINISHED and "seat" in facts:
        facts["record"] = history.record_of(table).as_json()
    return facts


async def forget(tables: Tables, user_id: int) -> list[int]:
    """Returns the open tables that were changed. If it is interrupted, asking again finishes it."""
    store, changed = tables.store, []
    for table_id in await store.erasure.tables_naming(user_id):
        try:
            table = await tables.change(table_id, partial(_left, user_id=user_id))
        except SetAside:
            await store.erasure.delete_table(table_id)
            continue
        await tables.note(table_id, partial(_anonymous, user_id=user_id))
        if table.behind:
            changed.append(table_id)
    await tables.preferences.change(user_id, **asdict(Preferences()))
    await store.erasure.delete_ratings(user_id)
    await store.erasure.flush()
    return changed


def _left(table: Table, user_id: int) -> Table:
    """Old games' messages are left alone: editing one that is gone would post it again."""
    if table.status not in (Status.LOBBY, Status.PLAYING):
        return table
    if user_id in table.people:
        table = (lobby.leave if table.status is Status.LOBBY else presence.resign)(table, user_id)
    return _anonymous(table, user_id)


def _anonymous(table: Table, user_id: int) -> Table:
    def others(people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(person for person in people if person != user_id)

    for number, seat in enumerate(table.seats):
        if user_id in seat.holders:
            table = table.with_seat(number, former=others(seat.former), erased=True)
        if seat.user_id == user_id:
            table = table.with_seat(
                number, name=ANONYMOUS, user_id=None, missed=0, plan="", dropped=""
            )
    attending = None if table.attending == user_id else table.attending
    return replace(
        table,
        invited=others(table.invited),
        held=others(table.held),
        impatient=others(table.impatient),
        attending=attending,
    )
