"""Telling Discord about the slash commands, but only when they change: syncing is rate-limited."""

import json
import logging
from hashlib import sha256

from discord.ext import commands

from bot.delivery.api_monitor import CALL_FAILURES
from bot.runtime.jobs import Jobs, TryLater
from data.store import Store

log = logging.getLogger(__name__)


class CommandSync:
    """Syncs at the start, and keeps trying if Discord refuses."""

    def __init__(self, bot: commands.Bot, store: Store) -> None:
        self._bot = bot
        self._store = store
        self.refusal: str | None = None  # of the last try
        self.jobs = Jobs("Syncing the slash commands", self._try)

    async def start(self) -> None:
        self.jobs.request(0)
        await self.jobs.finished(0)

    async def _try(self, _: int) -> None:
        try:
            await self._sync_if_changed()
        except CALL_FAILURES as error:
            self.refusal = str(error) or "no answer in time"
            raise TryLater(self.refusal) from error
        self.refusal = None

    async def _sync_if_changed(self) -> None:
        tree, fact = self._bot.tree, f"commands of {self._bot.application_id}"
        local, translator = tree.get_commands(), tree.translator
        assert translator is not None
        translated = [await command.get_translated_payload(tree, translator) for command in local]
        digest = sha256(json.dumps(translated, sort_keys=True).encode()).hexdigest()
        if await self._store.fact(fact) == digest:
            # Another program that has used this token may have replaced them.
            remote = await tree.fetch_commands()
            if {command.name for command in remote} == {command.name for command in local}:
                return
        await tree.sync()
        await self._store.set_fact(fact, digest)
        log.info("Synced %d slash commands", len(local))
