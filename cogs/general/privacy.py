"""`/privacy`, and deleting the data of servers that have removed the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.messages.actions import Action, Verb
from bot.messages.blocks import Button, Buttons, Screen, Tone
from bot.runtime.privacy import SERVER_GRACE_SECONDS
from bot.services import KamonBot

_WHAT_IS_STORED = """\
### What Kamon stores about you
- Your Discord id, and your display name at each table that you sit at.
- Those tables: their server and channel, invitations, moves, plans and results.
- Your ratings on each server, and your `/settings`.

Kamon never reads what you write in chat. A server's data is deleted 30 days after the bot is \
removed from it."""


class Privacy(commands.Cog):
    def __init__(self, bot: KamonBot) -> None:
        self._bot = bot
        self._store = bot.services.tables.store.erasure

    @app_commands.command(description="See, download or delete what Kamon stores about you")
    async def privacy(self, interaction: discord.Interaction) -> None:
        buttons = [
            Button("Send me my data", Action(Verb.EXPORT), Tone.MAIN),
            Button("Delete my data", Action(Verb.ASK_FORGET), Tone.GRAVE),
        ]
        await replies.privately(interaction, Screen([_WHAT_IS_STORED, Buttons(buttons)]))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The bot may have been removed or invited back while it was down."""
        stored = await self._store.servers()
        present = {guild.id for guild in self._bot.guilds}  # unavailable servers are listed too
        await self._store.reprieve(present)
        await self._schedule(stored - present)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._schedule({guild.id})

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if self._bot.is_ready():
            await self._store.reprieve([guild.id])

    async def _schedule(self, guild_ids: set[int]) -> None:
        await self._store.schedule(
            guild_ids, self._bot.services.tables.now() + SERVER_GRACE_SECONDS
        )
