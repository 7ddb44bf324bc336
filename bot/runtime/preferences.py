"""People's settings, with the latest ones kept in memory."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from data.preferences import PreferenceStore
from data.records import Preferences

_CACHED = 4096


class PreferenceCache:
    def __init__(self, store: PreferenceStore) -> None:
        self._store = store
        self._cache = LRUCache[int, Preferences](_CACHED)
        self._lock = asyncio.Lock()
        self._listeners: list[Callable[[int], Awaitable[None]]] = []

    def on_change(self, listener: Callable[[int], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    async def of(self, user_id: int) -> Preferences:
        if preferences := self._cache.get(user_id):
            return preferences
        async with self._lock:
            self._cache[user_id] = preferences = await self._store.load(user_id)
            return preferences

    async def change(self, user_id: int, **changes: Any) -> Preferences:
        async with self._lock:
            preferences = replace(await self._store.load(user_id), **changes)
            await self._store.save(user_id, preferences)
            self._cache[user_id] = preferences
        for listener in self._listeners:
            await listener(user_id)
        return preferences
