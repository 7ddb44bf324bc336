"""The parts of a running bot, wired together."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord

from bot.delivery import priorities
from bot.delivery.answers import PendingAnswers
from bot.delivery.api_monitor import ApiMonitor
from bot.delivery.channels import Channels
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.languages import Languages
from bot.delivery.members import Members
from bot.delivery.open_hands import OpenHands
from bot.delivery.rate_limit import RateLimiter
from bot.delivery.reading_time import ReadingTime
from bot.delivery.renderer import Renderer
from bot.delivery.table_subject import TableSubjects
from bot.delivery.threads import Threads
from bot.delivery.traffic import Traffic
from bot.hooks import Hooks
from bot.messages.markup import channel_link
from bot.runtime import restoring
from bot.runtime.autoplay import Autoplay, moves_at_once
from bot.runtime.computers import Computers
from bot.runtime.hints import Hints
from bot.runtime.limits import Invitations, Limits
from bot.runtime.outbox import Outbox
from bot.runtime.preferences import PreferenceCache
from bot.runtime.pseudonyms import Pseudonyms
from bot.runtime.tables import KIND, Tables, key_of
from bot.runtime.timer import Timer
from bot.runtime.upgrading import score_old_games
from bot.runtime.upkeep import Upkeep, expire_copies
from bot.runtime.uptime import Uptime
from bot.settings import Settings
from bot.tables.rewinding import Fate
from bot.tables.table import Table
from data.backups import KEY
from data.database import Database
from data.errors import StorageError
from data.maintenance import BACKUP_STAMP
from data.store import Store

log = logging.getLogger(__name__)


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Services:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        settings: Settings,
        renderer: Renderer,
        pseudonyms: Pseudonyms,
        traffic: Traffic,
    ) -> None:
        self.store = store = Store(database)
        self.renderer, self.pseudonyms = renderer, pseudonyms
        self.hooks = hooks = Hooks()
        self.preferences = preferences = PreferenceCache(store.preferences)
        self.languages = languages = Languages(client, preferences, store.servers, now)
        self.presenters = languages.presenters
        self.invitations = Invitations(store.invitations, preferences, pseudonyms, now)
        self.uptime = Uptime(store, now)
        self.outbox = outbox = Outbox(store)
        self.tables = tables = Tables(store, outbox, now, preferences, self.uptime, hooks.result)
        self.limits = Limits(store, tables, settings.tables_per_person, settings.tables_per_server)
        self.computers = Computers()
        self.hints = Hints(self.computers)
        self.autoplay = Autoplay(tables, self.computers, on_failure=self._publish)
        self.timer = Timer(store, now, self.uptime, tables, outbox, hooks.due)
        self.backups = settings.backup_folder
        self.upkeep = Upkeep(database, self.backups, pseudonyms, now)
        hooks.due.append(partial(expire_copies, store.copies, Path(settings.database)))
        hooks.due.append(self.upkeep.when_due)

        self._limiter = limiter = RateLimiter(traffic)
        self.monitor = monitor = ApiMonitor(client, limiter, self.uptime)
        self.answers = answers = PendingAnswers()
        self.channels = channels = Channels(client, limiter, monitor)
        self.threads = Threads(client, channels)
        self.members = Members(client, channels)
        self.reading_time = reading = ReadingTime(now)
        self.open_hands = hands = OpenHands(
            store, tables, outbox, languages, renderer, answers, monitor, reading, hooks, now
        )
        self.dispatcher = Dispatcher(
            outbox, channels, preferences, renderer, traffic, self.timer, now
        )
        subjects = TableSubjects(tables, answers, hands, languages, hooks, now)
        self.dispatcher.subjects[KIND] = subjects.load

    async def start(self) -> None:
        """Recover from the last run, and let changes of tables have their effects from now on."""
        if await self.store.fact(BACKUP_STAMP) is not None:  # it was copied into place by hand
            games = (await self.restore(None))[Fate.NOT_COMPARED]
            log.warning("This database is a backup. Running games that are not rated: %d", games)
            with suppress(StorageError):
                await asyncio.to_thread(self.upkeep.back_up)
        await self.uptime.load()
        await self.store.outbox.cast_doubt()
        self.outbox.request = self.dispatcher.request
        self.tables.after_commit = self._after_commit
        self.preferences.on_change.append(self.timer.reconsider)
        self.uptime.on_recovery += self.timer.wake, self.dispatcher.retry_now

    def _after_commit(self, table: Table) -> None:
        """Set going all that follows from a saved change: the timer, computers and messages."""
        self.timer.watch(table)
        if table.awaits_computer:
            self.autoplay.jobs.request(table.id)
        if not moves_at_once(table):
            self._publish(table)
        for hook in self.hooks.changed:
            hook(table)

    def _publish(self, table: Table) -> None:
        if not table.terms.private:
            self._limiter.hurry(key_of(table.id), priorities.PING)
            self.dispatcher.request(key_of(table.id))
        self.open_hands.jobs.request(table.id)

    async def link_to(self, table: Table) -> str:
        """Link to a table's post. Once that is replaced, the link still opens the channel."""
        post = await self.outbox.get(key_of(table.id))
        link = channel_link(table.guild_id, table.channel_id)
        return f"{link}/{post.message_id}" if post.channel_id == table.channel_id else link

    def clear_caches(self) -> None:
        """Call this after changing tables or deliveries behind their services' backs."""
        self.tables.clear_cache()
        self.outbox.clear_cache()

    async def restore(self, replaced: Store | None, *, sound: bool = False) -> Counter[Fate]:
        """Make this database, which is a backup, fit to run in place of that one."""
        store, later = self.store, None
        if replaced:
            await store.copies.save(await replaced.copies.expiries())
            later = replaced if await restoring.has_gone_on_from(replaced, store) else None
        if await restoring.is_final(store, self.backups):
            for delete_again in self.hooks.rewound:
                await delete_again(replaced)
            await restoring.finish(store, now(), with_gap=False)
            return Counter({Fate.UNCHANGED: len(await store.open_tables())})
        if later:
            if not await store.has_pseudonyms():
                self.pseudonyms.key = await later.fact(KEY) or self.pseudonyms.key
                await store.set_fact(KEY, self.pseudonyms.key)
            with suppress(StorageError):
                await score_old_games(later)
        await self.uptime.load()  # so that the time since the backup is charged to nobody
        witness = restoring.Witness(later, sound) if later else None
        fates, kept = await restoring.rewind(store, witness)
        for delete_again in self.hooks.rewound:
            await delete_again(replaced)
        if witness:
            await restoring.take_over(store, witness, kept, self.hooks.result)
            self.clear_caches()
        if later and sound:
            await store.copy_from(later, "preferences", "servers")
        for hook in self.hooks.restored:
            await hook(witness)
        await restoring.finish(store, now(), with_gap=not (later and sound))
        self.clear_caches()
        return fates

    async def close(self) -> None:
        await self.timer.stop()
        for stop in self.hooks.stopping:
            await stop()
        await self.autoplay.jobs.stop()
        await self.computers.close()
        await self.dispatcher.stop()
        await self.open_hands.jobs.stop()
        await self.monitor.stop()
        await self.upkeep.stop()
