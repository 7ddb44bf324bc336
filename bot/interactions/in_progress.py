"""Admitting clicks and commands: how fast they may come, and which are being handled."""

import asyncio
from contextlib import suppress
from time import perf_counter
from typing import Any

import discord
from discord.ext.commands import CooldownMapping

from bot.delivery import replies
from bot.delivery.api_monitor import CALL_FAILURES
from bot.errors import Refusal

_PATIENCE_SECONDS = 2  # of Discord's three
_GRACE_SECONDS = 3
_BURST_SECONDS = 5


class InProgress:
    """Keeps track of the tasks in which discord.py handles interactions."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def admit(self, interaction: discord.Interaction) -> bool:
        """Makes the current task this interaction's handler, unless the bot is stopping.

        If it is slow, the interaction is acknowledged, so that its answer can still come.
        """
        task = asyncio.current_task()
        if task is None or self._stopped:
            return False
        self._keep(task)
        if interaction.type is not discord.InteractionType.autocomplete:
            alarm = asyncio.get_running_loop().call_later(
                _PATIENCE_SECONDS,
                lambda: self._keep(asyncio.create_task(_acknowledge(interaction))),
            )
            task.add_done_callback(lambda _: alarm.cancel())
        return True

    async def stop(self) -> None:
        """Give the handlers a moment to answer, before their connection is closed."""
        self._stopped = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_GRACE_SECONDS)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _keep(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def _acknowledge(interaction: discord.Interaction) -> None:
    interaction.extras["slow"] = True
    with suppress(*CALL_FAILURES):
        await replies.quietly(interaction)


class Throttle:
    def __init__(self, clicks_per_second: int) -> None:
        self._cooldowns = CooldownMapping[int].from_cooldown(
            clicks_per_second * _BURST_SECONDS, _BURST_SECONDS, lambda user_id: user_id
        )

    def admit(self, user_id: int) -> None:
        # People click in real time, even in the demo, whose own clock stands still between timers.
        if self._cooldowns.update_rate_limit(user_id, perf_counter()) is not None:
            raise Refusal("You are clicking too fast, so that one was ignored. Wait a moment.")
