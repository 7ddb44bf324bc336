"""The commands that belong to no one game."""

from bot.ui.house import HouseBot
from cogs.general.help import Help


async def setup(bot: HouseBot) -> None:
    await bot.add_cog(Help(bot.house))
