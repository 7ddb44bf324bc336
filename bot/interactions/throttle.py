"""A limit on how fast one person may click."""

from time import perf_counter

from discord.ext.commands import CooldownMapping

from bot.errors import Refusal

_BURST_SECONDS = 5


class Throttle:
    def __init__(self, clicks_per_second: int) -> None:
        self._cooldowns = CooldownMapping[int].from_cooldown(
            clicks_per_second * _BURST_SECONDS, _BURST_SECONDS, lambda user_id: user_id
        )

    def admit(self, user_id: int) -> None:
        # People click in real time, even in the demo, whose own clock stands still between timers.
        if self._cooldowns.update_rate_limit(user_id, perf_counter()) is not None:
            raise Refusal("You are clicking too fast, so that one was ignored. Wait a moment.")
