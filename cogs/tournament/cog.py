"""What players press on a tournament's messages, and what it tells the rest of the bot."""

from dataclasses import replace
from functools import partial

import discord
from discord.ext import commands

from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.interactions.click import Click
from bot.interactions.cog import handles
from bot.interactions.handlers.playing import open_hand_anew
from bot.interactions.router import RoutingBot, at_table
from bot.interactions.venue import can_see
from bot.messages.actions import Address
from bot.messages.blocks import lines, small
from bot.messages.markup import when
from bot.messages.words import shown_name
from bot.screens.pages import Pages
from bot.screens.parts import Offer
from bot.services import now
from bot.tables.table import Table
from cogs.tournament import organising, steps
from cogs.tournament import private_screens as private
from cogs.tournament import screens as public
from cogs.tournament.driver import Driver
from cogs.tournament.service import Tournaments
from cogs.tournament.subject import TournamentSubject
from data.delivery import Key
from data.records import Pace, Place
from data.tournaments import EVENT, Stage, Tournament
from engines.phrases import Phrase

_TITLES_SHOWN = 3


class TournamentCog(organising.Organising):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        services, hooks = self.services, self.services.hooks
        tournaments = Tournaments(services.store, services.tables, services.outbox, now)
        self.tournaments = tournaments
        self._driver = Driver(bot, services, tournaments)
        tournaments.after_commit = self._driver.jobs.request
        services.dispatcher.subjects[EVENT] = self._subject
        hooks.changed.append(self._table_changed)
        hooks.more_button.append(_standings_button)
        hooks.result_button.append(_watch_button)
        hooks.champions.append(self._champions)
        hooks.has_a_stake.append(tournaments.has_a_stake)
        hooks.honours.append(self._titles)
        hooks.export.append(tournaments.export)
        hooks.forget.append(tournaments.forget)
        hooks.restored.append(tournaments.restored)
        hooks.people.append(tournaments.store.people)
        hooks.stopping.append(partial(self._driver.jobs.stop, grace_seconds=0))

    async def _subject(self, tournament_id: int) -> TournamentSubject:
        return TournamentSubject(self.services, await self.tournaments.get(tournament_id))

    def _table_changed(self, table: Table) -> None:
        if table.terms.event == EVENT and table.terms.event_id and not table.is_open:
            self._driver.jobs.request(table.terms.event_id)

    async def _titles(self, interaction: discord.Interaction, person: int) -> str:
        held = await self.tournaments.store.of_server(interaction.guild_id or 0)
        won = [t for t in held if any(t.entrants[n].user_id == person for n in t.champions)]
        say = language_of(interaction)
        in_all = small(say("{titles} titles in all", titles=len(won)))
        shown = (say(_title(interaction, tournament)) for tournament in won[:_TITLES_SHOWN])
        return lines(*shown, in_all if len(won) > _TITLES_SHOWN else None)

    async def _champions(self, interaction: discord.Interaction, game_id: str) -> str:
        """List the champions of a game, and of evenings of several, that the asker may know of."""
        held = await self.tournaments.store.of_server(interaction.guild_id or 0)
        won = [t for t in held if t.champions and (t.varied or t.game_id == game_id)]
        won = [tournament for tournament in won if _is_seen(interaction, tournament)]
        return private.champions(won, language_of(interaction))

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    async def resume(self, guild: discord.Guild | None = None) -> None:
        """Carry on the tournaments that stood still while the bot was down or not there."""
        for tournament in await self.tournaments.store.unsettled():
            if guild is None or guild.id == tournament.guild_id:
                self._driver.jobs.request(tournament.id)
                await self.services.outbox.change(
                    Key(EVENT, tournament.id), lambda d: d.retrying(now())
                )

    @handles(public.ENTER)
    async def enter(self, click: Click, number: int) -> None:
        newcomer = not steps.has_a_stake(await self._get(click, number), click.person)
        moderator = newcomer and click.interaction.permissions.manage_messages
        if moderator and await self.tournaments.store.was_moderated(number):
            raise Refusal("A moderator has judged one of its games, so no moderator can join now.")
        tournament = await self._change(click, number, partial(steps.join, person=click.person))
        news = Phrase(
            "You have joined. Your games start {when}, each with a ping.",
            when=when(tournament.closes_at),
        )
        if tournament.in_rounds:
            news = Phrase("You have joined. You are pinged when the next round starts.")
        await self.services.store.invitations.accepted(click.user_id, tournament.organiser or 0)
        await click.tell(news, anew=True)
        await click.announce_company(tournament.pace)

    @handles(public.ASK_WITHDRAW)
    async def ask_to_withdraw(self, click: Click, number: int) -> None:
        def leave(latest: Tournament) -> Tournament:
            left = steps.withdraw(latest, click.user_id, for_good=False)  # or refuses, as it would
            return left if latest.stage is Stage.SIGN_UP or latest.in_rounds else latest

        if (tournament := await self._change(click, number, leave)).stage is Stage.SIGN_UP:
            await click.tell(Phrase("You have left the tournament."))
        elif tournament.in_rounds:
            await click.tell(
                Phrase(
                    "You sit out the rounds to come, and keep your points. Join brings you back."
                )
            )
        else:
            await click.answer(private.question(private.WITHDRAW(number), tournament, click.say))

    @handles(private.WITHDRAW)
    async def withdraw(self, click: Click, number: int) -> None:
        await self._change(click, number, partial(steps.withdraw, user_id=click.user_id))
        await click.tell(Phrase("You have withdrawn."))

    @handles(public.MY_TABLE)
    async def open_own_table(self, click: Click, number: int) -> None:
        for table in await self.tournaments.tables_of(
            await self._get(click, number), click.user_id
        ):
            if table.is_open and click.user_id in table.people:
                return await at_table(replace(click, address=Address(table.id)), open_hand_anew)
        return await click.tell(Phrase("You have no game in this round. Watch shows the others."))

    @handles(public.WATCH)
    async def watch(self, click: Click, number: int, page: int) -> None:
        tournament = await self._get(click, number)
        opened = await self.tournaments.store.tables_of(number)
        running = sorted(table.id for table in opened.values() if table.running)
        pages = Pages(len(running), private.WATCHED, page)
        tables = await self.services.tables.each(pages.of(running))
        linked = [(table, await self.services.link_to(table)) for table in tables]
        presenter = click.presenter(steps.game_of(tournament))
        await click.answer(private.watch_screen(tournament, presenter, linked, pages))

    @handles(public.STANDINGS, private.STANDINGS_AT)
    async def standings(self, click: Click, number: int, page: int) -> None:
        tournament = await self._get(click, number)
        tables = await self.tournaments.tables_of(tournament, click.user_id)
        links = {t.terms.event_game or 0: await self.services.link_to(t) for t in tables}
        await click.answer(
            private.standings_screen(tournament, click.say, click.user_id, page, links)
        )


def _is_seen(interaction: discord.Interaction, tournament: Tournament) -> bool:
    return can_see(interaction, Place(tournament.id, tournament.channel_id, tournament.parent_id))


def _title(interaction: discord.Interaction, won: Tournament) -> Phrase:
    if _is_seen(interaction, won):
        return Phrase("🏆 Champion of {tournament}", tournament=shown_name(won.name))
    return Phrase("🏆 Champion of a tournament")


def _standings_button(table: Table) -> Offer | None:
    if table.terms.event != EVENT:
        return None
    return Offer(Phrase("Standings"), public.STANDINGS(table.terms.event_id or 0, 0), Address())


def _watch_button(table: Table, reader: int | None) -> Offer | None:
    if table.terms.event != EVENT or table.pace is not Pace.LIVE:
        return None
    return Offer(Phrase("Watch"), public.WATCH(table.terms.event_id or 0, 0), Address())
