"""The general commands."""

from cogs.general.away import Away
from cogs.general.games import Games
from cogs.general.help import Help
from cogs.general.open_tables import OpenTables
from cogs.general.server_setup import ServerSetup
from cogs.general.settings import PersonalSettings

__all__ = ["Away", "Games", "Help", "OpenTables", "PersonalSettings", "ServerSetup"]
