"""The commands that every game has."""

from typing import Any

import discord
from discord import app_commands

from bot.ui import failures, opening, replies
from bot.ui.house import HouseBot
from bot.ui.presenter import Presenter
from bot.ui.screens.rules import rules_screen


def add_game(bot: HouseBot, presenter: Presenter[Any]) -> None:
    """Offer `/NAME start` and `/NAME rules`."""
    game, title = presenter.game, presenter.title
    bot.house.presenters[game.id] = presenter
    group = app_commands.Group(name=game.id, description=f"Play {title}")
    most_computers = game.player_counts[-1] - 1

    @group.command(description=f"Open a table of {title} in this channel")
    @app_commands.describe(computers="How many computer players to seat at once")
    async def start(
        interaction: discord.Interaction, computers: app_commands.Range[int, 0, most_computers] = 0
    ) -> None:
        async with failures.explained(interaction):
            await opening.open_lobby(bot.house, interaction, presenter, computers)

    @group.command(description=f"Read the rules of {title}")
    async def rules(interaction: discord.Interaction) -> None:
        await replies.privately(interaction, rules_screen(presenter))

    bot.tree.add_command(group)
