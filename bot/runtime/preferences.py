"""People's settings, with the latest ones kept in memory."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from data.records import Preferences
from data.settings import PreferenceStore

_CACHED = 4096


class PreferenceCache:
    def __init__(self, store: PreferenceStore) -> None:
        self._store = store
        self._cache = LRUCache[int, Preferences](_CACHED)
        self._lock = asyncio.Lock()
        self.on_change: list[Callable[[int], Awaitable[None]]] = []

    async def of(self, user_id: int) -> Preferences:
        return (await self.of_all([user_id]))[user_id]

    async def of_all(self, user_ids: Collection[int]) -> dict[int, Preferences]:
        found = {user_id: self._cache[user_id] for user_id in user_ids if user_id in self._cache}
        if missing := [user_id for user_id in user_ids if user_id not in found]:
            async with self._lock:
                loaded = await self._store.load(missing)
                self._cache.update(loaded)
            found |= loaded
        return found

    async def change(self, user_id: int, **changes: Any) -> Preferences:
        async with self._lock:
            preferences = replace((await self._store.load([user_id]))[user_id], **changes)
            await self._store.save(user_id, preferences)
            self._cache[user_id] = preferences
        for listener in self.on_change:
            await listener(user_id)
        return preferences
