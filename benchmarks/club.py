"""A month of a club in which nobody organises anything: the real bot, under SimCord.

Twelve people keep the hours of `friends.py`, and wait for their turns. Four are regulars, who like
two to four games and want one to three tables. The others open lobbies and join them on a whim.
Half of the time, a host who could press Start does not.
"""

import asyncio
from collections import defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.friends import answer_to_a_ping, next_look, waking
from bot.errors import Refusal
from bot.runtime import tables as table_service
from bot.tables import lobby, presence, turns
from bot.tables.hours import DAY, HOUR, MINUTE
from bot.tables.table import Table
from data.records import Ending, Pace, Status
from engines.catalog import GAMES
from tests.support.club import InlineRenderer, open_club
from tests.support.screens import without_drawing
from tests.support.shortcuts import inline_sqlite, no_upkeep, prompt_settling

PEOPLE, REGULARS, CLUBS = 12, 4, 6
# The chances at each look. With five looks a day, a person opens a lobby about once a week.
_OPENS, _JOINS, _STARTS = 0.03, 0.05, 0.5
_REMATCHES, _ACCEPTS = 0.15, 0.3
_STEP = 5 * MINUTE  # a ping is noticed up to this much late


class Month(NamedTuple):
    waits: list[float]  # waking hours from a regular's having too few games until the next deal
    games: int
    expired_alone: int
    expired_with_company: int
    started_by_themselves: int  # when their time was up


async def month(seed: int, days: int = 30) -> Month:
    rng = Random(seed)
    with (
        TemporaryDirectory() as folder,
        without_drawing(),
        inline_sqlite(),
        no_upkeep(),
        prompt_settling(),
        patch.object(table_service, "new_seed", partial(Random(seed).randbytes, 32)),
    ):
        async with open_club(Path(folder, "club.sqlite3"), InlineRenderer) as club:
            return await _Club(club, rng).live(days)


