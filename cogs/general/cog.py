"""Adds the general commands to the bot."""

from bot.interactions.router import RoutingBot
from cogs.general.away import Away
from cogs.general.games import Games
from cogs.general.help import Help
from cogs.general.open_tables import OpenTables
from cogs.general.server_setup import ServerSetup
from cogs.general.settings import PersonalSettings


async def setup(bot: RoutingBot) -> None:
    for cog in (Help, Games, OpenTables, PersonalSettings, Away, ServerSetup):
        await bot.add_cog(cog(bot))
