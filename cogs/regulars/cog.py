"""The clicks of Keep me playing, and what it hears from the rest of the bot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from math import inf
from typing import Any

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.delivery.subject import Subject
from bot.errors import Refusal
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.interactions.venue import usable_channel
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Post
from bot.messages.markup import mentions
from bot.runtime.restoring import Witness
from bot.services import Services, now
from bot.tables.hours import HOUR
from bot.tables.table import Table
from cogs.regulars import screens, steps
from cogs.regulars.seater import Seater
from data.delivery import Key, Notice
from data.errors import StorageError
from data.records import Pace
from data.regulars import KIND, TABLE, Regular, RegularStore
from data.store import Store


async def note_absentees(inside: Store, table: Table) -> Table:
    for person in steps.absentees(table):
        await RegularStore(inside.database).note_missed(table.guild_id or 0, person)
    return table


class Regulars(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        services, hooks = self.services, self.services.hooks
        self.store = RegularStore(services.store.database)
        self._seater = Seater(bot, services, self.store)
        self._just_seen = TTLCache[int, None](inf, HOUR, now)
        services.dispatcher.subjects[KIND] = self._farewell
        services.preferences.on_change.append(self._reconsider)
        hooks.server_button.append(screens.OFFER)
        hooks.changed.append(self._seater.table_changed)
        hooks.result.append(note_absentees)
        hooks.export.append(self._export)
        hooks.forget.append(self._forget)
        hooks.people.append(self._people)
        hooks.restored.append(self._restored)
        hooks.stopping.append(self._seater.jobs.stop)

    @commands.Cog.listener("on_ready")
    async def resume(self) -> None:
        for regular in await self.store.everyone():
            self._seater.request(regular.guild_id)

    @commands.Cog.listener("on_interaction")
    async def note_seen(self, interaction: discord.Interaction) -> None:
        if self._seater.servers and interaction.user.id not in self._just_seen:
            self._just_seen[interaction.user.id] = None
            with suppress(StorageError):
                await self.store.note_seen(interaction.user.id, now())

    @handles(screens.OPEN)
    async def show_choices(self, click: Click) -> None:
        own = (await self.store.of_person(click.user_id)).get(click.member.guild.id)
        server = await self.services.store.servers.of(click.guild_id)
        if own and own.tables and not usable_channel(click.member, server, own.channel_id):
            own = replace(own, tables=0)  # a number then chooses this channel, or says why not
        liked = (not own or game in own.games for game in self.services.presenters)
        await self._show(
            click, sum(on << n for n, on in enumerate(liked)), own.tables if own else 0
        )

    @handles(screens.KEEP)
    async def keep(self, click: Click, games: int, tables: int) -> None:
        click.require_time_to_read()
        member, here = click.member, click.interaction.channel
        liked = tuple(game for n, game in enumerate(self.services.presenters) if games >> n & 1)
        if not (liked and tables <= screens.MOST_TABLES and here):
            raise UnknownControl
        server = await self.services.store.servers.of(member.guild.id)
        channel = usable_channel(member, server, getattr(here, "parent_id", None) or here.id)
        if tables and channel is None:
            raise Refusal("Turn this on in a text channel where you can open tables.")
        chosen = Regular(member.guild.id, member.id, (channel or here).id, liked, tables, now())
        await self.store.choose(chosen)
        key = Key(KIND, (await self.store.of_person(member.id))[member.guild.id].id)
        await self.services.outbox.change(key, lambda sent: sent.without(bool))  # any farewell
        self._seater.request(member.guild.id)
        await self._show(click, games, tables)
        if tables:
            await click.announce_company(Pace.DAY)

    async def _show(self, click: Click, games: int, tables: int) -> None:
        titles = [presenter.title for presenter in self.services.presenters.values()]
        await click.answer(screens.choices_screen(titles, games, tables, click.say))

    async def _farewell(self, regular_id: int) -> Subject:
        if (regular := await self.store.get(regular_id)) is None:
            raise UnknownControl
        return _Farewell(self.services, regular)

    async def _reconsider(self, user_id: int) -> None:
        for guild_id in await self.store.of_person(user_id):
            self._seater.request(guild_id)

    async def _export(self, user_id: int) -> dict[str, Any]:
        regulars = (await self.store.of_person(user_id)).values()
        ids = ("guild_id", "user_id", "channel_id")  # which are too long for JSON's numbers
        facts = [asdict(r) | {name: str(getattr(r, name)) for name in ids} for r in regulars]
        return {"keep_me_playing": facts}

    async def _forget(self, user_id: int, pseudonym: int) -> None:
        servers = await self.store.of_person(user_id)
        await self.store.delete(user_id)
        for guild_id in servers:  # where they may be about to be seated
            await self._seater.jobs.finished(guild_id)

    async def _people(self) -> set[int]:
        return {regular.user_id for regular in await self.store.everyone()}

    async def _restored(self, witness: Witness | None) -> None:
        if witness and witness.sound:
            await self.services.store.copy_from(witness.store, TABLE)


class _Farewell(Subject):
    """The word that it has ended by itself. It has no post, and so gets one try."""

    patience = 0

    def __init__(self, services: Services, regular: Regular) -> None:
        self._languages, self._regular = services.languages, regular
        self.key, self.guild_id = Key(KIND, regular.id), regular.guild_id
        self.channel_id = regular.channel_id

    async def ping(self, notices: Sequence[Notice], *, direct: bool) -> Post:
        person, missed = self._regular.user_id, self._regular.missed
        if direct:
            return Post(screens.farewell(await self._languages.of_person(person), missed))
        words = screens.farewell(await self._languages.of_server(self._regular.guild_id), missed)
        return Post(f"{mentions([person])} {words}", mentions=[person])
