"""`/tables`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.venue import can_see
from bot.messages.actions import Address, Verb, a_number
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens.lobby import JOIN
from bot.screens.more import TAKE_OVER
from bot.screens.pages import Pages
from bot.screens.parts import Offer, go_to_link, short_names, stage_of
from bot.tables import lobby, presence
from bot.tables.table import Person, Table
from engines.phrases import Phrase

TABLES_PAGE = Verb("tables-at", a_number)

_PER_PAGE = 3
_NONE = Phrase("There are no tables here yet. `/help` shows the games, and starts one.")


class OpenTables(Cog):
    @app_commands.command(description="This server's open seats and running games")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def tables(self, interaction: discord.Interaction) -> None:
        await self.bot.run_command(interaction, self.turn_page, 0)

    @handles(TABLES_PAGE)
    async def turn_page(self, click: Click, page: int) -> None:
        places = await self.services.store.open_in(click.member.guild.id)
        visible = [place.id for place in places if can_see(click.interaction, place)]
        pages, offers = Pages(len(visible), _PER_PAGE, page), self.services.hooks.server_button
        tables = await self.services.tables.each(pages.of(visible))
        links = {table.id: await self.services.link_to(table) for table in tables}
        screen = tables_screen(
            tables, links, click.presenters, click.person, pages, click.say, offers
        )
        await click.answer(screen)


def tables_screen(
    tables: Sequence[Table],
    links: Mapping[int, str],
    presenters: Mapping[str, AnyPresenter],
    reader: Person,
    pages: Pages,
    say: Language,
    offers: Sequence[Offer] = (),
) -> Screen:
    blocks: list[Block] = [pages.heading(say("Tables"), say) if tables else say(_NONE)]
    for table in tables:
        presenter = presenters[table.game_id]
        stage = f"{stage_of(table, presenter)} · {go_to_link(links[table.id], say)}"
        entry = lines(
            f"**{presenter.title}** · {say(_seats(table, reader))}",
            small(lines(short_names(table.seats, say), stage)),
        )
        blocks += [entry, Buttons(_way_in(table, reader, say))]
    last = [*pages.buttons(TABLES_PAGE, say).buttons, *(offer.button(say) for offer in offers)]
    return Screen([*blocks, Buttons(last)])


def _seats(table: Table, reader: Person) -> Phrase:
    if table.state:
        return Phrase("playing")
    if reader.id in lobby.expected_guests(table):
        return Phrase("you are invited")
    if free := lobby.open_seats(table):
        return Phrase("{n} open seat", "{n} open seats", n=free)
    return Phrase("guests only") if lobby.empty_seats(table) else Phrase("full", context="table")


def _way_in(table: Table, reader: Person, say: Language) -> list[Button]:
    """Return the button by which this reader can get a seat, which is found by trying."""
    address = Address(table.id, len(table.moves))
    if lobby.can_join(table, reader):
        return [Button(say("Join"), JOIN(table.pace), Tone.MAIN, address=address)]
    for seat in range(len(table.seats)):
        with suppress(Refusal):
            presence.take_over(table, reader, seat)
            return [Button(say("Take over a seat"), TAKE_OVER(seat), Tone.GOOD, address=address)]
    return []
