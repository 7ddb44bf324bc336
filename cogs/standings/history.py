"""`/history`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import discord
from discord import app_commands

from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.interactions.venue import can_see
from bot.messages.actions import Address, Verb, two_numbers
from bot.messages.blocks import Block, Button, Buttons, Screen, lines, small
from bot.messages.language import Language
from bot.messages.markup import day
from bot.messages.words import shown_name
from bot.screens import result
from bot.screens.pages import Pages
from bot.screens.parts import REPLAY, Offer, short_names
from bot.screens.scenes import name_of
from bot.screens.table import REMATCH
from bot.tables.rematch import may_rematch
from bot.tables.table import Table
from data.records import Leaving
from data.standings import StandingsStore
from engines.phrases import Phrase

HISTORY_PAGE = Verb("history-at", two_numbers)  # a person, and a page

_PER_PAGE = 3
_LEAVINGS = {
    Leaving.RESIGNED: Phrase("Resigned"),
    Leaving.REMOVED: Phrase("Removed"),
    Leaving.MISSED: Phrase("Missed most turns"),
}


class History(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        self.services.hooks.home_button.append(
            lambda reader: Offer(Phrase("History"), HISTORY_PAGE(reader, 0))
        )

    @app_commands.command(
        description="Someone's finished games here, with Review, Replay and Rematch"
    )
    @app_commands.describe(member="Whose to show, if not your own")
    async def history(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        await self.bot.run_command(interaction, self.turn_page, (member or interaction.user).id, 0)

    @handles(HISTORY_PAGE)
    async def turn_page(self, click: Click, person: int, page: int) -> None:
        """Show a person's games, of those that the reader played or whose channel they can see."""
        find = partial(StandingsStore(self.services.store.database).games_of, click.guild_id)
        theirs = await find(person)
        own = set(theirs if person == click.user_id else await find(click.user_id))
        shown = [p.id for p in theirs if p in own or can_see(click.interaction, p)]
        pages = Pages(len(shown), _PER_PAGE, page)
        tables = await self.services.tables.each(pages.of(shown))
        offers, reader = self.services.hooks.offers_with_result, click.user_id
        screen = history_screen(tables, click.presenters, person, reader, pages, offers, click.say)
        await click.answer(screen)


def history_screen(
    tables: Sequence[Table],
    presenters: Mapping[str, AnyPresenter],
    person: int,
    reader: int,
    pages: Pages,
    offers: Callable[[Table, int], Sequence[Offer]],
    say: Language,
) -> Screen:
    if not tables:
        return Screen(
            [say("There are no finished games to show here. `/tables` lists open seats.")]
        )
    name = next(name_of(o, say) for o in tables[0].result if o.person == person)
    theirs = say("{name}'s games", name=shown_name(name, 14))
    blocks: list[Block] = [pages.heading(say("Your games") if person == reader else theirs, say)]
    for table in tables:
        address = Address(table.id, len(table.moves))
        buttons = [offer._replace(address=address).button(say) for offer in offers(table, reader)]
        buttons.append(Button(say("Replay"), REPLAY(), address=address))
        if may_rematch(table, reader):
            buttons.append(Button(say("Rematch"), REMATCH(), address=address))
        blocks += [_entry(table, presenters[table.game_id], person), Buttons(buttons)]
    return Screen([*blocks, pages.buttons(partial(HISTORY_PAGE, person), say)])


def _entry(table: Table, presenter: AnyPresenter, person: int) -> str:
    outcome, say = table.outcome_of(person), presenter.say
    assert outcome is not None
    others = [other for other in table.result if other.place and other is not outcome]
    placed = Phrase("Place {place} of {places}", place=outcome.place, places=len(others) + 1)
    verdict = (
        Phrase("Won") if outcome.won else _LEAVINGS[outcome.leaving] if outcome.leaving else placed
    )
    facts = [day(table.ended_at or table.opened_at)]
    if outcome.gain is not None:
        facts.append(say("Rating {rating}", rating=result.rating_of(outcome)))
    against = say("Against {names}", names=short_names(others, say)) if others else None
    return lines(
        f"**{presenter.title}** · {say(verdict)}", small(lines(against, " · ".join(facts)))
    )
