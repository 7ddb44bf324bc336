"""Making the bot."""

from contextlib import suppress
from importlib import import_module
from inspect import getmembers, isclass
from pathlib import Path
from time import perf_counter
from typing import Any, cast

import discord
from cachetools.func import ttl_cache
from discord import app_commands
from discord.ext import commands

from bot.command_sync import CommandSync
from bot.delivery.renderer import Renderer
from bot.delivery.traffic import Traffic
from bot.interactions import failures
from bot.interactions.router import RoutingBot
from bot.interactions.translator import Translator
from bot.login import Logins
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.upgrading import score_old_games
from bot.runtime.uptime import Link
from bot.services import Services, now
from bot.settings import Settings
from cogs import PACKAGES
from data.database import Database
from data.errors import StorageError
from data.store import Store
from data.uptime import Shard

_SWEEP_SECONDS = 10
COGS = tuple(f"{package}.cog" for package in PACKAGES)


def create_bot(settings: Settings, *, renderer: Renderer | None = None) -> "Kamon":
    """Make the bot, unconnected. It opens its database at login and closes it in `close`."""
    renderer = renderer or Renderer()
    if settings.shards is None:
        return Kamon(settings, renderer)
    return _ShardedKamon(settings, renderer, shard_count=settings.shards or None)


def _sweep_rate_limits_seldom(http: Any) -> None:
    """Make discord.py look for idle rate limits every few seconds, not at each new channel.

    With thousands of channels in use, that takes milliseconds of the event loop for each post.
    """
    seldom = ttl_cache(ttl=_SWEEP_SECONDS, timer=perf_counter)
    http._try_clear_expired_ratelimits = seldom(http._try_clear_expired_ratelimits)


class _Tree(app_commands.CommandTree[RoutingBot]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if admitted := self.client.in_progress.admit(interaction):
            await self.client.services.languages.note(interaction)
        return admitted

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await failures.explain(interaction, getattr(error, "original", error))


class Kamon(RoutingBot):
    def __init__(self, settings: Settings, renderer: Renderer, **sharding: Any) -> None:
        self.traffic = Traffic(settings.calls_per_second)
        super().__init__(
            settings.clicks_per_second,
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self.traffic.trace,
            **sharding,
        )
        _sweep_rate_limits_seldom(self.http)
        self._settings = settings
        self._renderer = renderer
        self._database: Database | None = None

    async def load(self) -> None:
        """Open the database, and add every game and feature. Nothing runs or is sent yet."""
        self._database = await Database.open(Path(self._settings.database))
        store = Store(self._database)
        pseudonyms = await Pseudonyms.load(store)
        self.services = Services(
            self, self._database, self._settings, self._renderer, pseudonyms, self.traffic
        )
        self.logins, self._commands = Logins(store), CommandSync(self, store)
        # Not `load_extension`, which would import each cog anew for every bot in the process.
        for name in COGS:
            for _, kind in getmembers(import_module(name), isclass):
                if issubclass(kind, commands.Cog) and kind.__module__.startswith("cogs."):
                    await self.add_cog(cast("Any", kind)(self))
        await score_old_games(store)

    async def setup_hook(self) -> None:
        self._settings.backup_folder.require_database()
        await self.load()
        await self.tree.set_translator(Translator())
        await self._commands.start()
        await self.services.start()

    def health_problem(self) -> str | None:
        """Say what keeps the bot from running its tables, if anything does."""
        if self.is_ready() and (problem := self.services.upkeep.problem):
            return problem
        if not self.is_ready() or self.services.uptime.is_lost(Link.GATEWAY):
            return "it is not connected to Discord's gateway"
        if self.services.uptime.is_lost(Link.API):
            return "Discord's API is not answering, so clocks are stopped and messages are waiting"
        if refusal := self._commands.refusal:
            return f"its slash commands may be missing, as they could not be synced: {refusal}"
        if overdue := self.services.dispatcher.overdue:
            tables = "1 table" if overdue == 1 else f"{overdue} tables"
            return f"the messages of {tables} cannot be delivered. See its log"
        return "its deadline timer has stalled" if self.services.timer.stalled else None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        with suppress(StorageError):
            await self.logins.note(now())

    async def on_connect(self) -> None:
        self.services.uptime.regained(Link.GATEWAY)

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self.services.uptime.lost(Link.GATEWAY)

    async def close(self) -> None:
        database, self._database = self._database, None
        try:
            if database:
                await self.in_progress.stop()
                await self._commands.jobs.stop(grace_seconds=0)
                await self.services.close()
            await super().close()
        finally:
            if database:
                await database.close()


class _ShardedKamon(Kamon, commands.AutoShardedBot):
    """A shard that is down stops its own servers' clocks. The gateway is lost once all are."""

    def __init__(self, settings: Settings, renderer: Renderer, **sharding: Any) -> None:
        super().__init__(settings, renderer, **sharding)
        self._connected: set[int] = set()

    def health_problem(self) -> str | None:
        if down := self._shards_down():
            return f"shard {min(down).number} is not connected to Discord's gateway"
        return super().health_problem()

    async def on_connect(self) -> None:
        """Do nothing, since this event and the two like it fire for any one shard."""

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self.services.uptime.set_shards_down(self._shards_down())
        self.services.uptime.regained(Link.GATEWAY)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.services.uptime.set_shards_down(self._shards_down())
        if not self._connected:
            self.services.uptime.lost(Link.GATEWAY)

    def _shards_down(self) -> set[Shard]:
        count = self.shard_count or 0
        return {Shard(number, count) for number in range(count) if number not in self._connected}
