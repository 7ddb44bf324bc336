"""People's settings, with the latest ones kept in memory."""

import asyncio
from collections import OrderedDict
from dataclasses import replace
from typing import Any

from data.preferences import PreferenceStore
from data.records import Preferences

_CACHED = 4096


class PreferenceCache:
    def __init__(self, store: PreferenceStore) -> None:
        self._store = store
        self._cache: OrderedDict[int, Preferences] = OrderedDict()
        self._lock = asyncio.Lock()

    async def of(self, user_id: int) -> Preferences:
        if preferences := self._cache.get(user_id):
            return preferences
        async with self._lock:
            return self._remember(user_id, await self._store.load(user_id))

    async def change(self, user_id: int, **changes: Any) -> Preferences:
        async with self._lock:
            preferences = replace(await self._store.load(user_id), **changes)
            await self._store.save(user_id, preferences)
            return self._remember(user_id, preferences)

    def _remember(self, user_id: int, preferences: Preferences) -> Preferences:
        self._cache[user_id] = preferences
        if len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return preferences
