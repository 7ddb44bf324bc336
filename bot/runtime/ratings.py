"""Keeping ratings up to date."""

from dataclasses import replace
from typing import TypeVar

from bot.tables.ratings import rated
from data.records import TableRecord
from data.store import Store

TableT = TypeVar("TableT", bound=TableRecord)


async def update_ratings(store: Store, table: TableT) -> TableT:
    """A result hook, so that each game is rated exactly once."""
    if table.guild_id is None:
        return table
    before = await store.ratings.of_people(table.guild_id, table.game_id, table.players)
    result, after = rated(table.result, before)
    await store.ratings.save(table.guild_id, table.game_id, after)
    return replace(table, result=result)
