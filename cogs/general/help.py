"""`/help`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.languages import language_of
from bot.interactions.click import presenters_for, show
from bot.interactions.router import RoutingBot
from bot.screens.help import help_screen


class Help(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services

    @app_commands.command(name="help", description="See the games, and how to play them here")
    async def help(self, interaction: discord.Interaction) -> None:
        presenters = list(presenters_for(self._services, interaction).values())
        screen = await self._services.renderer.draw(
            help_screen, presenters, language_of(interaction)
        )
        await show(self._services, interaction, screen)
