"""Keeps a server's regulars seated. All work follows from what is stored."""

from contextlib import suppress
from functools import partial
from heapq import merge

import discord
from cachetools import LRUCache

from bot.delivery.members import LookupFailed, is_in
from bot.errors import Refusal
from bot.interactions import opening
from bot.interactions.venue import bot_lacks, usable_channel
from bot.runtime.jobs import Jobs, TryLater
from bot.services import Services, now
from bot.tables import lobby
from bot.tables.hours import DAY, HOUR, after
from bot.tables.table import Person, Table
from bot.tables.vacations import vacation_until
from cogs.regulars import steps
from cogs.regulars.screens import SILENT_DAYS
from data.delivery import Key, Ping, Reason
from data.records import Pace, Status
from data.regulars import KIND, Regular, RegularStore, ending

_LOOK_AGAIN = HOUR  # for what is not announced, such as the end of a vacation
_REST = HOUR  # before Kamon opens another lobby for someone who has left one
_SERVERS_AT_ONCE, _REMEMBERED = 4, 1024


class Seater:
    def __init__(self, client: discord.Client, services: Services, store: RegularStore) -> None:
        self._client, self._services, self._store = client, services, store
        self.servers: set[int] = set()  # that may have regulars
        self._left_at = LRUCache[tuple[int, int], float](_REMEMBERED)  # by the person and lobby
        self.jobs = Jobs("Server {}: seating its regulars", self._seat_all, _SERVERS_AT_ONCE)

    def request(self, guild_id: int) -> None:
        self.servers.add(guild_id)
        self.jobs.request(guild_id)

    def table_changed(self, table: Table) -> None:
        """Look again after any change that can open a seat or free a player."""
        mid_round = table.status is Status.PLAYING and table.round_start < len(table.moves)
        if table.guild_id in self.servers and (table.leavers or not mid_round):
            for person in () if table.state else table.turned_down:
                self._left_at.setdefault((person, table.id), now())
            self.request(table.guild_id)

    async def _seat_all(self, guild_id: int) -> None:
        if not (regulars := await self._store.of_server(guild_id)):
            return
        self.jobs.request_again_in(_LOOK_AGAIN, guild_id)
        if not is_in(self._client, guild_id):
            return
        waiting = [regular for regular in regulars if await self._tidy(regular)]
        for regular in waiting:
            try:
                await self._seat(regular, waiting)
            except LookupFailed as failure:
                raise TryLater("Discord has not said what a member can see") from failure
            except Refusal:  # a limit has been reached
                continue

    async def _tidy(self, regular: Regular) -> bool:
        """Give up the seats that a regular no longer wants. Returns True if they may want one."""
        wanted, tables = await self._wanted(regular), await self._tables_of(regular)
        for table in steps.automatic_seats(tables, regular.user_id):
            if len(tables) > wanted or table.game_id not in regular.games or table.blocked:
                leave = partial(steps.unseated, user_id=regular.user_id)
                await self._services.tables.change(table.id, leave)
                tables.remove(table)
        return steps.with_company(tables, regular.user_id) < wanted

    async def _wanted(self, regular: Regular) -> int:
        """Count the tables that a regular is to have. Whoever is no longer there is told so."""
        preferences = await self._services.preferences.of(regular.user_id)
        excused = merge(preferences.vacations, self._services.uptime.outages(regular.guild_id))
        silent = after(regular.seen_at, SILENT_DAYS * DAY, excused) <= now()
        if regular.tables and (regular.missed or silent):
            word = opening.raising([Ping(regular.user_id, Reason.SILENT)])
            end = ending(regular.guild_id, regular.user_id)
            await self._services.outbox.change(Key(KIND, regular.id), word, end)
            return 0
        return 0 if vacation_until(preferences, now()) else regular.tables

    async def _tables_of(self, regular: Regular) -> list[Table]:
        tables = await self._services.tables.still_played_by(regular.user_id)
        return [table for table in tables if steps.counts(table, regular)]

    async def _seat(self, regular: Regular, waiting: list[Regular]) -> None:
        services, user_id, tables = self._services, regular.user_id, await self._tables_of(regular)
        if steps.with_company(tables, user_id) >= regular.tables:  # another has just joined them
            return
        await services.limits.require_room_for(user_id)
        person = Person(user_id, "", services.pseudonyms.of(user_id))
        places = await services.store.lobbies_in(regular.guild_id)
        lobbies = await services.tables.each(place.id for place in places)
        lobbies = [table for table in lobbies if steps.suits(table, regular, person)]
        gathering = any(map(lobby.lacking, steps.automatic_seats(tables, user_id)))
        may_open = len(tables) < regular.tables and not gathering
        if not (lobbies or may_open):
            return
        if (member := await services.members.fetch(regular.guild_id, user_id)) is None:
            await services.store.database.write([ending(regular.guild_id, user_id)])
            self.request(regular.guild_id)
            return
        person = person._replace(name=member.display_name)
        if seen := [table for table in lobbies if await self._can_see(member, table)]:
            step = partial(steps.seated, regular=regular, person=person)
            await services.tables.change(steps.soonest(seen, person).id, step)
        elif may_open:
            latest = await self._store.latest_tables(regular.guild_id)
            await self._open(regular, member, person, steps.game_to_open(regular, waiting, latest))

    async def _can_see(self, member: discord.Member, table: Table) -> bool:
        channel = member.guild.get_channel_or_thread(table.parent_id or table.channel_id)
        return channel is not None and await self._services.members.can_see(member, channel)

    async def _open(
        self, regular: Regular, member: discord.Member, host: Person, game_id: str
    ) -> None:
        services, presenter = self._services, self._services.presenters[game_id]
        await services.limits.require_room_in(regular.guild_id)
        server = await services.store.servers.of(regular.guild_id)
        channel = usable_channel(member, server, regular.channel_id)
        left = (at for (person, _), at in self._left_at.items() if person == host.id)
        if channel is None or any(abs(now() - at) < _REST for at in left):
            return
        thread = None
        with suppress(Refusal):  # it then opens in the channel
            if server.threads and not bot_lacks(channel, new_thread=True):
                thread = await opening.thread_for(services, channel, presenter.title, host)

        def prepare(table: Table) -> Table:
            request = opening.LobbyRequest(presenter, pace=Pace.DAY)
            return opening.with_defaults(table, server, thread, request).with_seat(
                0, automatic=True
            )

        await services.tables.open(game_id, host, regular.guild_id, channel.id, prepare)
