"""Keeping ratings up to date."""

from bot.tables import results
from bot.tables.table import Table
from data.store import Store


async def update_ratings(store: Store, table: Table) -> None:
    """A result hook, so that each game is counted exactly once."""
    if table.guild_id is None:
        return
    people = [holder for seat in table.seats for holder in seat.holders]
    before = await store.ratings.of_people(table.guild_id, table.game_id, people)
    await store.ratings.save(table.guild_id, table.game_id, results.counted(table, before))
