"""The commands that every game has."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.delivery import renderer, replies
from bot.errors import Refusal
from bot.gamekit.presenter import Presenter
from bot.interactions import failures, opening
from bot.screens.learning import lesson_screen
from bot.screens.rules import rules_screen
from bot.screens.timing import pace_label
from bot.services import KamonBot
from bot.tables import lobby
from bot.tables.table import Table
from data.records import Pace
from engines.thinking import Level


def add_game(bot: KamonBot, presenter: Presenter[Any]) -> None:
    """Offer `/NAME start`, `/NAME rules` and `/NAME learn`."""
    game, title = presenter.game, presenter.title
    bot.services.presenters[game.id] = presenter
    group = app_commands.Group(name=game.id, description=f"Play {title}")
    most_computers = game.player_counts[-1] - 1

    @group.command(description=f"Open a table of {title} in this channel")
    @app_commands.describe(
        computers="How many computer players to seat at once",
        level="How well the computers play",
        pace="How long a turn may take",
        thread="Play in a thread of its own",
        invite="Someone to invite",
        **{f"invite_{n}": "Someone else to invite" for n in range(2, 6)},
    )
    @app_commands.choices(
        level=[app_commands.Choice(name=v.capitalize(), value=str(v)) for v in lobby.LEVELS]
    )
    @app_commands.choices(
        pace=[app_commands.Choice(name=pace_label(p), value=str(p)) for p in Pace]
    )
    async def start(
        interaction: discord.Interaction,
        computers: app_commands.Range[int, 0, most_computers] = 0,
        level: str = Level.NORMAL.value,
        pace: str = Pace.DAY.value,
        thread: bool = False,
        invite: discord.User | None = None,
        invite_2: discord.User | None = None,
        invite_3: discord.User | None = None,
        invite_4: discord.User | None = None,
        invite_5: discord.User | None = None,
    ) -> None:
        guests = list(filter(None, (invite, invite_2, invite_3, invite_4, invite_5)))

        def prepare(table: Table) -> Table:
            return lobby.opened(
                replace(table, pace=Pace(pace)), computers, level, (guest.id for guest in guests)
            )

        async with failures.explained(interaction):
            if any(guest.bot for guest in guests):
                raise Refusal("Bots cannot be invited. Use `computers` to play against Kamon.")
            open_lobby = opening.open_lobby_in_thread if thread else opening.open_lobby
            await open_lobby(bot.services, interaction, presenter, prepare)

    @group.command(description=f"Read the rules of {title}")
    async def rules(interaction: discord.Interaction) -> None:
        await replies.privately(interaction, await renderer.draw(rules_screen, presenter))

    @group.command(description=f"Learn {title} by playing a few guided turns")
    async def learn(interaction: discord.Interaction) -> None:
        await replies.privately(interaction, await renderer.draw(lesson_screen, presenter, 0))

    bot.tree.add_command(group)
