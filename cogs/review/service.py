"""Working out reviews, one at a time, in a process that gives way to everything else."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

import msgspec

from bot.errors import Refusal
from bot.messages.markup import when
from bot.runtime.process import Worker, WorkerLost
from bot.runtime.tables import Tables
from bot.tables.hours import DAY
from bot.tables.table import Person, Table
from cogs.review import decisions
from data.limits import Allowance
from data.reviews import ReviewStore
from data.store import Store
from engines.chance import stream
from engines.contract import IllegalMove, MalformedMove
from engines.review import Finding, Review, Reviewer

log = logging.getLogger(__name__)

PER_DAY = 10  # new ones, for each person

_EFFORT = 1.0
_QUEUE = 20  # which is worked off while a waiting message can still be edited
_NICENESS = 19
_PATIENCE = 30  # on a busy machine it gets very little time


@dataclass
class Pending:
    table: Table
    ahead: int = 0  # of it, in the queue
    ended: bool = False  # it has been stored, unless it has failed
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Reviews:
    """Works out and stores reviews. One that a restart cuts short begins again when opened."""

    def __init__(self, store: Store, tables: Tables, now: Callable[[], float]) -> None:
        self._store = ReviewStore(store.database)
        self._allowances = store.allowances
        self._tables = tables
        self._now = now
        self._worker = Worker("reviewing", niceness=_NICENESS, patience=_PATIENCE)
        self._pending: dict[int, Pending] = {}  # by person, in order
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    async def stored(self, table_id: int, person: int) -> Review | None:
        document = await self._store.load(table_id, person)
        return None if document is None else msgspec.json.decode(document, type=Review)

    async def current(self, table: Table, person: int) -> Review | None:
        """Return the stored review, unless a part of it has to be worked out again."""
        review = await self.stored(table.id, person)
        return None if review and decisions.is_outdated(table, person, review) else review

    async def begin(self, table: Table, asker: Person, *, further: bool) -> Pending:
        """Start a first look, or go `further` with a stored one, unless that is under way."""
        person, since = asker.id, self._now() - DAY
        decisions.require_any(table, person)
        erased = await self._allowances.used(asker.pseudonym, Allowance.REVIEW)
        made = sorted(at for at, _ in erased if at > since)
        made += await self._store.times_since(person, since)
        made = [at for at in made if at < self._now() + DAY]  # any later one had a wrong date
        review = await self.stored(table.id, person)
        enough = review and (review.done or not further)
        if review and enough and not decisions.is_outdated(table, person, review):
            return Pending(table, ended=True)  # it has ended since its caller looked
        if pending := self._pending.get(person):
            if pending.table.id != table.id:
                raise Refusal(
                    "Your review of another game is being worked out. Ask again after it."
                )
            return pending
        if review is None and len(made) >= PER_DAY:
            raise Refusal(
                "You get {most} new reviews a day, and the next {when}. You can still open your"
                " earlier ones.",
                most=PER_DAY,
                when=when(made[-PER_DAY] + DAY),
            )
        if len(self._pending) >= _QUEUE:
            raise Refusal("Many reviews are being worked out just now. Ask again in a few minutes.")
        self._pending[person] = pending = Pending(table, ahead=len(self._pending))
        self._tasks.add(task := asyncio.create_task(self._run(person, review, pending)))
        task.add_done_callback(self._tasks.discard)
        return pending

    async def chance_of(self, table: Table, finding: Finding, notation: str) -> float:
        """Judge another move in a finding's decision, on the same scale."""
        if notation in finding.chances:
            return finding.chances[notation]
        with suppress(WorkerLost):
            return await self._worker.run(partial(_chance_of, table, finding, notation))
        raise Refusal("The computer could not judge that move just now. Try it again.")

    async def export(self, person: int) -> dict[str, Any]:
        documents = await self._store.all_of(person)
        return {"reviews": {str(table): json.loads(text) for table, text in documents.items()}}

    async def forget(self, person: int, pseudonym: int) -> None:
        made = await self._store.times_since(person, self._now() - DAY)
        await self._allowances.keep(pseudonym, Allowance.REVIEW, ((at, at) for at in made), DAY)
        await self._store.delete_all_of(person)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._worker.close()

    async def _run(self, person: int, review: Review | None, pending: Pending) -> None:
        table = pending.table
        try:
            async with self._turn:
                if review is None or decisions.is_outdated(table, person, review):
                    look = partial(_first_look, table, person, review, _EFFORT)
                    review = await self._worker.run(look)
                else:
                    while not review.done:
                        review = await self._worker.run(
                            partial(_advanced, table, person, review, _EFFORT)
                        )
            if (await self._tables.get(table.id)).own_moves(person):  # unless erased since
                document = msgspec.json.encode(review).decode()
                await self._store.save(table.id, person, self._now(), document)
        except Exception:
            log.exception("Table %d: a review failed", table.id)
        finally:
            del self._pending[person]
            pending.ended = True
            pending.changed.set()
            for ahead, other in enumerate(self._pending.values()):
                other.ahead = ahead
                other.changed.set()


def _dice(table: Table, purpose: str) -> Random:
    return Random(stream(table.seed, f"review {purpose}", 32))


def _first_look(table: Table, person: int, outdated: Review | None, effort: float) -> Review:
    findings = outdated.findings if outdated else ()
    known = [finding for finding in findings if not decisions.was_planned(table, finding.number)]
    made = decisions.of_person(table, person)
    return Reviewer(table.game, made, _dice(table, "first"), effort).first_look(known)


def _advanced(table: Table, person: int, review: Review, effort: float) -> Review:
    made, rng = decisions.of_person(table, person), _dice(table, str(review.to_check))
    return Reviewer(table.game, made, rng, effort).advanced(review)


def _chance_of(table: Table, finding: Finding, notation: str) -> float:
    game, then = table.game, decisions.table_before(table, finding.number)
    try:
        tried, best = game.parse_move(notation), game.parse_move(finding.better)
        chances = game.evaluate(then.view(then.to_move), _dice(table, notation), 1, tried, best)
    except (MalformedMove, IllegalMove):
        raise Refusal("That move was not possible there.") from None
    return min(1.0, max(0.0, finding.chances[finding.better] + chances[tried] - chances[best]))
