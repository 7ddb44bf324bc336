"""The one silent post a day, for the servers that have named a channel."""

import logging
from functools import partial

import discord

from bot.delivery import priorities
from bot.delivery.members import is_in
from bot.messages.blocks import Post
from bot.runtime.jobs import Jobs
from bot.runtime.restoring import Witness
from bot.services import Services, now
from bot.tables.clock import SLACK
from cogs.daily.days import day_at, end_of
from cogs.daily.deals import game_of
from cogs.daily.screens import daily_post
from data.daily import DailyStore

log = logging.getLogger(__name__)

_BEST = 3


class Poster:
    def __init__(self, client: discord.Client, services: Services, store: DailyStore) -> None:
        self._client = client
        self._services = services
        self._store = store
        self.jobs = Jobs("Server {}: its daily post", self._post, at_once=2)

    async def post_all(self, at: float) -> float:
        """Send today's posts, and return when the next are due."""
        for guild_id in await self._store.unposted(day_at(at)):
            self.jobs.request(guild_id)
        return end_of(day_at(at))

    async def restored(self, witness: Witness | None) -> None:
        """Do not repeat a post that has been made since the backup."""
        day = day_at(now())
        for guild_id in await self._store.unposted(day):
            later = DailyStore(witness.store.database) if witness else self._store
            channel_id = await later.channel_of(guild_id)
            if channel_id and not await later.channel_of(guild_id, unless_posted_on=day):
                await self._store.posted(guild_id, channel_id, day)

    async def _post(self, guild_id: int) -> None:
        day, services = day_at(now() + SLACK), self._services
        channel_id = await self._store.channel_of(guild_id, unless_posted_on=day)
        if channel_id is None or not is_in(self._client, guild_id):
            return

        async def compose() -> Post:
            say = await services.languages.of_server(guild_id)
            presenter = services.presenters[game_of(day).id].speaking(say)
            best = await self._store.board(guild_id, day - 1, _BEST)
            return await services.renderer.draw_in_background(
                partial(daily_post, presenter, day, best)
            )

        try:
            await services.channels.post(
                channel_id, compose, priorities.BULK, occasion=(channel_id, day), silent=True
            )
        except discord.HTTPException as error:
            log.warning("Server %d refuses its daily post: %s", guild_id, error)
        else:
            await self._store.posted(guild_id, channel_id, day)