class _Club:
    def __init__(self, club: Any, rng: Random) -> None:
        self.club, self.rng, self.calls_read = club, rng, 0
        for number in range(len(club.members), PEOPLE):
            club.member(f"Member {number}")
        self.wanted = {person: rng.randint(1, 3) for person in list(club.members)[:REGULARS]}
        self.tables, self.dealt_at = dict[int, Table](), dict[int, float]()
        self.results_seen = set[tuple[int, int]]()
        self.waiting, self.waits = defaultdict[int, deque[float]](deque), list[float]()
        self.answers = dict.fromkeys(club.members, inf)
        club.services.hooks.changed.append(self._observe)

    @property
    def now(self) -> float:
        return float(self.club.env.now().timestamp())

    async def live(self, days: int) -> Month:
        club, rng = self.club, self.rng
        for member in club.members.values():
            await club.slash(member, "settings", quiet_hours="23-7")
        await club.wait(hours=9)
        looks, end = {p: next_look(self.now, rng) for p in club.members}, self.now + days * DAY
        while self.now < end:
            at, person = min((min(looks[p], self.answers[p]), p) for p in club.members)
            await club.wait(seconds=max(0, min(at - self.now, _STEP)))
            if at <= self.now + 1:
                idle, self.answers[person] = looks[person] == at, inf
                looks[person] = next_look(self.now, rng) if idle else looks[person]
                await self._visit(club.members[person], idle=idle)
            self._read_pings()
        # A wait that has not ended counts with its length so far.
        self.waits += (self._since(at) for each in self.waiting.values() for at in each)
        expired = [t for t in self.tables.values() if t.ending is Ending.EXPIRED and not t.state]
        return Month(
            self.waits,
            sum(table.status is Status.FINISHED for table in self.tables.values()),
            sum(len(table.people) == 1 for table in expired),
            sum(len(table.people) > 1 for table in expired),
            sum(at - self.tables[n].opened_at >= DAY - 1 for n, at in self.dealt_at.items()),
        )

    def _since(self, at: float) -> float:
        return (waking(self.now) - waking(at)) / HOUR

    def _observe(self, table: Table) -> None:
        self.tables[table.id] = table
        if table.state:
            self.dealt_at.setdefault(table.id, self.now)
        for person in self.waiting:
            self._count_waits(person)

    def _count_waits(self, person: int) -> None:
        running = [t for t in self.tables.values() if t.status is Status.PLAYING]
        short = self.wanted[person] - sum(person in table.people_in_play for table in running)
        waiting = self.waiting[person]
        while len(waiting) > max(0, short):
            self.waits.append(self._since(waiting.popleft()))
        waiting.extend([self.now] * (short - len(waiting)))

    def _read_pings(self) -> None:
        calls = self.club.env.http_requests
        for call in calls[self.calls_read :]:
            if call.method == "POST" and call.path.endswith("/messages"):
                for person in map(int, call.json["allowed_mentions"].get("users", ())):
                    if self.answers[person] == inf:
                        self.answers[person] = answer_to_a_ping(self.now, self.rng)
        self.calls_read = len(calls)

    async def _visit(self, member: Any, *, idle: bool) -> None:
        club, rng = self.club, self.rng
        if member.id in self.wanted and member.id not in self.waiting:
            await self._become_a_regular(member)
        for table in map(self.tables.__getitem__, list(self.tables)):
            if table.status is Status.PLAYING and member.id in table.people:
                await self._play(member, table)
            elif label := self._whim(member, table, idle=idle):
                await club.press(member, await club.post_of(table), label)
        if idle and member.id not in self.wanted and rng.random() < _OPENS:
            pace = Pace.SLOW if rng.random() < 0.1 else Pace.DAY
            await club.slash(member, f"{rng.choice(list(GAMES))} start", pace=pace.value)
        elif idle:
            await club.slash(member, "games")
        club.dismiss_hands()

    def _whim(self, member: Any, table: Table, *, idle: bool) -> str | None:
        """Return the button of a table's post that the person presses now, if any."""
        person, chance = member.id, self.rng.random
        if table.status is Status.FINISHED and person in table.people:
            fresh = (table.id, person) not in self.results_seen
            self.results_seen.add((table.id, person))
            asks = fresh and person not in self.wanted and chance() < _REMATCHES
            return "Rematch" if asks else None
        if table.status is not Status.LOBBY:
            return None
        if person in lobby.expected_guests(table):
            return "Join" if chance() < _ACCEPTS else None
        if person == table.people[0] and not lobby.is_automatic(table, person):
            return "Start" if lobby.can_start(table) and chance() < _STARTS else None
        looking = idle and person not in (*self.wanted, *table.people) and lobby.open_seats(table)
        return "Join" if looking and chance() < _JOINS else None

    async def _become_a_regular(self, member: Any) -> None:
        club, titles = self.club, [each.title for each in self.club.services.presenters.values()]
        screen = await club.press(member, await club.slash(member, "tables"), "Keep me playing")
        for title in self.rng.sample(titles, self.rng.randint(0, 2)):
            screen = await club.press(member, screen, f"✓ {title}")
        self._count_waits(member.id)
        await club.press(member, screen, str(self.wanted[member.id]))

    async def _play(self, member: Any, table: Table) -> None:
        tables = self.club.services.tables
        with self.club.env._bot_scope(), suppress(Refusal):
            table = await tables.change(table.id, lambda t: presence.come_back(t, member.id))
            while table.awaited == member.id:
                move = table.game.computer_move(table.view(table.to_move), self.rng)
                played: Any = {"moves_seen": len(table.moves), "notations": [str(move)]}
                table = await tables.change(
                    table.id, partial(turns.play, user_id=member.id, **played)
                )
        await self.club.env.settle()


def _month(seed: int) -> Month:
    return asyncio.run(month(seed))


def main() -> None:
    print("A regular's wait for a deal, in waking hours (target: a median of 1 at most)")
    with ProcessPoolExecutor() as pool:
        months = list(pool.map(_month, range(CLUBS)))
    waits = [wait for each in months for wait in each.waits]
    whole = Month(waits, *map(sum, zip(*(each[1:] for each in months), strict=True)))
    for name, each in (*enumerate(months), ("all", whole)):
        print(
            f"  club {name:>3}: median {median(each.waits):.2f}, "
            f"nine in ten within {quantiles(each.waits, n=10)[-1]:.1f} "
            f"({len(each.waits)} waits); {each.games} games; "
            f"lobbies started when time was up: {each.started_by_themselves}, "
            f"expired alone: {each.expired_alone}, with company: {each.expired_with_company}"
        )


if __name__ == "__main__":
    main()
