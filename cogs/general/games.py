"""`/games`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap

import discord
from discord import app_commands

from bot.delivery import replies
from bot.errors import Refusal
from bot.interactions import access
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.permissions import may_post, require_posting
from bot.interactions.venue import games_channels_elsewhere, public_parent
from bot.messages.actions import Action, Address, Verb, a_number, no_payload
from bot.messages.blocks import Choice, Menu, Screen, lines, small
from bot.messages.markup import when
from bot.screens.hand import OPEN_HAND
from bot.screens.more import ASK_RESIGN
from bot.screens.pages import Pages
from bot.screens.parts import game_name, go_to_link, stage_of
from bot.tables import presence
from bot.tables.table import Table
from data.delivery import Delivery
from data.records import Status
from engines.phrases import Phrase

BRING_HERE = Verb("bring", no_payload)
GAMES_PAGE = Verb("games-at", a_number)

_PER_PAGE = 4


class Games(Cog):
    @app_commands.command(description="Your tables, with those that wait for you first")
    async def games(self, interaction: discord.Interaction) -> None:
        await self.bot.run_command(interaction, self.turn_page, 0)

    @handles(GAMES_PAGE)
    async def turn_page(self, click: Click, page: int) -> None:
        tables = await self.services.tables.still_played_by(click.user_id)
        links = {table.id: await self.services.link_to(table) for table in tables}
        await click.answer(games_screen(tables, links, click, page))

    @handles(BRING_HERE)
    async def bring_here(self, click: Click) -> None:
        interaction = click.interaction
        guild_id, channel_id = interaction.guild_id, interaction.channel_id
        assert channel_id is not None
        await require_posting(self.services, interaction)
        if others := games_channels_elsewhere(
            interaction, await self.services.store.servers.of(guild_id)
        ):
            raise Refusal(
                "This server keeps its tables in {channels}.", channels=[c.mention for c in others]
            )
        if guild_id and not may_post(interaction, interaction.permissions):
            raise Refusal("You can only bring a table to a channel where you may send messages.")
        move = partial(
            presence.relocate,
            user_id=click.user_id,
            guild_id=guild_id,
            channel_id=channel_id,
            parent_id=public_parent(interaction.channel),
        )
        move(table := await click.table())  # refuse now what would be refused after asking Discord
        await replies.quietly(interaction)
        await access.require_everyone_can_see(click, table)
        await click.change(move, Delivery.buried)
        await click.tell(Phrase("The table is now at the end of this channel."))


def games_screen(
    tables: Sequence[Table], links: Mapping[int, str], click: Click, page: int
) -> Screen:
    presenters, user_id, say = click.presenters, click.user_id, click.say
    if not tables:
        return Screen(
            [say("You have no open tables. `/tables` lists open seats, and `/help` the games.")]
        )
    pages = Pages(len(tables), _PER_PAGE, page)
    shown = pages.of(list(enumerate(tables, 1)))

    def entry(number: int, table: Table) -> str:
        presenter = presenters[table.game_id]
        where = (
            say(Phrase.from_stored(table.terms.title))
            if table.terms.private
            else go_to_link(links[table.id], say)
        )
        facts = f"{stage_of(table, presenter)} · {where}"
        name = game_name(table, presenter, [user_id])
        return lines(f"**{number}.** {name} · {say(_state(table, user_id))}", small(facts))

    def menu(placeholder: str, action: Action, offered: Callable[[Table], bool]) -> Menu:
        choices = [
            Choice(
                f"{number}. {game_name(table, presenters[table.game_id], [user_id], plain=True)}",
                action,
                stage_of(table, presenters[table.game_id]),
                address=Address(table.id),
            )
            for number, table in shown
            if offered(table)
        ]
        return Menu(placeholder, choices)

    return Screen(
        [
            lines(pages.heading(say("Your tables"), say), *starmap(entry, shown)),
            menu(say("Open your hand"), OPEN_HAND(), lambda table: table.status is Status.PLAYING),
            menu(
                say("Bring a table here"),
                BRING_HERE(),
                lambda table: table.guild_id == click.guild_id and not table.terms.private,
            ),
            menu(say("Resign or leave"), ASK_RESIGN(), lambda _: True),
            pages.buttons(GAMES_PAGE, say),
        ]
    )


def _state(table: Table, user_id: int) -> Phrase:
    if table.status is Status.LOBBY:
        return Phrase("in the lobby")
    if table.paused_at:
        return Phrase("paused")
    if table.clock.waiting_for != user_id:
        return Phrase("waiting for others")
    if deadline := table.clock.deadline:
        return Phrase("**your turn**, ends {when}", when=when(deadline))
    return Phrase("**your turn**")
