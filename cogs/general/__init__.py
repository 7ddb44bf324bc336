"""The commands that belong to no one game."""

from bot.interactions.router import RoutingBot
from cogs.general.away import Away
from cogs.general.games import Games
from cogs.general.help import Help
from cogs.general.history import History
from cogs.general.open_tables import OpenTables
from cogs.general.privacy import Privacy
from cogs.general.review import Reviewing
from cogs.general.server_setup import ServerSetup
from cogs.general.settings import PersonalSettings
from cogs.general.standings import Standings
from cogs.general.tournament import TournamentCommands

_COGS = (
    Help,
    Games,
    OpenTables,
    History,
    Reviewing,
    Standings,
    TournamentCommands,
    PersonalSettings,
    Away,
    ServerSetup,
    Privacy,
)


async def setup(bot: RoutingBot) -> None:
    for cog in _COGS:
        await bot.add_cog(cog(bot))
