"""Carries a tournament on: closing its sign-up, opening its tables and counting their results."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

import discord

from bot.delivery import priorities
from bot.delivery.members import is_in
from bot.errors import Refusal
from bot.messages.words import clipped
from bot.runtime.jobs import Jobs, TryLater
from bot.services import Services, now
from bot.tables.hours import HOUR
from cogs.tournament import steps
from cogs.tournament.service import Tournaments
from data.delivery import Delivery, Key
from data.tournaments import EVENT, Stage, Tournament

_LOOK_AGAIN = 6 * HOUR  # for what is not announced: a table set aside, or a machine that slept


class Driver:
    def __init__(
        self, client: discord.Client, services: Services, tournaments: Tournaments
    ) -> None:
        self._client = client
        self._services = services
        self._tournaments = tournaments
        self.jobs = Jobs("Tournament {}: going on", self._go_on)

    async def _go_on(self, tournament_id: int) -> None:
        if not is_in(self._client, (await self._tournaments.get(tournament_id)).guild_id):
            return
        tournament = await self._tournaments.start_if_due(tournament_id)
        if unopened := await self._tournaments.catch_up(tournament):
            await self._open(tournament, unopened[0])
            if len(unopened) == 1:  # the lines that announce the threads have pushed its message up
                await self._services.outbox.change(Key(EVENT, tournament_id), Delivery.buried)
            self.jobs.request(tournament_id)
        elif tournament.is_open:
            left = tournament.closes_at - now() if tournament.awaits_seating else inf
            self.jobs.request_again_in(min(left, _LOOK_AGAIN), tournament_id)
        else:
            await self._tournaments.change(
                tournament_id, partial(replace, settled=True), shows=False
            )

    async def _open(self, tournament: Tournament, fixture: int) -> None:
        guild = self._client.get_guild(tournament.guild_id)
        if guild is None or guild.unavailable:
            raise TryLater("its server is not available")
        channel = guild.get_channel_or_thread(tournament.channel_id)
        if channel is None and await self._services.threads.is_gone(tournament.channel_id):
            await self._tournaments.change(
                tournament.id, partial(steps.ended, stage=Stage.CANCELLED)
            )
            return
        place = tournament.channel_id, tournament.parent_id
        if isinstance(channel, discord.TextChannel) and (
            thread := await self._thread_for(tournament, fixture, channel)
        ):
            place = thread.id, thread.parent_id
        await self._tournaments.open_table(tournament.id, fixture, *place)

    async def _thread_for(
        self, tournament: Tournament, fixture: int, channel: discord.TextChannel
    ) -> discord.Thread | None:
        """Open a fixture's thread. Where there can be none, its table opens in the channel."""
        may = channel.permissions_for(channel.guild.me)
        if not (may.create_public_threads and may.send_messages_in_threads):
            return None
        say = await self._services.languages.of_server(tournament.guild_id)
        plain = say("Table {number}", number=fixture + 1)
        name = f"{clipped(tournament.name, 80)} · {plain}"
        for thread in channel.threads:  # one that was opened just before a crash
            ours = thread.owner_id == channel.guild.me.id and thread.name in (name, plain)
            if ours and not await self._services.store.any_in(tournament.guild_id, thread.id):
                return thread
        with suppress(Refusal):
            priority = priorities.LIVE_PING if tournament.in_rounds else priorities.BULK
            return await self._services.threads.open(channel, name, plain, priority)
        return None
