"""The outbox: every read and change of a subject's delivery goes through it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import LRUCache

from data.database import Statement
from data.delivery import Delivery, Key
from data.outbox import saving
from data.store import Store

Amendment = Callable[[Delivery], Delivery]

_CACHED = 1024


def as_it_is(delivery: Delivery) -> Delivery:
    return delivery


@dataclass
class Draft:
    key: Key
    saved: Delivery
    delivery: Delivery

    @property
    def statements(self) -> list[Statement]:
        return [] if self.delivery == self.saved else [saving(self.key, self.delivery)]


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache = LRUCache[Key, Delivery](_CACHED)
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self.request: Callable[[Key], None] = lambda key: None  # asks the dispatcher to look
        self.clear_cache = self._cache.clear

    async def get(self, key: Key) -> Delivery:
        if delivery := self._cache.get(key):
            return delivery
        async with self.editing(key) as draft:
            return draft.saved

    async def change(self, key: Key, amend: Amendment, *beside: Statement) -> None:
        """Amend a delivery in one transaction with these statements, and have it dispatched."""
        await self.update(key, amend, *beside)
        self.request(key)

    async def update(self, key: Key, amend: Amendment, *beside: Statement) -> None:
        async with self.editing(key) as draft:
            draft.delivery = amend(draft.saved)
            await self._store.database.write([*beside, *draft.statements])

    @asynccontextmanager
    async def editing(self, key: Key) -> AsyncIterator[Draft]:
        """Lock a delivery. The block may change the draft, and must then write its statements."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            # If the save is interrupted, only the database knows whether it happened.
            saved = self._cache.pop(key, None) or await self._store.outbox.load(key)
            yield (draft := Draft(key, saved, saved))
            self._cache[key] = draft.delivery
