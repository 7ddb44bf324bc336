"""Carries a tournament on: closing its sign-up, opening its tables and counting their results."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

import discord

from bot.delivery import priorities
from bot.delivery.languages import Languages
from bot.delivery.members import has_left
from bot.delivery.threads import Threads
from bot.errors import Refusal
from bot.messages.words import clipped
from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.tournaments import Tournaments
from bot.tables.hours import HOUR
from bot.tournaments import steps
from data.directory import Directory
from data.tournament_records import Stage, Tournament

_LOOK_AGAIN = 6 * HOUR  # for what is not announced: a table set aside, or a machine that slept


class TournamentTables:
    def __init__(
        self,
        client: discord.Client,
        tournaments: Tournaments,
        threads: Threads,
        languages: Languages,
        directory: Directory,
        now: Callable[[], float],
    ) -> None:
        self._client = client
        self._tournaments = tournaments
        self._threads = threads
        self._languages = languages
        self._directory = directory
        self._now = now
        self._jobs = Jobs("Tournament {}: going on", self._go_on)
        self._alarms: dict[int, asyncio.TimerHandle] = {}
        self.request = self._jobs.request

    async def stop(self) -> None:
        await self._jobs.stop(grace_seconds=0)
        for alarm in self._alarms.values():
            alarm.cancel()

    async def _go_on(self, tournament_id: int) -> None:
        if alarm := self._alarms.pop(tournament_id, None):
            alarm.cancel()
        if has_left(self._client, (await self._tournaments.get(tournament_id)).guild_id):
            return
        tournament = await self._tournaments.start_if_due(tournament_id)
        tournament = await self._tournaments.catch_up(tournament)
        if tournament.stage is Stage.RUNNING and tournament.opened < len(tournament.fixtures):
            await self._open_next(tournament)  # which changes it, and so asks for another run
        elif tournament.is_open:
            left = tournament.closes_at - self._now() if tournament.stage is Stage.SIGN_UP else inf
            self._alarms[tournament_id] = self._jobs.request_in(
                min(left, _LOOK_AGAIN), tournament_id
            )
        elif tournament.announced and not (tournament.old_message_id or tournament.to_tell):
            await self._tournaments.note(tournament_id, partial(replace, settled=True))

    async def _open_next(self, tournament: Tournament) -> None:
        guild = self._client.get_guild(tournament.guild_id)
        if guild is None or guild.unavailable or not self._client.is_ready():
            raise TryLater("its server is not available")
        channel = guild.get_channel_or_thread(tournament.channel_id)
        if channel is None and await self._threads.is_gone(tournament.channel_id):
            await self._tournaments.change(tournament.id, partial(steps.cancel, in_charge=True))
            return
        thread = None
        if isinstance(channel, discord.TextChannel) and await self._tournaments.lacks_table(
            tournament
        ):
            thread = await self._thread_for(tournament, channel)
        if thread:
            await self._tournaments.open_next(tournament.id, thread.id, thread.parent_id)
        else:
            await self._tournaments.open_next(
                tournament.id, tournament.channel_id, tournament.parent_id
            )

    async def _thread_for(
        self, tournament: Tournament, channel: discord.TextChannel
    ) -> discord.Thread | None:
        """None where there can be none, and the table then opens in the channel."""
        may = channel.permissions_for(channel.guild.me)
        if not (may.create_public_threads and may.send_messages_in_threads):
            return None
        say = await self._languages.of_server(tournament.guild_id)
        plain = say("Table {number}", number=tournament.opened + 1)
        name = f"{clipped(tournament.name, 80)} · {plain}"
        for thread in channel.threads:  # one that was opened just before a crash
            ours = thread.owner_id == channel.guild.me.id and thread.name in (name, plain)
            if ours and not await self._directory.any_in(tournament.guild_id, thread.id):
                return thread
        with suppress(Refusal):
            return await self._threads.open(channel, name, plain, priorities.BULK)
        return None
