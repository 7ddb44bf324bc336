"""Handing a person their data, and deleting theirs or a departed server's."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from math import inf
from typing import Any

from bot.errors import Refusal
from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import SetAside, Tables
from bot.runtime.tournaments import Tournaments
from bot.tables import history, lobby, notifications, presence
from bot.tables.hours import DAY
from bot.tables.table import Table
from bot.tournaments import steps
from data.records import Ping, Preferences, Reason, Status, Stint
from data.store import Store
from data.tournament_records import Tournament

SERVER_GRACE_SECONDS = 30 * DAY
ANONYMOUS = "Former player"


class Privacy:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        tables: Tables,
        tournaments: Tournaments,
        preferences: PreferenceCache,
    ) -> None:
        self._erasure = store.erasure
        self._ratings = store.ratings
        self._reviews = store.reviews
        self._invitations = store.invitations
        self._tournaments = tournaments
        self._now = now
        self._tables = tables
        self._preferences = preferences

    async def export(self, user_id: int) -> dict[str, Any]:
        listed = []
        for table_id in await self._erasure.tables_naming(user_id):
            with suppress(Refusal):
                listed.append(_exported(await self._tables.get(table_id), user_id))
                if review := await self._reviews.load(table_id, user_id):
                    listed[-1]["review"] = json.loads(review)
        ratings = [
            {"server_id": str(guild_id), "game": game_id, **asdict(rating), "user_id": str(user_id)}
            for (guild_id, game_id), rating in (await self._ratings.of_person(user_id)).items()
        ]
        return {
            "user_id": str(user_id),
            "settings": asdict(await self._preferences.of(user_id)),
            "ratings": ratings,
            "tables": listed,
            "tournaments": [_entry(t, user_id) for t in await self._tournaments.naming(user_id)],
            "unanswered_invitations": [
                {"sent_by_you": sent, "at": at}
                for sent, at in await self._invitations.times_naming(user_id)
            ],
        }

    async def forget(self, user_id: int) -> list[int]:
        """Returns the tables that named them. If it is interrupted, asking again finishes it."""
        for tournament in await self._tournaments.naming(user_id):  # first, so that none seats them
            step = partial(steps.anonymous, user_id=user_id, name=ANONYMOUS)
            save = self._tournaments.change if tournament.is_open else self._tournaments.note
            await save(tournament.id, step)
        table_ids = await self._erasure.tables_naming(user_id)
        for table_id in table_ids:
            try:
                await self._tables.change(table_id, partial(_left, user_id=user_id))
                await self._tables.note(table_id, partial(_anonymous, user_id=user_id))
            except SetAside:
                await self._erasure.delete_table(table_id)
        await self._preferences.change(user_id, **asdict(Preferences()))
        await self._erasure.delete_ratings(user_id)
        await self._reviews.delete_all_of(user_id)
        await self._invitations.delete_naming(user_id)
        await self._erasure.flush()
        return table_ids

    async def servers_left(self, guild_ids: Iterable[int]) -> None:
        await self._erasure.schedule(guild_ids, self._now() + SERVER_GRACE_SECONDS)

    async def servers_joined(self, guild_ids: Iterable[int]) -> None:
        await self._erasure.reprieve(guild_ids)

    async def servers_are(self, present: set[int]) -> None:
        stored = await self._erasure.servers()
        await self.servers_joined(present)
        await self.servers_left(stored - present)

    async def delete_departed_servers(self, now: float) -> float:
        """Returns when the next one is due. Invitations that no longer count go too."""
        await self._invitations.delete_older_than(now - DAY)
        while (departure := await self._erasure.next_departure()) and departure[1] <= now:
            await self._tables.delete_server(departure[0])
        return departure[1] if departure else inf


def _exported(table: Table, user_id: int) -> dict[str, Any]:
    """A game's seed and moves would give away hands, so they come only once it has finished."""
    facts: dict[str, Any] = {
        "game": table.game_id,
        "status": table.status,
        "opened_at": table.opened_at,
        "server_id": table.guild_id and str(table.guild_id),
        "channel_id": str(table.channel_id),
        "invited": user_id in table.invited,
        "removed": user_id in table.removed,
    }
    if name := dict(table.guest_names).get(user_id):
        facts["name"] = name
    for number, seat in enumerate(table.seats, 1):
        if user_id in seat.holders:
            facts |= {"seat": number, "resigned": seat.person != user_id}
            facts["opened_hand"] = user_id in table.looked
        for stint in seat.stints:
            if stint.user_id == user_id:
                facts["name"] = stint.name
        if user_id == seat.user_id:
            facts |= {"name": seat.name, "turns_missed_in_a_row": seat.missed, "plan": seat.plan}
            facts |= {"committed_move": seat.committed, "events_seen": seat.events_seen}
    for change in table.rating_changes or ():
        if change.user_id == user_id:
            facts |= {"rating_before": change.before, "rating_after": change.after}
    if table.status is Status.FINISHED and "seat" in facts:
        facts["record"] = history.record_of(table).as_json()
    return facts


def _entry(tournament: Tournament, user_id: int) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "tournament": tournament.name,
        "server_id": str(tournament.guild_id),
        "organiser": tournament.organiser == user_id,
        "removed": user_id in tournament.removed,
    }
    for number, entrant in enumerate(tournament.entrants):
        if entrant.user_id == user_id:
            facts |= {
                "name": entrant.name,
                "out": entrant.out,
                "champion": number in tournament.champions,
            }
            facts["points"] = [
                f.points[f.seats.index(number)]
                for f in tournament.fixtures
                if f.points and number in f.seats
            ]
    return facts


def _left(table: Table, user_id: int) -> Table:
    """Old games' messages are left alone: editing one that is gone would post it again."""
    if not table.is_open:
        return table
    return _anonymous(presence.withdraw(table, user_id), user_id)


def _anonymous(table: Table, user_id: int) -> Table:
    def others(people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(person for person in people if person != user_id)

    for number, seat in enumerate(table.seats):
        if user_id in seat.holders:
            stints = tuple(
                Stint(None, ANONYMOUS, stint.until) if stint.user_id == user_id else stint
                for stint in seat.stints
            )
            table = table.with_seat(number, former=others(seat.former), stints=stints, erased=True)
        if seat.user_id == user_id:
            table = table.with_seat(
                number,
                name=ANONYMOUS,
                user_id=None,
                missed=0,
                vacation_until=None,
                plan="",
                dropped="",
            )

    def not_theirs(pings: tuple[Ping, ...]) -> tuple[Ping, ...]:
        return tuple(ping for ping in pings if ping.person != user_id)

    table = notifications.withdrawn(table, [Ping(user_id, reason) for reason in Reason])
    changes, delivery = table.rating_changes, table.delivery
    table = replace(
        lobby.uninvited(table, user_id),
        removed=others(table.removed),
        looked=others(table.looked),
        attending=None if table.attending == user_id else table.attending,
        rating_changes=changes and tuple(change for change in changes if change.user_id != user_id),
    )
    return table.with_clock(impatient=others(table.clock.impatient)).with_delivery(
        mentioned=not_theirs(delivery.mentioned),
        owed=not_theirs(delivery.owed),
        held=not_theirs(delivery.held),
        unanswered=others(delivery.unanswered),
    )
