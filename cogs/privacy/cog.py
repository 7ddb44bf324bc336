"""`/privacy`, and deleting the data of servers that have removed the bot."""

import asyncio
import gzip
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.languages import language_of
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import Button, Buttons, Download, Screen, Tone
from bot.messages.language import Language
from bot.screens.dialogs import json_file, yes_or_no
from bot.services import now
from cogs.privacy.export import export
from cogs.privacy.service import SERVER_GRACE_SECONDS, Eraser
from engines.phrases import Phrase

EXPORT = Verb("export", no_payload)
ASK_FORGET = Verb("forget?", no_payload)
FORGET = Verb("forget", no_payload)

_LARGEST_UPLOAD = 10 * 2**20
_ARE_YOU_SURE = Phrase(
    "**Delete all your data?** This cannot be undone.\n"
    "You resign your running games, your finished games become anonymous, and your ratings and "
    "settings go. Messages already posted for finished games stay in Discord. Kamon keeps a "
    "scrambled form of your id, so that bans and limits stand and no backup brings your data back."
)
_WHAT_IS_STORED = Phrase(
    "### What Kamon stores about you\n"
    "- Your Discord id, and your display name at each table that you sit at or are invited to.\n"
    "- Those tables: their server and channel, invitations, moves, plans, results and reviews.\n"
    "- The tournaments that you organise or join, your points in them, and Keep me playing.\n"
    "- Your daily deals: each result, with its day and server.\n"
    "- For a day, who has invited whom.\n"
    "- Your ratings on each server, your language and `/settings`, and the days that you were "
    "`/away`.\n\n"
    "Kamon never reads what you write in chat. "
    "A server's data is deleted 30 days after the bot is removed from it."
)


class Privacy(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        self.eraser = Eraser(self.services)
        self.services.hooks.due.append(self.eraser.delete_expired)
        self.services.hooks.rewound.append(self.eraser.delete_again)

    @app_commands.command(description="See, download or delete what Kamon stores about you")
    async def privacy(self, interaction: discord.Interaction) -> None:
        say = language_of(interaction)
        buttons = [
            Button(say("Send me my data"), EXPORT(), Tone.MAIN),
            Button(say("Delete my data"), ASK_FORGET(), Tone.GRAVE),
        ]
        await replies.privately(interaction, Screen([say(_WHAT_IS_STORED), Buttons(buttons)]))

    @handles(EXPORT)
    async def send_data(self, click: Click) -> None:
        await replies.quietly(click.interaction)  # a long history takes a while
        data = await export(self.services, click.user_id)
        await click.answer(await asyncio.to_thread(_personal_data, data, click.say))

    @handles(ASK_FORGET)
    async def ask_to_forget(self, click: Click) -> None:
        say = click.say
        buttons = yes_or_no(say("Yes, delete it"), FORGET(), say("Keep it"))
        await click.answer(Screen([say(_ARE_YOU_SURE), buttons]))

    @handles(FORGET)
    async def forget(self, click: Click) -> None:
        click.require_time_to_read()
        await replies.quietly(click.interaction)
        await self.eraser.forget(click.user_id)
        await click.tell(Phrase("Your data has been deleted."))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on the servers that removed or invited the bot while it was down."""
        # Unavailable servers are listed too.
        store, present = self.eraser.store, {guild.id for guild in self.bot.guilds}
        await store.unschedule(present)
        await store.schedule(await store.servers() - present, now() + SERVER_GRACE_SECONDS)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.eraser.store.schedule([guild.id], now() + SERVER_GRACE_SECONDS)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            await self.eraser.store.unschedule([guild.id])


def _personal_data(data: Mapping[str, Any], say: Language) -> Screen:
    file = json_file("kamon-my-data.json", data)
    if len(file.content) > _LARGEST_UPLOAD:
        file = Download(f"{file.name}.gz", gzip.compress(file.content))
    return Screen(
        [say("Here is your data. A game's deals and moves are in it once it has finished."), file]
    )
