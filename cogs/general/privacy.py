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
from bot.interactions.router import RoutingBot
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import Button, Buttons, Download, Screen, Tone
from bot.messages.language import Language
from bot.screens.dialogs import DISMISS, json_file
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
    "- The tournaments that you organise or join, and your points in them.\n"
    "- For a day, who has invited whom.\n"
    "- Your ratings on each server, your language and `/settings`, and the days that you were "
    "`/away`.\n\n"
    "Kamon never reads what you write in chat. "
    "A server's data is deleted 30 days after the bot is removed from it."
)


class Privacy(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._bot = bot
        self._privacy = bot.services.privacy
        bot.routes.add(EXPORT, self.export)
        bot.routes.add(ASK_FORGET, self.ask_to_forget)
        bot.routes.add(FORGET, self.forget)

    @app_commands.command(description="See, download or delete what Kamon stores about you")
    async def privacy(self, interaction: discord.Interaction) -> None:
        say = language_of(interaction)
        buttons = [
            Button(say("Send me my data"), EXPORT(), Tone.MAIN),
            Button(say("Delete my data"), ASK_FORGET(), Tone.GRAVE),
        ]
        await replies.privately(interaction, Screen([say(_WHAT_IS_STORED), Buttons(buttons)]))

    async def export(self, click: Click) -> None:
        await replies.quietly(click.interaction)  # a long history takes a while
        data = await self._privacy.export(click.user_id)
        await click.answer(await asyncio.to_thread(_personal_data, data, click.say))

    async def ask_to_forget(self, click: Click) -> None:
        say = click.say
        buttons = [
            Button(say("Yes, delete it"), FORGET(), Tone.GRAVE),
            Button(say("Keep it"), DISMISS()),
        ]
        await click.answer(Screen([say(_ARE_YOU_SURE), Buttons(buttons)]))

    async def forget(self, click: Click) -> None:
        await replies.quietly(click.interaction)
        for table_id in await self._privacy.forget(click.user_id):
            await click.services.open_hands.remove(table_id, click.user_id)
        await click.tell(Phrase("Your data has been deleted."))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The bot may have been removed or invited back while it was down."""
        # Unavailable servers are listed too.
        await self._privacy.servers_are({guild.id for guild in self._bot.guilds})

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._privacy.servers_left([guild.id])

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if self._bot.is_ready():
            await self._privacy.servers_joined([guild.id])


def _personal_data(data: Mapping[str, Any], say: Language) -> Screen:
    file = json_file("kamon-my-data.json", data)
    if len(file.content) > _LARGEST_UPLOAD:
        file = Download(f"{file.name}.gz", gzip.compress(file.content))
    return Screen(
        [say("Here is your data. A game's deals and moves are in it once it has finished."), file]
    )
