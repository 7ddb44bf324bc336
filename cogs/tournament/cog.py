"""`/tournament`, and the clicks on a tournament's messages."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.interactions import choices, failures
from bot.interactions.click import Click, person_of
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.interactions.venue import can_see, venue_for
from bot.messages.actions import Address
from bot.messages.blocks import Screen, lines, small
from bot.messages.markup import channel_link, when
from bot.messages.words import one_line, shown_name
from bot.screens.dialogs import notice
from bot.screens.parts import Offer
from bot.services import now
from bot.tables import presence
from bot.tables.hours import HOUR
from bot.tables.table import Table
from cogs.tournament import private_screens as private
from cogs.tournament import screens as public
from cogs.tournament import steps
from cogs.tournament.driver import Driver
from cogs.tournament.service import LONGEST_SIGN_UP, Step, Tournaments, UnknownTournament
from cogs.tournament.subject import TournamentSubject
from data.delivery import Key
from data.records import Pace, Place
from data.tournaments import EVENT, Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase

_ADVICE = Phrase(
    "Press Join to play in it yourself. Under More, you can start it early or cancel it."
)

_TITLES_SHOWN = 3


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(TournamentCog(bot))


class TournamentCog(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        services, hooks = self.services, self.services.hooks
        self.tournaments = tournaments = Tournaments(
            services.store, services.tables, services.outbox, now
        )
        self._driver = Driver(bot, services, tournaments)
        tournaments.after_commit = self._driver.request
        services.dispatcher.subjects[EVENT] = self._subject
        hooks.ended.append(self._table_ended)
        hooks.more_button.append(_standings_button)
        hooks.has_a_stake.append(tournaments.has_a_stake)
        hooks.honours.append(self._titles)
        hooks.export.append(tournaments.export)
        hooks.forget.append(tournaments.forget)
        hooks.restored.append(tournaments.restored)
        hooks.people.append(tournaments.store.people)
        hooks.stopping.append(self._driver.stop)

    async def _subject(self, tournament_id: int) -> TournamentSubject:
        return TournamentSubject(self.services, await self.tournaments.get(tournament_id))

    def _table_ended(self, table: Table) -> None:
        if table.terms.event == EVENT and table.terms.event_id:
            self._driver.request(table.terms.event_id)

    async def _titles(self, interaction: discord.Interaction, person: int) -> str:
        say, won = (
            language_of(interaction),
            await self.tournaments.won_by(interaction.guild_id or 0, person),
        )
        in_all = small(say("{titles} titles in all", titles=len(won)))
        shown = (say(_title(interaction, tournament)) for tournament in won[:_TITLES_SHOWN])
        return lines(*shown, in_all if len(won) > _TITLES_SHOWN else None)

    @app_commands.command(description="Organise a league, in which all games start at once")
    @app_commands.describe(
        name="What it is called",
        game="Which game",
        games="How many games each player has (3 unless you choose)",
        sign_up_hours="How long people can join (24 hours unless you choose)",
        length="Full games, or short ones",
        pace="How long a turn may take",
    )
    @app_commands.choices(
        game=choices.GAME_IDS,
        length=choices.LENGTHS,
        pace=choices.PACES,
    )
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def tournament(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, 40],
        game: str,
        games: app_commands.Range[int, 1, steps.MOST_GAMES] = 3,
        sign_up_hours: app_commands.Range[int, 1, LONGEST_SIGN_UP] = 24,
        length: str | None = None,
        pace: str | None = None,
    ) -> None:
        async with failures.explained(interaction):
            assert interaction.guild_id is not None
            self.bot.throttle.admit(interaction.user.id)
            if not one_line(name):
                raise Refusal("Give the tournament a name.")
            server = await self.services.store.servers.of(interaction.guild_id)
            venue = await venue_for(self.services, interaction, replace(server, threads=False))
            rules = GAMES[game]
            # A tournament's games start unattended, so they are not live unless that is asked for.
            usual_pace = Pace.DAY if server.pace is Pace.LIVE else server.pace
            draft = Tournament(
                id=0,
                guild_id=interaction.guild_id,
                channel_id=venue.channel_id,
                parent_id=venue.parent_id,
                organiser=interaction.user.id,
                name=one_line(name),
                game_id=game,
                options={rules.length.name: rules.length_named(length or server.length)},
                pace=Pace(pace or usual_pace),
                games_each=games,
                closes_at=now() + sign_up_hours * HOUR,
            )
            await self.tournaments.create(draft, person_of(self.services, interaction))
            link = channel_link(interaction.guild_id, venue.channel_id)
            here = venue.channel_id == interaction.channel_id
            say = language_of(interaction)
            news = say("Sign-up is open.") if here else say("Sign-up is open in {link}", link=link)
            await replies.privately(interaction, notice(lines(news, say(_ADVICE))))

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    async def resume(self, guild: discord.Guild | None = None) -> None:
        """Carry on the tournaments that stood still while the bot was down or not there."""
        for tournament in await self.tournaments.store.unsettled():
            if guild is None or guild.id == tournament.guild_id:
                self._driver.request(tournament.id)
                await self.services.outbox.change(
                    Key(EVENT, tournament.id), lambda d: d.retrying(now())
                )

    @handles(public.ENTER)
    async def enter(self, click: Click, number: int) -> None:
        tournament = await self._change(click, number, partial(steps.join, person=click.person))
        news = Phrase(
            "You have joined. Your games start {when}, each with a ping.",
            when=when(tournament.closes_at),
        )
        await click.tell(news, anew=True)
        for hook in self.services.hooks.company:
            await hook(click.interaction, tournament.pace)

    @handles(public.ASK_WITHDRAW)
    async def ask_to_withdraw(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)

        def leave(latest: Tournament) -> Tournament:
            left = steps.withdraw(
                latest, click.user_id
            )  # which refuses now what it would refuse later
            return left if latest.stage is Stage.SIGN_UP else latest

        if (await self._change(click, number, leave)).stage is Stage.SIGN_UP:
            await click.tell(Phrase("You have left the tournament."))
        else:
            await click.answer(private.confirm_withdrawal(tournament, click.say))

    @handles(private.WITHDRAW)
    async def withdraw(self, click: Click, number: int) -> None:
        await self._change(click, number, partial(steps.withdraw, user_id=click.user_id))
        await click.tell(Phrase("You have withdrawn."))

    @handles(public.TOURNAMENT_MORE)
    async def more(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)
        presenter, in_charge = click.presenter(tournament.game_id), _in_charge(click, tournament)
        await click.answer(
            private.more_screen(tournament, presenter, click.user_id, in_charge=in_charge)
        )

    @handles(public.STANDINGS)
    async def open_standings(self, click: Click, number: int, page: int) -> None:
        await click.answer(await self._standings(click, number, page), anew=True)

    @handles(private.STANDINGS_AT)
    async def turn_standings(self, click: Click, number: int, page: int) -> None:
        await click.answer(await self._standings(click, number, page))

    @handles(private.START_NOW)
    async def start_now(self, click: Click, number: int) -> None:
        await self._change(
            click, number, lambda t: steps.close_sign_up(t, now(), in_charge=_in_charge(click, t))
        )
        await click.tell(Phrase("Sign-up has closed, and the tables are opening."))

    @handles(private.ASK_REMOVE)
    async def ask_to_remove(self, click: Click, number: int) -> None:
        tournament, person = await self._get(click, number), next(iter(click.picked), 0)
        steps.remove(tournament, person, in_charge=_in_charge(click, tournament))  # as above
        await click.answer(private.confirm_removal(tournament, person, click.say))

    @handles(private.REMOVE)
    async def remove(self, click: Click, number: int, person: int) -> None:
        entrant = steps.entrant_of(await self._get(click, number), person)
        tournament = await self._change(
            click, number, lambda t: steps.remove(t, person, in_charge=_in_charge(click, t))
        )
        for table in await self.tournaments.tables_of(tournament, entrant):
            await self.services.tables.change(table.id, partial(presence.remove, user_id=person))
        await click.tell(Phrase("They have been removed."))

    @handles(private.ASK_CALL_OFF)
    async def ask_to_call_off(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)
        steps.cancel(tournament, in_charge=_in_charge(click, tournament))  # as above
        await click.answer(private.confirm_cancelling(tournament, click.say))

    @handles(private.CALL_OFF)
    async def call_off(self, click: Click, number: int) -> None:
        await self._change(click, number, lambda t: steps.cancel(t, in_charge=_in_charge(click, t)))
        await click.tell(Phrase("You have cancelled the tournament."))

    async def _standings(self, click: Click, number: int, page: int) -> Screen:
        tournament = await self._get(click, number)
        tables = await self.tournaments.tables_of(
            tournament, steps.entrant_of(tournament, click.user_id)
        )
        links = {t.terms.event_game or 0: await self.services.link_to(t) for t in tables}
        return private.standings_screen(
            tournament, click.presenter(tournament.game_id), click.user_id, page, links
        )

    async def _get(self, click: Click, number: int) -> Tournament:
        """Return a tournament. From outside its server, only its players can reach it."""
        tournament = await self.tournaments.get(number)
        at_home = tournament.guild_id == click.interaction.guild_id
        if not at_home and steps.entrant_of(tournament, click.user_id) is None:
            raise UnknownTournament
        return tournament

    async def _change(self, click: Click, number: int, step: Step) -> Tournament:
        click.require_time_to_read()
        await self._get(click, number)
        return await self.tournaments.change(number, step)


def _in_charge(click: Click, tournament: Tournament) -> bool:
    here = click.interaction.channel_id == tournament.channel_id
    moderator = here and click.interaction.permissions.manage_messages
    entitled = moderator or click.person.among([tournament.organiser])
    return entitled and not steps.has_a_stake(tournament, click.person)


def _title(interaction: discord.Interaction, won: Tournament) -> Phrase:
    if can_see(interaction, Place(won.id, won.channel_id, won.parent_id)):
        return Phrase("🏆 Champion of {tournament}", tournament=shown_name(won.name))
    return Phrase("🏆 Champion of a tournament")


def _standings_button(table: Table) -> Offer | None:
    if table.terms.event != EVENT:
        return None
    return Offer(Phrase("Standings"), public.STANDINGS(table.terms.event_id or 0, 0), Address())
