"""The part of an upgrade that SQL cannot do: replaying earlier releases' games for their places."""

import logging
from dataclasses import replace

from bot.tables import results
from bot.tables.table import Table
from data.records import Outcome
from data.store import Store

log = logging.getLogger(__name__)

_BATCH = 500


async def score_old_games(store: Store) -> None:
    """Store the outcomes that are missing. If this is cut short, the next start goes on with it."""
    while batch := await store.unscored(_BATCH):
        log.info("Storing the results of %d games of an earlier release", len(batch))
        async with store.transaction() as inside:
            for table_id, changes in batch.items():
                await _score(inside, table_id, changes)
                await inside.scored(table_id)


async def _score(store: Store, table_id: int, changes: list[list[int]]) -> None:
    ratings: dict[int | None, tuple[int, int]] = {p: (new, new - old) for p, old, new in changes}

    def as_rated(outcome: Outcome) -> Outcome:
        rating, gain = ratings.get(outcome.person, (None, None))
        return outcome._replace(rating=rating, gain=gain)

    try:
        record = await store.load(table_id)
        assert record is not None
        table = Table.replayed(record)
    except (ValueError, LookupError, TypeError) as error:
        log.error("Table %d cannot be replayed, and is set aside: %r", table_id, error)
        await store.set_aside(table_id)
    else:
        await store.save(replace(table, result=tuple(map(as_rated, results.decided(table)))), table)
