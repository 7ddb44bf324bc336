"""`/history`."""

from collections.abc import Mapping, Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.languages import language_of
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import Click, presenters_for
from bot.interactions.router import RoutingBot
from bot.interactions.venue import can_see
from bot.messages.actions import Address, Verb, two_numbers
from bot.messages.blocks import Block, Button, Buttons, Screen, lines, small
from bot.messages.language import Language
from bot.messages.markup import day
from bot.messages.words import shown_name
from bot.screens import result
from bot.screens.pages import Pages
from bot.screens.parts import REPLAY, REVIEW, names_at
from bot.screens.table import REMATCH
from bot.tables.decisions import own_moves
from bot.tables.results import Part, outcomes
from bot.tables.table import Table
from engines.phrases import Phrase

HISTORY_PAGE = Verb("history-at", two_numbers)  # a person, and a page

_PER_PAGE = 3
_PARTS = {
    Part.RESIGNED: Phrase("Resigned"),
    Part.REMOVED: Phrase("Removed"),
    Part.MISSED_MOST: Phrase("Missed most turns"),
    Part.NEVER_LOOKED: Phrase("Did not play"),
    Part.TOO_LATE: Phrase("Did not play"),
}


class History(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services
        bot.routes.add(HISTORY_PAGE, self.turn_page)

    @app_commands.command(
        description="Someone's finished games here, with Review, Replay and Rematch"
    )
    @app_commands.describe(member="Whose to show, if not your own")
    async def history(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        await self._show(interaction, (member or interaction.user).id, 0)

    async def turn_page(self, click: Click, person: int, page: int) -> None:
        await self._show(click.interaction, person, page)

    async def _show(self, interaction: discord.Interaction, person: int, page: int) -> None:
        """Those at which the reader sat, or whose channel they can see."""
        find = partial(self._services.directory.finished_by, interaction.guild_id)
        theirs = await find(person)
        own = set(theirs if person == interaction.user.id else await find(interaction.user.id))
        shown = [p.id for p in theirs if p in own or can_see(interaction, p)]
        pages = Pages(len(shown), _PER_PAGE, page)
        tables = await self._services.tables.each(pages.of(shown))
        presenters, say = presenters_for(self._services, interaction), language_of(interaction)
        screen = history_screen(tables, presenters, person, interaction.user.id, pages, say)
        await replies.privately(interaction, screen)


def history_screen(
    tables: Sequence[Table],
    presenters: Mapping[str, AnyPresenter],
    person: int,
    reader: int,
    pages: Pages,
    say: Language,
) -> Screen:
    if not tables:
        return Screen(
            [say("There are no finished games to show here. `/tables` lists open seats.")]
        )
    name = next((seat.name for t in tables for seat in t.seats if seat.user_id == person), "")
    theirs = say("{name}'s games", name=shown_name(name, 14)) if name else say("Games")
    blocks: list[Block] = [pages.heading(say("Your games") if person == reader else theirs, say)]
    for table in tables:
        address = Address(table.id, len(table.moves))
        buttons = [Button(say("Replay"), REPLAY(), address=address)]
        if own_moves(table, reader):
            buttons.insert(0, Button(say("Review"), REVIEW(), address=address))
        if reader not in table.removed and any(reader in seat.holders for seat in table.seats):
            buttons.append(Button(say("Rematch"), REMATCH(), address=address))
        blocks += [_entry(table, presenters[table.game_id], person), Buttons(buttons)]
    return Screen([*blocks, pages.buttons(partial(HISTORY_PAGE, person), say)])


def _entry(table: Table, presenter: AnyPresenter, person: int) -> str:
    _, seat, part = next(outcome for outcome in outcomes(table) if outcome.person == person)
    place, say = table.view(None).places[seat], presenter.say
    placed = Phrase("Place {place} of {places}", place=place, places=len(table.seats))
    outcome = _PARTS.get(part) or (Phrase("Won") if place == 1 else placed)
    change = next((c for c in table.rating_changes or () if c.user_id == person), None)
    rating = change and say("Rating {rating}", rating=result.changed(change))
    facts = " · ".join(filter(None, (day(table.ended_at or table.opened_at), rating)))
    return lines(
        f"**{presenter.title}** · {say(outcome)}",
        small(lines(say("Against {names}", names=names_at(table, say, person)), facts)),
    )
