"""People's settings, with the latest ones kept in memory."""

import asyncio
from collections import OrderedDict
from dataclasses import replace
from typing import Any

from data.habits import HabitStore
from data.records import Habits

_CACHED = 4096


class People:
    def __init__(self, store: HabitStore) -> None:
        self._store = store
        self._cache: OrderedDict[int, Habits] = OrderedDict()
        self._lock = asyncio.Lock()

    async def habits(self, user_id: int) -> Habits:
        if habits := self._cache.get(user_id):
            return habits
        async with self._lock:
            return self._remember(user_id, await self._store.load(user_id))

    async def change(self, user_id: int, **changes: Any) -> Habits:
        async with self._lock:
            habits = replace(await self._store.load(user_id), **changes)
            await self._store.save(user_id, habits)
            return self._remember(user_id, habits)

    def _remember(self, user_id: int, habits: Habits) -> Habits:
        self._cache[user_id] = habits
        if len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
        return habits
