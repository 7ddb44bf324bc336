"""`/games`."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.gamekit.presenter import Presenter
from bot.messages.actions import Action, Address, Verb
from bot.messages.blocks import MENU_LIMIT, Choice, Menu, Screen, lines, small
from bot.messages.markup import channel_link, when
from bot.services import KamonBot
from data.records import Listing, Status


class Games(commands.Cog):
    def __init__(self, bot: KamonBot) -> None:
        self._services = bot.services

    @app_commands.command(description="Your tables, with those that wait for you first")
    async def games(self, interaction: discord.Interaction) -> None:
        user_id = interaction.user.id
        tables = await self._services.tables.store.tables_of(user_id)
        screen = games_screen(tables, self._services.presenters, user_id, interaction.guild_id)
        await replies.privately(interaction, screen)


def games_screen(
    tables: Sequence[Listing],
    presenters: Mapping[str, Presenter[Any]],
    user_id: int,
    guild_id: int | None,
) -> Screen:
    if not tables:
        return Screen(["You have no open tables. `/help` shows the games."])
    named = {f"{n}. {presenters[t.game_id].title}": t for n, t in enumerate(tables[:MENU_LIMIT], 1)}

    def menu(placeholder: str, verb: Verb, offered: Sequence[Listing]) -> Menu:
        choices = (
            Choice(name, Action(verb), address=Address(t.id))
            for name, t in named.items()
            if t in offered
        )
        return Menu(placeholder, list(choices))

    listing = (
        f"{name} · {_state(t, user_id)} · {channel_link(t.guild_id, t.channel_id)}"
        for name, t in named.items()
    )
    more = len(tables) - len(named)
    return Screen(
        [
            lines("### Your tables", *listing, small(f"And {more} more") if more else None),
            menu("Open your hand", Verb.NEXT, [t for t in tables if t.status is Status.PLAYING]),
            menu(
                "Bring a table here",
                Verb.BRING_HERE,
                [t for t in tables if guild_id and t.guild_id == guild_id],
            ),
            menu("Resign or leave", Verb.ASK_RESIGN, tables),
        ]
    )


def _state(table: Listing, user_id: int) -> str:
    if table.status is Status.LOBBY:
        return "in the lobby"
    if table.paused_at:
        return "paused"
    if table.waiting_for == user_id and table.deadline:
        return f"**your turn**, ends {when(table.deadline)}"
    return "waiting for others"
