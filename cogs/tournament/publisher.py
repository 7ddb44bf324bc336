"""Keeps a tournament's one public message up to date."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery import priorities
from bot.delivery.channels import EditRefused, has_control
from bot.delivery.members import is_in
from bot.messages.actions import Address
from bot.messages.blocks import Post
from bot.messages.language import Language
from bot.runtime.jobs import Jobs
from bot.services import Services, now
from bot.tables.clock import SLACK
from bot.tables.hours import HOUR, awake_at
from cogs.tournament.screens import TOURNAMENT_MORE, cancellation, tournament_post
from cogs.tournament.service import Tournaments
from data.records import Pings, Posted
from data.tournaments import Tournament

log = logging.getLogger(__name__)

_MENTIONS_IN_A_POST = 50


class Publisher:
    def __init__(
        self, client: discord.Client, services: Services, tournaments: Tournaments
    ) -> None:
        self._client = client
        self._services = services
        self._channels = services.channels
        self._tournaments = tournaments
        self._jobs = Jobs("Tournament {}: publishing", self._publish)
        self._refused: set[int] = set()  # by their channels, and tried again in an hour

    def request(self, tournament_id: int) -> None:
        if tournament_id not in self._refused:
            self._jobs.request(tournament_id)

    async def stop(self) -> None:
        await self._jobs.stop()

    async def _publish(self, tournament_id: int) -> None:
        self._refused.discard(tournament_id)
        tournament = await self._tournaments.get(tournament_id)
        if not is_in(self._client, tournament.guild_id):
            return
        if old := tournament.old_message_id:
            await self._channels.delete(Posted(tournament.channel_id, old))
            await self._tournaments.update(tournament_id, partial(replace, old_message_id=None))
        elif tournament.buried or tournament.shown_revision < tournament.revision:
            try:
                await self._send(tournament)
            except discord.HTTPException as error:
                log.warning("Tournament %d cannot be posted: %s", tournament_id, error)
                if tournament.is_open:
                    self._refused.add(tournament_id)
                    self._jobs.request_in(HOUR, tournament_id)
                else:
                    await self._record(tournament, tournament.message_id)
        elif tournament.to_tell:
            await self._tell_of_cancellation(tournament)

    async def _tell_of_cancellation(self, tournament: Tournament) -> None:
        """Tell one batch of those who are awake, each in the way that they have chosen."""
        people = {n: tournament.entrants[n].user_id or 0 for n in tournament.to_tell}
        chosen, at = await self._services.preferences.of_all(people.values()), now()
        wakes = {n: awake_at(chosen[person], at + SLACK) for n, person in people.items()}
        batch = [n for n in people if wakes[n] <= at + SLACK][:_MENTIONS_IN_A_POST]
        if not batch:
            self._jobs.request_in(min(wakes.values()) - at, tournament.id)
            return
        in_channel = []
        for person in filter(None, map(people.get, batch)):
            way = chosen[person].pings
            if way is Pings.CHANNEL or (
                way is Pings.DM and not await self._tell(tournament, person)
            ):
                in_channel.append(person)
        if in_channel:
            say = await self._services.languages.of_server(tournament.guild_id)
            with suppress(discord.HTTPException):
                await self._post(tournament, tournament.channel_id, say, in_channel)

        def told(latest: Tournament) -> Tournament:
            return replace(latest, to_tell=tuple(n for n in latest.to_tell if n not in batch))

        await self._tournaments.update(tournament.id, told)

    async def _tell(self, tournament: Tournament, person: int) -> bool:
        """Send a direct message, and return whether it arrived."""
        try:
            channel_id = await self._channels.direct_channel(person, priorities.DELAYED_PING)
            await self._post(
                tournament, channel_id, await self._services.languages.of_person(person), ()
            )
        except discord.HTTPException:
            return False
        return True

    async def _post(
        self, tournament: Tournament, channel_id: int, say: Language, people: Sequence[int]
    ) -> None:
        async def compose() -> Post:
            return cancellation(tournament, people, say)

        occasion = tournament.id, channel_id, people
        await self._channels.post(channel_id, compose, priorities.DELAYED_PING, occasion=occasion)

    async def _send(self, tournament: Tournament) -> None:
        shown, pinged = tournament, await self._to_ping(tournament)

        async def compose() -> Post:
            nonlocal shown
            latest = await self._tournaments.get(tournament.id)
            shown = latest if latest.is_open else tournament  # its end gets a run of its own
            say = await self._services.languages.of_server(shown.guild_id)
            presenter = self._services.presenters[shown.game_id].speaking(say)
            return await self._services.renderer.draw_in_background(
                partial(tournament_post, shown, presenter, pinged)
            )

        if tournament.message_id and not tournament.buried:
            with suppress(EditRefused):
                await self._channels.edit(tournament.channel_id, tournament.message_id, compose)
                return await self._record(replace(shown, buried=False), tournament.message_id)
        await self._delete_strays(tournament)
        message = await self._channels.post(
            tournament.channel_id,
            compose,
            priorities.EDIT,
            occasion=(tournament.id, tournament.message_id, tournament.stage),
            silent=bool(tournament.message_id) and not pinged,
        )
        return await self._record(shown, message.id)

    async def _delete_strays(self, tournament: Tournament) -> None:
        """Delete any post of this tournament that a crash kept from being recorded."""
        ours = partial(has_control, beginning=Address().custom_id(TOURNAMENT_MORE(tournament.id)))
        for post in await self._channels.recent(tournament.guild_id, tournament.channel_id, ours):
            if post.message_id != tournament.message_id:
                await self._channels.delete(post)

    async def _to_ping(self, tournament: Tournament) -> list[int]:
        """Return the champions who take pings in the channel and are awake."""
        people = [p for n in tournament.champions if (p := tournament.entrants[n].user_id)]
        chosen, at = await self._services.preferences.of_all(people), now()
        willing = [
            p for p in people if chosen[p].pings is Pings.CHANNEL and awake_at(chosen[p], at) <= at
        ]
        return [] if tournament.announced else willing[:10]

    async def _record(self, shown: Tournament, message_id: int | None) -> None:
        def step(latest: Tournament) -> Tournament:
            return replace(
                latest,
                shown_revision=shown.revision,
                message_id=message_id,
                old_message_id=None if latest.message_id == message_id else latest.message_id,
                buried=latest.buried and not (shown.buried and shown.stage is latest.stage),
                announced=not shown.is_open,
            )

        await self._tournaments.update(shown.id, step)
