"""`/games`."""

from collections.abc import Mapping, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions import access
from bot.interactions.click import Click
from bot.interactions.permissions import may_post, require_permissions
from bot.interactions.router import RoutingBot
from bot.messages.actions import Action, Address, Verb, no_payload
from bot.messages.blocks import MENU_LIMIT, Choice, Menu, Screen, lines, small
from bot.messages.markup import channel_link, when
from bot.screens.dialogs import notice
from bot.screens.hand import OPEN_HAND
from bot.screens.table import ASK_RESIGN
from bot.tables import presence
from data.records import Listing, Status

BRING_HERE = Verb("bring", no_payload)


class Games(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services
        bot.routes.add(BRING_HERE, self.bring_here)

    @app_commands.command(description="Your tables, with those that wait for you first")
    async def games(self, interaction: discord.Interaction) -> None:
        user_id = interaction.user.id
        tables = await self._services.tables.of_person(user_id)
        screen = games_screen(tables, self._services.presenters, user_id, interaction.guild_id)
        await replies.privately(interaction, screen)

    async def bring_here(self, click: Click) -> None:
        interaction = click.interaction
        guild_id, channel_id = interaction.guild_id, interaction.channel_id
        assert channel_id is not None
        require_permissions(interaction)
        if guild_id and not may_post(interaction, interaction.permissions):
            raise Refusal("You can only bring a table to a channel where you may send messages.")
        move = partial(
            presence.relocate, user_id=click.user_id, guild_id=guild_id, channel_id=channel_id
        )
        move(table := await click.table())  # refuse now what would be refused after asking Discord
        await replies.quietly(interaction)
        await access.require_everyone_can_see(click, table)
        await click.change(move)
        await click.answer(notice("The table is now in this channel."))


def games_screen(
    tables: Sequence[Listing],
    presenters: Mapping[str, AnyPresenter],
    user_id: int,
    guild_id: int | None,
) -> Screen:
    if not tables:
        return Screen(["You have no open tables. `/help` shows the games."])
    named = {f"{n}. {presenters[t.game_id].title}": t for n, t in enumerate(tables[:MENU_LIMIT], 1)}

    def menu(placeholder: str, action: Action, offered: Sequence[Listing]) -> Menu:
        choices = (
            Choice(name, action, address=Address(t.id)) for name, t in named.items() if t in offered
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
            menu("Open your hand", OPEN_HAND(), [t for t in tables if t.status is Status.PLAYING]),
            menu(
                "Bring a table here",
                BRING_HERE(),
                [t for t in tables if guild_id and t.guild_id == guild_id],
            ),
            menu("Resign or leave", ASK_RESIGN(), tables),
        ]
    )


def _state(table: Listing, user_id: int) -> str:
    if table.status is Status.LOBBY:
        return "in the lobby"
    if table.paused_at:
        return "paused"
    if table.waiting_for == user_id:
        return f"**your turn**, ends {when(table.deadline)}" if table.deadline else "**your turn**"
    return "waiting for others"
