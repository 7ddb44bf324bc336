"""Telling Discord about the slash commands, but only when they change: syncing is rate-limited."""

import json
import logging
from hashlib import sha256

import discord
from discord.ext import commands

from data.store import Store

log = logging.getLogger(__name__)


async def sync_if_changed(bot: commands.Bot, store: Store) -> None:
    local, translator = bot.tree.get_commands(), bot.tree.translator
    assert translator is not None
    translated = [await command.get_translated_payload(bot.tree, translator) for command in local]
    payload = json.dumps(translated, sort_keys=True)
    fact, digest = f"commands of {bot.application_id}", sha256(payload.encode()).hexdigest()
    try:
        if await store.fact(fact) == digest:
            # Another program that has used this token may have replaced them.
            remote = await bot.tree.fetch_commands()
            if {command.name for command in remote} == {command.name for command in local}:
                return
        await bot.tree.sync()
    except discord.HTTPException as error:
        log.warning("The slash commands could not be synced; the next start tries again: %s", error)
    else:
        await store.set_fact(fact, digest)
        log.info("Synced %d slash commands", len(local))
