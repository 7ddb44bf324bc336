"""`/stats` and `/leaderboard`."""

from dataclasses import asdict, replace
from typing import Any

import discord
from discord import app_commands

from bot.delivery import replies
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.interactions import choices
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.permissions import may_post
from bot.interactions.router import RoutingBot
from bot.messages.actions import UnknownControl
from bot.messages.blocks import lines
from bot.messages.language import Language
from bot.services import now
from bot.tables.hours import DAY
from bot.tables.table import Table
from cogs.standings.history import History
from cogs.standings.ratings import PROVISIONAL_GAMES, is_provisional, rated, shown_rating
from cogs.standings.screens import (
    ACTIVE_DAYS,
    LEADERS,
    POST_LEADERS,
    AtOneGame,
    Board,
    Ranked,
    leaderboard_post,
    leaderboard_screen,
    stats_screen,
)
from data.records import EARLIER_PLAYER
from data.standings import Rating, StandingsStore, Tally
from data.store import Store
from engines.thinking import Level


async def setup(bot: RoutingBot) -> None:
    await bot.add_cog(Standings(bot))
    await bot.add_cog(History(bot))


async def rate(inside: Store, table: Table) -> Table:
    """Rate a result in the transaction that stores it, so that it is rated exactly once."""
    if table.guild_id is None or table.friendly:
        return table
    store = StandingsStore(inside.database)
    before = await store.ratings_at(table.guild_id, table.game_id, table.players)
    result, after = rated(table.result, before)
    await store.save(table.guild_id, table.game_id, after)
    return replace(table, result=result)


async def keep_score(inside: Store, table: Table) -> Table:
    """Add a result to the running score of the people who played it, whatever the game."""
    people = [outcome.person for outcome in table.result if outcome.person and outcome.place]
    if table.guild_id is None or len(people) < 2:
        return table
    wins = await StandingsStore(inside.database).wins_among(table.guild_id, people)
    result = (
        o._replace(wins=wins[o.person] + o.won if o.person in wins else None) for o in table.result
    )
    return replace(table, result=tuple(result))


class Standings(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        self.store, hooks = StandingsStore(self.services.store.database), self.services.hooks
        hooks.result += rate, keep_score
        hooks.export.append(self.export)
        hooks.forget.append(lambda user_id, _: self.store.delete_ratings(user_id))

    async def export(self, user_id: int) -> dict[str, Any]:
        return {
            "ratings": [
                {
                    "server_id": str(guild_id),
                    "game": game,
                    **asdict(rating),
                    "user_id": str(user_id),
                }
                for (guild_id, game), rating in (await self.store.ratings_of(user_id)).items()
            ]
        }

    @app_commands.command(description="Someone's games, wins and ratings on this server")
    @app_commands.describe(member="Whose to show, if not your own")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stats(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        assert interaction.guild_id is not None
        guild_id, reader, person = (
            interaction.guild_id,
            interaction.user,
            member or interaction.user,
        )
        ratings = await self.store.ratings_of(person.id)
        alone = await self.store.against_computers(guild_id, person.id)
        in_all, for_rating = [
            await self.store.tallies(guild_id, person.id, rated=only) for only in (False, True)
        ]
        games = {
            self.services.presenters[game_id].title: AtOneGame(
                tally,
                for_rating.get(game_id, Tally()),
                ratings.get((guild_id, game_id)),
                {Level(level): each for (game, level), each in alone.items() if game == game_id},
            )
            for game_id, tally in in_all.items()
        }
        honours = lines(
            *[await hook(interaction, person.id) for hook in self.services.hooks.honours]
        )
        record = (
            None
            if person == reader
            else await self.store.head_to_head(guild_id, reader.id, person.id)
        )
        screen = stats_screen(person.display_name, games, honours, record, language_of(interaction))
        await replies.privately(interaction, screen)

    @app_commands.command(description="The best-rated players of a game on this server")
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=choices.GAME_IDS)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(self, interaction: discord.Interaction, game: str) -> None:
        assert interaction.guild_id is not None
        say = language_of(interaction)
        board = await self._board(interaction.guild_id, game, say, interaction.user.id)
        champions = lines(
            *[await hook(interaction, game) for hook in self.services.hooks.champions]
        )
        screen = leaderboard_screen(self.services.presenters[game].speaking(say), board, champions)
        await replies.privately(interaction, screen)

    @handles(POST_LEADERS)
    async def post_leaders(self, click: Click, game_id: str) -> None:
        interaction, presenter = click.interaction, click.presenter(game_id)
        if interaction.guild_id is None:
            raise UnknownControl
        if not may_post(interaction, interaction.permissions):
            raise Refusal("You can only post it in a channel where you may send messages.")
        say = await self.services.languages.of_server(interaction.guild_id)
        board = await self._board(interaction.guild_id, game_id, say, click.user_id)
        post = leaderboard_post(presenter.speaking(say), board)
        if await replies.publicly(interaction, post) is None:
            raise Refusal("That took too long, so nothing was posted. Press it again.")

    async def _board(self, guild_id: int, game_id: str, say: Language, reader: int) -> Board:
        """They go by name, as a mention shows as a number to whoever has not met its person."""
        everyone = await self.store.ratings_at(guild_id, game_id)
        active = await self.store.lately_rated(guild_id, game_id, now(), ACTIVE_DAYS * DAY)
        ranked = [r for r in everyone.values() if r.user_id in active and not is_provisional(r)]
        ranked.sort(key=shown_rating, reverse=True)
        figures = list(map(shown_rating, ranked))

        async def row(rating: Rating) -> Ranked:
            name = await self.store.name_of(guild_id, rating.user_id) or EARLIER_PLAYER
            tallies = await self.store.tallies(guild_id, rating.user_id, rated=True)
            rank = figures.index(shown_rating(rating)) + 1
            name = say(name) if name == EARLIER_PLAYER else name
            return Ranked(rank, name, rating, tallies.get(game_id, Tally()))

        own = everyone.get(reader)
        return Board(
            [await row(rating) for rating in ranked[:LEADERS]],
            sum(figure in figures[:LEADERS] for figure in figures[LEADERS:]),
            await row(own) if own and own in ranked[LEADERS:] else None,
            0 if own in ranked else max(1, PROVISIONAL_GAMES - (own.rated_games if own else 0)),
        )
