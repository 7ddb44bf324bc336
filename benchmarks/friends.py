"""A group of friends playing one game through the real table service, on a simulated clock.

They are awake from 07:00 to 23:00, have set quiet hours to match, and start at 09:00. They answer a
ping after a log-normal delay, and look in at random besides. Both count waking time only. They move
as the normal computer does, and decide ahead with the game's planner.
"""

from dataclasses import dataclass, replace
from functools import partial
from math import inf, log
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.games import profile_of
from bot.delivery.calls import first_batch
from bot.gamekit import controls
from bot.messages.actions import Action
from bot.runtime.outbox import Outbox
from bot.runtime.tables import JointStep, Step, Tables, key_of
from bot.tables import lobby, notices, presence, turns
from bot.tables.clock import Conditions
from bot.tables.hours import DAY, HOUR, MINUTE
from bot.tables.table import Person, Table
from data.database import Database
from data.delivery import Delivery
from data.records import Preferences, Status
from data.store import Store
from engines.contract import Options
from tests.support.tables import all_told, next_waking, ready_to_go, table_service

_WAKING, _BEDTIME, START = 7 * HOUR, 23 * HOUR, 20_000 * DAY + 9 * HOUR
_WAKING_DAY = _BEDTIME - _WAKING
_MEDIAN_DELAY, _SIGMA = 30 * MINUTE, 1.2
_LOOKS_A_DAY = 5


@dataclass(frozen=True)
class Group:
    game_id: str
    people: int
    options: Options
    decide_ahead: bool = True
    answer_pings: bool = True


class Outcome(NamedTuple):
    hours: float
    waking_hours: float
    turns: int
    pings: int  # of the person who got most
    posts: int  # the lobby included


def waking(at: float) -> float:
    """The waking seconds since 1970."""
    days, time = divmod(at, DAY)
    return days * _WAKING_DAY + min(_WAKING_DAY, max(0, time - _WAKING))


def after_waking(at: float, seconds: float) -> float:
    days, time = divmod(waking(at) + seconds, _WAKING_DAY)
    return days * DAY + _WAKING + time


def next_look(now: float, rng: Random) -> float:
    return after_waking(now, rng.expovariate(_LOOKS_A_DAY / _WAKING_DAY))


def answer_to_a_ping(now: float, rng: Random) -> float:
    return after_waking(now, rng.lognormvariate(log(_MEDIAN_DELAY), _SIGMA))


async def play(group: Group, seed: int) -> Outcome:
    with TemporaryDirectory() as folder:
        database = await Database.open(Path(folder, "friends.sqlite3"))
        try:
            return await _Game(Store(database), group, Random(seed)).play()
        finally:
            await database.close()


class _Game:
    table: Table
    now: float

    def __init__(self, store: Store, group: Group, rng: Random) -> None:
        self.store, self.group, self.rng, self.now = store, group, rng, START
        self.outbox = Outbox(store)
        self.tables: Tables = table_service(store, lambda: self.now, self.outbox)
        self.people = range(1, group.people + 1)
        self.looks = {person: next_look(self.now, self.rng) for person in self.people}
        self.answers = dict.fromkeys(self.people, inf)
        self.pings, self.posts = dict.fromkeys(self.people, 0), 1

    async def play(self) -> Outcome:
        await self._start()
        await self._visit(self.people[0])
        while self.table.status is Status.PLAYING:
            at, person = min((min(self.looks[p], self.answers[p]), p) for p in self.people)
            self.now = min(at, next_waking(*await self._standing()) or inf)
            if self.now < at:
                await self._change(lambda table: table)
            else:
                await self._visit(person)
            await self._deliver()
        assert self.table.status is Status.FINISHED
        return Outcome(
            (self.now - START) / HOUR,
            (waking(self.now) - waking(START)) / HOUR,
            sum(move.ends_turn for move in self.table.moves),
            max(self.pings.values()),
            self.posts,
        )

    async def _start(self) -> None:
        host, *guests = (Person(person, f"Friend {person}") for person in self.people)
        quiet = Preferences(quiet_from=_BEDTIME // MINUTE, quiet_until=_WAKING // MINUTE)
        for person in self.people:
            await self.store.preferences.save(person, quiet)

        def prepare(table: Table) -> Table:
            for guest in guests:
                table = lobby.join(table, guest)
            options = {**table.options, **self.group.options}
            return replace(table, seed=self.rng.randbytes(32), options=options)

        self.table = await self.tables.open(self.group.game_id, host, 1, 1, prepare)
        await self._change(partial(lobby.start, user_id=host.id))
        await self._deliver()

    async def _change(self, step: Step) -> None:
        await self._change_both(lambda table, delivery: (step(table), delivery))

    async def _change_both(self, step: JointStep) -> None:
        self.table = await self.tables.change_both(self.table.id, step)
        while self.table.awaits_computer:
            moved = partial(turns.computer_moved, notation=self._move())
            self.table = await self.tables.change(self.table.id, moved)

    async def _standing(self) -> tuple[Table, Delivery, Conditions]:
        delivery = await self.outbox.get(key_of(self.table.id))
        return self.table, delivery, await self.tables.conditions(self.table)

    def _move(self) -> str:
        return str(self.table.game.computer_move(self.table.view(self.table.to_move), self.rng))

    async def _deliver(self) -> None:
        """As the dispatcher does, with one message for each batch."""
        while batch := first_batch(ready_to_go(*await self._standing())):
            self.posts += 1
            for person, *_ in batch:
                self.pings[person] += 1
                if self.group.answer_pings and self.answers[person] == inf:
                    self.answers[person] = answer_to_a_ping(self.now, self.rng)
            await self._change_both(partial(all_told, batch=batch, now=self.now))

    async def _visit(self, person: int) -> None:
        self.answers[person] = inf
        if self.looks[person] <= self.now:
            self.looks[person] = next_look(self.now, self.rng)
        await self._change_both(
            lambda t, sent: notices.clicked(presence.come_back(t, person), sent, person)
        )
        while self.table.awaited == person:
            await self._tap(person, controls.move(self._move()))
        if self.group.decide_ahead and self.table.status is Status.PLAYING:
            await self._decide_ahead(person)
        seen = partial(notices.hand_shown, person=person, now=self.now, asked=False, news=True)
        await self._change_both(lambda table, delivery: seen(table, delivery, table))

    async def _decide_ahead(self, person: int) -> None:
        """Replace the person's plan with a new one, if the game has a planner."""
        if (planner := profile_of(self.group.game_id).planner) is None:
            return
        seat = self.table.require_seat(person)
        await self._tap(person, controls.CANCEL_PLAN())
        for action in planner(lambda: self.table.view(seat), self.rng):
            await self._tap(person, action)

    async def _tap(self, person: int, action: Action) -> None:
        await self._change(lambda table: controls.applied(table, person, len(table.moves), action))
