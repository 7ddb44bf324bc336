"""A limit on how fast one person may click."""

from collections import OrderedDict
from time import perf_counter

from bot.errors import Refusal

_BURST_SECONDS = 5


class Throttle:
    def __init__(self, clicks_per_second: int) -> None:
        self._rate = clicks_per_second
        self._paid_at: OrderedDict[int, float] = OrderedDict()  # when each person's clicks wear off

    def admit(self, user_id: int) -> None:
        now = perf_counter()
        while self._paid_at and next(iter(self._paid_at.values())) <= now:
            self._paid_at.popitem(last=False)
        paid_at = max(now, self._paid_at.get(user_id, now)) + 1 / self._rate
        if paid_at - now > _BURST_SECONDS:
            raise Refusal("You are clicking too fast, so that one was ignored. Wait a moment.")
        self._paid_at[user_id] = paid_at
        self._paid_at.move_to_end(user_id)
