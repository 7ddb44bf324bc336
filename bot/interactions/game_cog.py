"""The commands that every game has."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions import choices, failures, opening
from bot.interactions.click import show
from bot.interactions.router import RoutingBot
from bot.screens.learning import lesson_screen
from bot.screens.rules import rules_screen
from bot.tables import lobby
from bot.tables.table import Person, Table
from data.records import Pace
from engines.thinking import Level


class GameCog(commands.GroupCog):
    """`/GAME start`, `/GAME rules` and `/GAME learn`. A subclass names its group and presenter."""

    presenter: AnyPresenter

    def __init__(self, bot: RoutingBot) -> None:
        self._services, title = bot.services, self.presenter.title
        bot.services.add_game(self.presenter)
        assert self.app_command is not None
        self.app_command.description = f"Play {title}"
        self.app_command.add_command(_start_command(bot, self.presenter))
        self.rules.description = f"Read the rules of {title}"
        self.learn.description = f"Learn {title} by playing a few guided turns"

    @app_commands.command()
    async def rules(self, interaction: discord.Interaction) -> None:
        screen = await self._services.renderer.draw(rules_screen, self.presenter)
        await show(self._services, interaction, screen)

    @app_commands.command()
    async def learn(self, interaction: discord.Interaction) -> None:
        screen = await self._services.renderer.draw(lesson_screen, self.presenter, 0)
        await show(self._services, interaction, screen)


def _start_command(
    bot: RoutingBot, presenter: AnyPresenter
) -> app_commands.Command[Any, ..., None]:
    """Made for each game, since the range of its options depends on the game."""
    most_computers = presenter.player_counts[-1] - 1

    @app_commands.command(description=f"Open a table of {presenter.title} in this channel")
    @app_commands.describe(
        computers="How many computer players to seat at once",
        level="How well the computers play",
        pace="How long a turn may take",
        length="The full game, or a short one",
        thread="Play in a thread of its own",
        invitation_only="Let only those whom you invite take a seat",
        invite="Someone to invite. Their seat is reserved",
        **{f"invite_{n}": "Someone else to invite" for n in range(2, 6)},
    )
    @app_commands.choices(level=choices.named(*lobby.LEVELS))
    @app_commands.choices(pace=choices.PACES)
    @app_commands.choices(length=choices.LENGTHS)
    async def start(
        interaction: discord.Interaction,
        computers: app_commands.Range[int, 0, most_computers] = 0,
        level: str = Level.NORMAL.value,
        pace: str | None = None,
        length: str | None = None,
        thread: bool = False,
        invitation_only: bool = False,
        invite: discord.User | None = None,
        invite_2: discord.User | None = None,
        invite_3: discord.User | None = None,
        invite_4: discord.User | None = None,
        invite_5: discord.User | None = None,
    ) -> None:
        guests = list(filter(None, (invite, invite_2, invite_3, invite_4, invite_5)))

        def prepare(table: Table) -> Table:
            return lobby.opened(replace(table, invitation_only=invitation_only), computers, level)

        wish = opening.Wish(
            presenter,
            prepare,
            [Person(guest.id, guest.display_name) for guest in guests],
            None if pace is None else Pace(pace),
            None if length is None else length == "short",
            thread,
        )
        async with failures.explained(interaction):
            bot.throttle.admit(interaction.user.id)
            if any(guest.bot for guest in guests):
                raise Refusal("Bots cannot be invited. Use `computers` to play against Kamon.")
            await opening.open_lobby(bot.services, interaction, wish)

    return start
