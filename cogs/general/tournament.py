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
from bot.interactions.router import RoutingBot
from bot.interactions.routes import Routes
from bot.interactions.venue import venue_for
from bot.messages.blocks import Screen, lines
from bot.messages.markup import channel_link, when
from bot.messages.words import one_line
from bot.runtime.tournaments import Step, UnknownTournament
from bot.screens import tournament as public
from bot.screens import tournament_private as private
from bot.screens.dialogs import notice
from bot.screens.parts import STANDINGS
from bot.services import now
from bot.tables import presence
from bot.tables.hours import HOUR
from bot.tournaments import steps
from data.records import Pace
from data.tournament_records import Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase

_LONGEST_SIGN_UP = 14 * 24
_ADVICE = Phrase(
    "Press Join to play in it yourself. Under More, you can start it early or cancel it."
)

routes = Routes()


class TournamentCommands(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services
        self._throttle = bot.throttle
        bot.routes.include(routes)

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
        sign_up_hours: app_commands.Range[int, 1, _LONGEST_SIGN_UP] = 24,
        length: str | None = None,
        pace: str | None = None,
    ) -> None:
        async with failures.explained(interaction):
            assert interaction.guild_id is not None
            self._throttle.admit(interaction.user.id)
            if not one_line(name):
                raise Refusal("Give the tournament a name.")
            server = await self._services.servers.of(interaction.guild_id)
            venue = await venue_for(self._services, interaction, replace(server, threads=False))
            option, short = GAMES[game].length, length == "short" if length else server.short
            usual_pace = (
                Pace.DAY if server.pace is Pace.LIVE else server.pace
            )  # it starts unattended
            draft = Tournament(
                id=0,
                guild_id=interaction.guild_id,
                channel_id=venue.channel_id,
                parent_id=venue.parent_id,
                organiser=interaction.user.id,
                name=one_line(name),
                game_id=game,
                options={option.name: option.values[0] if short else option.default},
                pace=Pace(pace or usual_pace),
                games_each=games,
                closes_at=now() + sign_up_hours * HOUR,
            )
            await self._services.tournaments.create(draft, person_of(self._services, interaction))
            link = channel_link(interaction.guild_id, venue.channel_id)
            here = venue.channel_id == interaction.channel_id
            say = language_of(interaction)
            news = say("Sign-up is open.") if here else say("Sign-up is open in {link}", link=link)
            await replies.privately(interaction, notice(lines(news, say(_ADVICE))))

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    async def resume(self, guild: discord.Guild | None = None) -> None:
        """A tournament stands still while the bot is not in its server."""
        for tournament in await self._services.tournaments.unsettled():
            if guild is None or guild.id == tournament.guild_id:
                self._services.follow_up_tournament(tournament.id)


@routes.on(public.ENTER)
async def enter(click: Click, number: int) -> None:
    tournament = await _change(click, number, partial(steps.join, person=click.person))
    news = Phrase(
        "You have joined. Your games start {when}, each with a ping.",
        when=when(tournament.closes_at),
    )
    await click.tell(news, anew=True)
    click.interaction.client.dispatch("seated", click.interaction, tournament.pace)


@routes.on(public.ASK_WITHDRAW)
async def ask_to_withdraw(click: Click, number: int) -> None:
    tournament = await _get(click, number)

    def leave(latest: Tournament) -> Tournament:
        left = steps.withdraw(latest, click.user_id)  # which refuses now what it would refuse later
        return left if latest.stage is Stage.SIGN_UP else latest

    if (await _change(click, number, leave)).stage is Stage.SIGN_UP:
        await click.tell(Phrase("You have left the tournament."))
    else:
        await click.answer(private.confirm_withdrawal(tournament, click.say))


@routes.on(private.WITHDRAW)
async def withdraw(click: Click, number: int) -> None:
    await _change(click, number, partial(steps.withdraw, user_id=click.user_id))
    await click.tell(Phrase("You have withdrawn."))


@routes.on(public.TOURNAMENT_MORE)
async def more(click: Click, number: int) -> None:
    tournament = await _get(click, number)
    presenter, in_charge = click.presenter(tournament.game_id), _in_charge(click, tournament)
    await click.answer(
        private.more_screen(tournament, presenter, click.user_id, in_charge=in_charge)
    )


@routes.on(STANDINGS)
async def open_standings(click: Click, number: int, page: int) -> None:
    await click.answer(await _standings(click, number, page), anew=True)


@routes.on(private.STANDINGS_AT)
async def turn_standings(click: Click, number: int, page: int) -> None:
    await click.answer(await _standings(click, number, page))


@routes.on(private.START_NOW)
async def start_now(click: Click, number: int) -> None:
    await _change(
        click, number, lambda t: steps.close_sign_up(t, now(), in_charge=_in_charge(click, t))
    )
    await click.tell(Phrase("Sign-up has closed, and the tables are opening."))


@routes.on(private.ASK_REMOVE)
async def ask_to_remove(click: Click, number: int) -> None:
    tournament, person = await _get(click, number), next(iter(click.picked), 0)
    steps.remove(tournament, person, in_charge=_in_charge(click, tournament))  # as above
    await click.answer(private.confirm_removal(tournament, person, click.say))


@routes.on(private.REMOVE)
async def remove(click: Click, number: int, person: int) -> None:
    entrant = steps.entrant_of(await _get(click, number), person)
    tournament = await _change(
        click, number, lambda t: steps.remove(t, person, in_charge=_in_charge(click, t))
    )
    for table in await click.services.tournaments.tables_of(tournament, entrant):
        await click.services.tables.change(table.id, partial(presence.remove, user_id=person))
    await click.tell(Phrase("They have been removed."))


@routes.on(private.ASK_CALL_OFF)
async def ask_to_call_off(click: Click, number: int) -> None:
    tournament = await _get(click, number)
    steps.cancel(tournament, in_charge=_in_charge(click, tournament))  # as above
    await click.answer(private.confirm_cancelling(tournament, click.say))


@routes.on(private.CALL_OFF)
async def call_off(click: Click, number: int) -> None:
    await _change(click, number, lambda t: steps.cancel(t, in_charge=_in_charge(click, t)))
    await click.tell(Phrase("You have cancelled the tournament."))


async def _standings(click: Click, number: int, page: int) -> Screen:
    tournament = await _get(click, number)
    tables = await click.services.tournaments.tables_of(
        tournament, steps.entrant_of(tournament, click.user_id)
    )
    return private.standings_screen(
        tournament, click.presenter(tournament.game_id), click.user_id, page, tables
    )


async def _get(click: Click, number: int) -> Tournament:
    """From outside its server, only for those who play in it."""
    tournament = await click.services.tournaments.get(number)
    at_home = tournament.guild_id == click.interaction.guild_id
    if not at_home and steps.entrant_of(tournament, click.user_id) is None:
        raise UnknownTournament
    return tournament


async def _change(click: Click, number: int, step: Step) -> Tournament:
    await _get(click, number)
    return await click.services.tournaments.change(number, step)


def _in_charge(click: Click, tournament: Tournament) -> bool:
    here = click.interaction.channel_id == tournament.channel_id
    moderator = here and click.interaction.permissions.manage_messages
    entitled = moderator or click.person.among([tournament.organiser])
    return entitled and not steps.has_a_stake(tournament, click.person)
