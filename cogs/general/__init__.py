"""The commands that belong to no one game."""

from bot.interactions.router import RoutingBot
from cogs.general.away import Away
from cogs.general.games import Games
from cogs.general.help import Help
from cogs.general.privacy import Privacy
from cogs.general.settings import PersonalSettings
from cogs.general.standings import Standings


async def setup(bot: RoutingBot) -> None:
    for cog in (Help, Games, PersonalSettings, Away, Standings, Privacy):
        await bot.add_cog(cog(bot))
