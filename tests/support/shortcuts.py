"""Work that tests are spared, where it is not what they are about."""

import asyncio
import math
import pickle
from functools import cache
from itertools import count
from unittest.mock import patch

import simcord
from filelock import FileLock
from simcord.preview import _media

from bot.runtime.jobs import Jobs
from bot.runtime.upkeep import Upkeep
from cogs.daily import deals
from cogs.tournament import seating
from data import database
from engines.thinking import Level


class _Inline(database._Batching):
    """Real SQLite, on the event loop's thread. Other tasks still get a turn at every trip."""

    def __await__(self):
        self._connection = self._connector()
        return asyncio.sleep(0, self).__await__()

    async def _execute(self, function, *arguments, **named):
        if self._connection is None:
            raise ValueError("Connection closed")
        if arguments[:1] == ("PRAGMA synchronous = FULL",):
            arguments = "PRAGMA synchronous = OFF", *arguments[1:]
        try:
            return function(*arguments, **named)
        finally:
            await asyncio.sleep(0)

    def stop(self):
        """There is no thread to stop."""


def inline_sqlite():
    return patch.object(database, "_Batching", _Inline)


def no_upkeep():
    """The database is neither checked nor backed up, which takes threads and flushes."""
    return patch.object(Upkeep, "when_due", lambda *_: asyncio.sleep(0, math.inf))


def hasty_seating():
    """A league's seating is sound after any number of tries. More only mix its people better."""
    return patch.object(seating, "_TRIES", 1000)


def prompt_settling():
    """SimCord looks only every 50 ms whether the bot has come to rest, which is most of a click."""
    return patch.object(simcord.Env, "_validate_idle", lambda *_: 0.002)


def virtual_delays(env):
    """SimCord would sit out a job's short delay in real time. Now only `club.wait` ends it."""
    waiting = set()

    def request_in(jobs, seconds, key):
        async def later():
            await env.external_wait(asyncio.sleep(seconds), reason="a job's delay")
            jobs.request(key)

        waiting.add(task := asyncio.create_task(later()))
        return task

    return patch.object(Jobs, "request_in", request_in)


def inline_decoding():
    """The demo's page would start a process to check each picture, and encode it again."""

    async def decode(_worker, _key, picture, at):
        with patch.object(_media, "_png", lambda *_: picture):
            return _media._process_media(picture, at)

    return patch.object(_media.MediaWorker, "_decode", decode)


def made_once(path, make):
    """What `make` returns, from whichever of the suite's processes asks for this path first."""
    with FileLock(f"{path}.lock"):
        if not path.exists():
            path.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())


@cache
def hasty_par(day, secret="a secret"):
    """The normal computer stands in for the hard one, which would take seconds for each test."""
    deals_of_day = (deals.candidate(secret, day, number) for number in count())
    hasty = (deal.with_seat(0, level=Level.NORMAL) for deal in deals_of_day)
    return next(filter(None, map(deals.par_if_worth_playing, hasty)))
