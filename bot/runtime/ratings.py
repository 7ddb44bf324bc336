"""Keeping ratings up to date."""

from dataclasses import replace

from bot.tables import results
from bot.tables.table import Table
from data.store import Store


async def update_ratings(store: Store, table: Table) -> Table:
    """A result hook, so that each game is counted exactly once."""
    if table.guild_id is None or table.rewound:
        return replace(table, rating_changes=())
    places = results.places_of_people(table)
    before = await store.ratings.of_people(table.guild_id, table.game_id, list(places))
    after, changes = results.counted(places, before)
    await store.ratings.save(table.guild_id, table.game_id, after)
    return replace(table, rating_changes=tuple(changes))
