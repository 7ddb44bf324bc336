"""`/stats` and `/leaderboard`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.gamekit.presenter import AnyPresenter
from bot.interactions import choices
from bot.interactions.click import Click
from bot.interactions.permissions import may_post
from bot.interactions.router import RoutingBot
from bot.interactions.venue import can_see
from bot.messages.actions import UnknownControl, Verb, a_text
from bot.messages.blocks import Button, Buttons, Post, Screen, lines, small
from bot.messages.language import Language
from bot.messages.words import shown_name
from bot.screens import phone
from bot.tables.ratings import PROVISIONAL_GAMES, is_provisional, shown_rating
from data.records import EARLIER_PLAYER, Place, Rating
from data.results import Tally
from data.tournament_records import Tournament
from engines.phrases import Phrase

POST_LEADERS = Verb("leaders", a_text)  # with the game's id

_LEADERS = 20
_TITLES_SHOWN = 3
_ON_RATINGS = Phrase(
    "Ratings start at 1000, and come only from games with two or more people on this server. "
    "One with a ? is provisional, as it comes from fewer than {games} games.",
    games=PROVISIONAL_GAMES,
)


class Ranked(NamedTuple):
    rank: int
    name: str
    rating: Rating
    tally: Tally


class Standings(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services
        self._ratings, self._results = bot.services.ratings, bot.services.results
        bot.routes.add(POST_LEADERS, self.post_leaders)

    @app_commands.command(description="Someone's games, wins and ratings on this server")
    @app_commands.describe(member="Whose to show, if not your own")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stats(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        assert interaction.guild_id is not None
        person, presenters = member or interaction.user, self._services.presenters
        say = language_of(interaction)
        ratings = await self._ratings.of_person(person.id)
        rows = [
            f"**{presenters[game_id].title}** · {_record(tally, say)} · "
            + _rating(ratings.get((interaction.guild_id, game_id)), say)
            for game_id, tally in (
                await self._results.tallies(interaction.guild_id, person.id)
            ).items()
        ]
        titles = await self._services.tournaments.won_by(interaction.guild_id, person.id)
        blocks = [
            lines(
                f"### {shown_name(person.display_name)}",
                *(rows or [say("No finished games here yet.")]),
            ),
            lines(
                *(say(_title(interaction, title)) for title in titles[:_TITLES_SHOWN]),
                small(say("{titles} titles in all", titles=len(titles)))
                if len(titles) > _TITLES_SHOWN
                else None,
            ),
            await self._head_to_head(interaction.guild_id, interaction.user.id, person.id, say),
            small(say(_ON_RATINGS)),
        ]
        await replies.privately(interaction, Screen(blocks))

    async def _head_to_head(self, guild_id: int, reader: int, other: int, say: Language) -> str:
        if reader == other:
            return ""
        record = await self._results.head_to_head(guild_id, reader, other)
        if not any(record):
            return say("You have not finished a game against them yet.")
        return say(
            "**Your record against them:** {won} won, {lost} lost, {tied} tied", **record._asdict()
        )

    @app_commands.command(description="The best-rated players of a game on this server")
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=choices.GAME_IDS)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(self, interaction: discord.Interaction, game: str) -> None:
        assert interaction.guild_id is not None
        say = language_of(interaction)
        ranked = await self._leaders(interaction.guild_id, game, say, interaction.user.id)
        leaders, own = ranked[:_LEADERS], next(iter(ranked[_LEADERS:]), None)
        screen = leaderboard_screen(self._services.presenters[game].speaking(say), leaders, own)
        await replies.privately(interaction, screen)

    async def post_leaders(self, click: Click, game_id: str) -> None:
        interaction, presenter = click.interaction, click.presenter(game_id)
        if interaction.guild_id is None:
            raise UnknownControl
        if not may_post(interaction, interaction.permissions):
            raise Refusal("You can only post it in a channel where you may send messages.")
        say = await self._services.languages.of_server(interaction.guild_id)
        leaders = await self._leaders(interaction.guild_id, game_id, say)
        post = leaderboard_post(presenter.speaking(say), leaders)
        if await replies.publicly(interaction, post) is None:
            raise Refusal("That took too long, so nothing was posted. Press it again.")

    async def _leaders(
        self, guild_id: int, game_id: str, say: Language, reader: int | None = None
    ) -> list[Ranked]:
        """The top of the board, and then the reader if they are further down.

        They go by name, since a mention shows as a number to whoever has not met its person lately.
        """
        ratings = await self._ratings.of_game(guild_id, game_id)
        ratings.sort(key=shown_rating, reverse=True)
        figures, found = list(map(shown_rating, ratings)), []
        for rating in ratings[:_LEADERS] + [r for r in ratings[_LEADERS:] if r.user_id == reader]:
            name = await self._results.name_of(guild_id, rating.user_id) or EARLIER_PLAYER
            tally = (await self._results.tallies(guild_id, rating.user_id)).get(game_id, Tally())
            rank = figures.index(shown_rating(rating)) + 1
            found.append(Ranked(rank, say(name) if name == EARLIER_PLAYER else name, rating, tally))
        return found


def leaderboard_screen(
    presenter: AnyPresenter, leaders: Sequence[Ranked], own: Ranked | None
) -> Screen:
    say = presenter.say
    place = own and say(
        "You are number {rank}, with **{rating}**.", rank=own.rank, rating=_figure(own.rating)
    )
    posting = Buttons(
        [Button(say("Post to the channel"), POST_LEADERS(presenter.game_id))] if leaders else []
    )
    screens = (
        Screen([lines(text, place), posting], presenter.accent.rgb)
        for text in _boards(presenter, leaders)
    )
    return phone.first_fitting(phone.TALLEST, screens)


def leaderboard_post(presenter: AnyPresenter, leaders: Sequence[Ranked]) -> Post:
    return phone.first_fitting(phone.TALLEST, map(Post, _boards(presenter, leaders)))


def _boards(presenter: AnyPresenter, leaders: Sequence[Ranked]) -> Iterator[str]:
    """From the fullest down. The dots are escaped, or Discord would renumber a tie."""

    def entry(leader: Ranked, longest: int) -> str:
        return f"{shown_name(leader.name, longest)} · **{_figure(leader.rating)}**"

    say = presenter.say
    heading = f"### {presenter.title} · {say('Top {places}', places=_LEADERS)}"
    full = lines(*(f"{x.rank}\\. {entry(x, 32)} · {_record(x.tally, say)}" for x in leaders))
    yield lines(heading, full or say("Nobody is rated here yet."), small(say(_ON_RATINGS)))
    for longest in (32, 14, 10, 6):
        yield lines(heading, *(f"{x.rank}\\. {entry(x, longest)}" for x in leaders))


def _title(interaction: discord.Interaction, won: Tournament) -> Phrase:
    if can_see(interaction, Place(won.id, won.channel_id, won.parent_id)):
        return Phrase("🏆 Champion of {tournament}", tournament=shown_name(won.name))
    return Phrase("🏆 Champion of a tournament")


def _record(tally: Tally, say: Language) -> str:
    games = say("{n} game", "{n} games", context="the {games} of a record", n=tally.games)
    return say("{n} win in {games}", "{n} wins in {games}", n=tally.wins, games=games)


def _rating(rating: Rating | None, say: Language) -> str:
    return say("rating **{rating}**", rating=_figure(rating)) if rating else say("not rated yet")


def _figure(rating: Rating) -> str:
    return f"{shown_rating(rating)}{'?' if is_provisional(rating) else ''}"
