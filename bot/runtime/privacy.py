"""Handing a person their data, and deleting theirs or a departed server's."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from math import inf
from typing import Any

from bot.errors import Refusal
from bot.runtime.preferences import PreferenceCache
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.tables import SetAside, Tables
from bot.runtime.tournaments import Tournaments
from bot.tables import anonymising, history, vacations
from bot.tables.hours import DAY
from bot.tables.table import Table
from bot.tournaments import steps
from data.allowances import Allowance
from data.records import Preferences, Status
from data.store import Store
from data.tournament_records import Tournament

SERVER_GRACE_SECONDS = 30 * DAY


class Privacy:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        tables: Tables,
        tournaments: Tournaments,
        preferences: PreferenceCache,
        pseudonyms: Pseudonyms,
    ) -> None:
        self._store = store
        self._pseudonyms = pseudonyms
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
        pseudonym = self._pseudonyms.of(user_id)
        who: dict[str, Any] = {"user_id": user_id, "pseudonym": pseudonym}
        await self._erasure.log_deletion(pseudonym, self._now())
        for tournament in await self._tournaments.naming(user_id):  # first, so that none seats them
            save = self._tournaments.change if tournament.is_open else self._tournaments.note
            await save(tournament.id, partial(steps.anonymous, **who))
        table_ids = await self._erasure.tables_naming(user_id)
        for table_id in table_ids:
            try:
                await self._tables.change(table_id, partial(anonymising.left_for_good, **who))
                # An old game's message is left alone: editing one that is gone would post it again.
                await self._tables.note(table_id, partial(anonymising.anonymous, **who))
            except SetAside:
                await self._store.delete(table_id)
        await self._keep_limits(user_id, pseudonym)
        await self._preferences.change(user_id, **asdict(Preferences()))
        await self._erasure.delete_ratings(user_id)
        await self._reviews.delete_all_of(user_id)
        await self._erasure.flush()
        return table_ids

    async def _keep_limits(self, user_id: int, pseudonym: int) -> None:
        now, keep = self._now(), partial(self._store.allowances.keep, pseudonym)
        away = vacations.taken_by(await self._preferences.of(user_id), now)
        await keep(Allowance.VACATION, away, vacations.YEAR)
        reviews = await self._reviews.times_since(user_id, now - DAY)
        await keep(Allowance.REVIEW, ((at, at) for at in reviews), DAY)
        await self._invitations.rename(user_id, pseudonym)

    async def forget_server(self, guild_id: int) -> None:
        await self._erasure.log_deletion(self._pseudonyms.of(guild_id), self._now())
        await self._tables.delete_server(guild_id)

    async def servers_left(self, guild_ids: Iterable[int]) -> None:
        await self._erasure.schedule(guild_ids, self._now() + SERVER_GRACE_SECONDS)

    async def servers_joined(self, guild_ids: Iterable[int]) -> None:
        await self._erasure.reprieve(guild_ids)

    async def servers_are(self, present: set[int]) -> None:
        stored = await self._erasure.servers()
        await self.servers_joined(present)
        await self.servers_left(stored - present)

    async def delete_expired(self, now: float) -> float:
        """Delete departed servers and spent limits. Returns when the next server is due."""
        await self._invitations.delete_older_than(now - DAY)
        await self._store.allowances.delete_expired(now)
        while (departure := await self._erasure.next_departure()) and departure[1] <= now:
            await self.forget_server(departure[0])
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
    for leaver in table.leavers:
        if leaver.person == user_id:
            facts |= {"seat": leaver.seat + 1, "name": leaver.name, "left": leaver.leaving}
    for number, seat in enumerate(table.seats, 1):
        if seat.person == user_id:
            facts |= {"seat": number, "name": seat.name, "turns_missed_in_a_row": seat.missed}
            facts |= {"plan": seat.plan, "committed_move": seat.committed}
            facts |= {"events_seen": seat.events_seen}
    facts["played"] = user_id in table.pressed
    if outcome := table.outcome_of(user_id):
        facts |= {"place": outcome.place, "rating": outcome.rating, "rating_gain": outcome.gain}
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
