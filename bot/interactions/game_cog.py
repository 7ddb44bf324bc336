"""The commands that every game has."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions import choices, opening
from bot.interactions.click import Click
from bot.interactions.handlers import reading
from bot.interactions.router import RoutingBot
from bot.interactions.translator import described
from bot.tables import lobby
from bot.tables.table import Person, Table
from data.records import Pace
from engines.thinking import Level

_Command = app_commands.Command[Any, ..., None]


class GameCog(commands.GroupCog):
    """`/GAME start`, `/GAME rules` and `/GAME learn`. A subclass names its group and presenter."""

    presenter: AnyPresenter

    def __init__(self, bot: RoutingBot) -> None:
        title = self.presenter.title
        bot.services.presenters[self.presenter.game_id] = self.presenter
        assert self.app_command is not None
        # discord.py takes a description that can be translated only when a command is made.
        self.app_command.description = f"Play {title}"
        self.app_command._locale_description = described("Play {title}", title=title)
        for each in (_start_command(bot, self.presenter), *_reading_commands(bot, self.presenter)):
            self.app_command.add_command(each)


def _reading_commands(bot: RoutingBot, presenter: AnyPresenter) -> list[_Command]:
    game_id, title = presenter.game_id, presenter.title
    learning = described("Learn {title} by playing a few guided turns", title=title)

    @app_commands.command(description=described("Read the rules of {title}", title=title))
    async def rules(interaction: discord.Interaction) -> None:
        await bot.run_command(interaction, reading.open_rules, game_id)

    @app_commands.command(description=learning)
    async def learn(interaction: discord.Interaction) -> None:
        await bot.run_command(interaction, reading.learn, game_id, 0)

    return [rules, learn]


def _start_command(bot: RoutingBot, presenter: AnyPresenter) -> _Command:
    most_computers = presenter.player_counts[-1] - 1

    @app_commands.command(
        description=described("Open a table of {title} in this channel", title=presenter.title)
    )
    @app_commands.describe(
        computers="How many computer players to seat at once",
        level="How well the computers play",
        pace="How long a turn may take",
        length="The full game, or a short one",
        thread="Play in a thread of its own",
        invitation_only="Let only those whom you invite take a seat",
        invite="Someone to invite. Their seat is reserved",
        invite_2="Someone else to invite",
        invite_3="Someone else to invite",
        invite_4="Someone else to invite",
        invite_5="Someone else to invite",
    )
    @app_commands.choices(level=choices.LEVELS, pace=choices.PACES, length=choices.LENGTHS)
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

        async def open_lobby(click: Click) -> None:
            if any(guest.bot for guest in guests):
                raise Refusal("Bots cannot be invited. Use `computers` to play against Kamon.")
            people = [Person(guest.id, guest.display_name) for guest in guests]
            chosen = None if pace is None else Pace(pace)
            request = opening.LobbyRequest(presenter, prepare, people, chosen, length, thread)
            await opening.open_lobby(click, request)

        await bot.run_command(interaction, open_lobby)

    return start
