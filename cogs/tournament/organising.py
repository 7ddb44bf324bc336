"""`/tournament`, the next season, and what an organiser or a moderator can do."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.interactions import choices, opening
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.translator import described
from bot.interactions.venue import venue_for
from bot.messages.blocks import lines
from bot.messages.markup import channel_link
from bot.messages.words import one_line
from bot.screens.dialogs import notice
from bot.services import now
from bot.tables import presence
from bot.tables.hours import HOUR
from bot.tables.table import Person
from cogs.tournament import private_screens as private
from cogs.tournament import screens as public
from cogs.tournament import steps
from cogs.tournament.service import LONGEST_SIGN_UP, Step, Tournaments, UnknownTournament
from data.delivery import Ping, Reason
from data.records import Pace
from data.tournaments import Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase

_VARIED = "each"
_GAMES = [*choices.GAME_IDS, *choices.among(each=described("A different game each round"))]
_ADVICE = Phrase(
    "Press Join to play in it yourself. Under More, you can start it early or cancel it."
)


class Organising(Cog):
    """The part of the tournament's cog that is for those in charge."""

    tournaments: Tournaments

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

    @app_commands.command(description="Organise a league, or a live game night in rounds")
    @app_commands.describe(
        name="What it is called",
        game="Which game",
        games="How many games each player has (3 unless you choose)",
        sign_up_hours="How long people can join (24 hours unless you choose)",
        length="Full games, or short ones",
        pace="How long a turn may take. Live makes it a game night",
    )
    @app_commands.choices(game=_GAMES, length=choices.LENGTHS, pace=choices.PACES)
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
        async def organise(click: Click) -> None:
            if not one_line(name):
                raise Refusal("Give the tournament a name.")
            if (varied := game == _VARIED) and pace not in (None, Pace.LIVE):
                raise Refusal("Only a live tournament has rounds. Choose that pace, or one game.")
            server = await self.services.store.servers.of(click.guild_id)
            rules, size = GAMES[next(iter(GAMES)) if varied else game], length or server.length
            # A tournament's games start unattended, so they are not live unless that is asked for.
            usual_pace = Pace.DAY if server.pace is Pace.LIVE else server.pace
            draft = Tournament(
                guild_id=click.member.guild.id,
                name=one_line(name),
                game_id=rules.id,
                options={rules.length.name: rules.length_named(size)},
                varied=size if varied else "",
                pace=Pace.LIVE if varied else Pace(pace or usual_pace),
                games_each=games,
                sign_up_hours=sign_up_hours,
            )
            await self._open(click, draft, [])

        await self.bot.run_command(interaction, organise)

    @handles(public.RUN_AGAIN)
    async def run_again(self, click: Click, number: int) -> None:
        last = await self._get(click, number)
        draft = steps.next_season(last, click.person, _manager(click, last))
        players = (entrant.user_id for entrant in last.entrants if not entrant.out)
        await self._open(click, draft, [p for p in players if p and p != click.user_id])

    async def _open(self, click: Click, draft: Tournament, guests: list[int]) -> None:
        services, organiser, say = self.services, click.person, click.say
        server = await services.store.servers.of(draft.guild_id)
        venue = await venue_for(click, replace(server, threads=False))
        draft = replace(draft, channel_id=venue.channel_id, parent_id=venue.parent_id)
        draft = replace(draft, organiser=organiser.id, closes_at=now() + draft.sign_up_hours * HOUR)
        await self.tournaments.require_room(draft, organiser)  # before any ping is counted
        pings = await opening.role_pings(click, venue, server)
        for guest in guests:
            if await services.invitations.may_ping(guest, organiser.id):
                pings.append(Ping(guest, Reason.INVITED))
        await self.tournaments.create(draft, organiser, pings)
        link = channel_link(draft.guild_id, venue.channel_id)
        here = venue.channel_id == click.interaction.channel_id
        news = say("Sign-up is open.") if here else say("Sign-up is open in {link}", link=link)
        advice = (
            say("You have joined, and the others are invited.") if draft.entrants else say(_ADVICE)
        )
        await click.answer(notice(lines(news, advice)))

    @handles(public.TOURNAMENT_MORE)
    async def more(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)
        presenter, manager = click.presenter(steps.game_of(tournament)), _manager(click, tournament)
        await click.answer(private.more_screen(tournament, presenter, click.user_id, manager))

    @handles(private.START_NOW)
    async def start_now(self, click: Click, number: int) -> None:
        await self._change(
            click, number, lambda t: steps.close_sign_up(t, now(), _manager(click, t))
        )
        await click.tell(Phrase("Sign-up has closed, and the tables are opening."))

    @handles(private.ASK_END_EARLY)
    async def ask_to_end_early(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)
        steps.end_early(tournament, _manager(click, tournament))  # refuse now, and not after asking
        await click.answer(private.question(private.END_EARLY(number), tournament, click.say))

    @handles(private.END_EARLY)
    async def end_early(self, click: Click, number: int) -> None:
        await self._change(click, number, lambda t: steps.end_early(t, _manager(click, t)))
        await click.tell(Phrase("No more rounds will start."))

    @handles(private.ASK_REMOVE)
    async def ask_to_remove(self, click: Click, number: int) -> None:
        tournament, person = await self._get(click, number), next(iter(click.picked), 0)
        steps.remove(tournament, person, _manager(click, tournament))  # as above
        name = next(each.name for each in tournament.entrants if each.user_id == person)
        await click.answer(
            private.question(private.REMOVE(number, person), tournament, click.say, name)
        )

    @handles(private.REMOVE)
    async def remove(self, click: Click, number: int, person: int) -> None:
        tournament = await self._change(
            click, number, lambda t: steps.remove(t, person, _manager(click, t))
        )
        for table in await self.tournaments.tables_of(tournament, person):
            await self.services.tables.change(table.id, partial(presence.remove, user_id=person))
        await click.tell(Phrase("They have been removed."))

    @handles(private.ASK_CALL_OFF)
    async def ask_to_call_off(self, click: Click, number: int) -> None:
        tournament = await self._get(click, number)
        steps.cancel(tournament, _manager(click, tournament))  # as above
        await click.answer(private.question(private.CALL_OFF(number), tournament, click.say))

    @handles(private.CALL_OFF)
    async def call_off(self, click: Click, number: int) -> None:
        await self._change(click, number, lambda t: steps.cancel(t, _manager(click, t)))
        await click.tell(Phrase("You have cancelled the tournament."))


def _manager(click: Click, tournament: Tournament) -> Person | None:
    """Return the clicker, if they are the organiser or a moderator of the tournament's channel."""
    here = click.interaction.channel_id == tournament.channel_id
    moderator = here and click.interaction.permissions.manage_messages
    return click.person if moderator or click.person.among([tournament.organiser]) else None
