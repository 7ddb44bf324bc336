"""`/stats` and `/leaderboard`."""

from dataclasses import asdict, replace
from typing import Any

import discord
from discord import app_commands

from bot.interactions import choices
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.messages.blocks import lines
from bot.messages.language import Language
from bot.services import now
from bot.tables.hours import DAY
from bot.tables.table import Table
from cogs.standings import screens
from cogs.standings.history import History
from cogs.standings.ratings import PROVISIONAL_GAMES, is_provisional, rated, shown_rating
from cogs.standings.screens import ACTIVE_DAYS, LEADERS, AtOneGame, Board, Ranked
from data.records import EARLIER_PLAYER
from data.standings import Rating, StandingsStore, Tally
from data.store import Store
from engines.thinking import Level

__all__ = ["History", "Standings"]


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
        ratings = [
            {"server_id": str(guild_id), "game": game, **asdict(rating), "user_id": str(user_id)}
            for (guild_id, game), rating in (await self.store.ratings_of(user_id)).items()
        ]
        return {"ratings": ratings}

    @app_commands.command(description="Someone's games, wins and ratings on this server")
    @app_commands.describe(member="Whose to show, if not your own")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stats(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        await self.bot.run_command(interaction, self._stats, member or interaction.user)

    async def _stats(self, click: Click, person: discord.abc.User) -> None:
        guild_id, interaction = click.member.guild.id, click.interaction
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
        honours = [await hook(interaction, person.id) for hook in self.services.hooks.honours]
        record = None
        if person.id != click.user_id:
            record = await self.store.head_to_head(guild_id, click.user_id, person.id)
        name = person.display_name
        await click.answer(screens.stats_screen(name, games, lines(*honours), record, click.say))

    @app_commands.command(description="The best-rated players of a game on this server")
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=choices.GAME_IDS)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(self, interaction: discord.Interaction, game: str) -> None:
        await self.bot.run_command(interaction, self._leaders, game)

    async def _leaders(self, click: Click, game_id: str) -> None:
        board, hooks = await self._board(click, game_id, click.say), self.services.hooks.champions
        champions = lines(*[await hook(click.interaction, game_id) for hook in hooks])
        await click.answer(screens.leaderboard_screen(click.presenter(game_id), board, champions))

    @handles(screens.POST_LEADERS)
    async def post_leaders(self, click: Click, game_id: str) -> None:
        say = await self.services.languages.of_server(click.member.guild.id)
        board = await self._board(click, game_id, say)
        await click.post(screens.leaderboard_post(click.presenter(game_id).speaking(say), board))

    async def _board(self, click: Click, game_id: str, say: Language) -> Board:
        """They go by name, as a mention shows as a number to whoever has not met its person."""
        guild_id = click.member.guild.id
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

        own = everyone.get(click.user_id)
        return Board(
            [await row(rating) for rating in ranked[:LEADERS]],
            sum(figure in figures[:LEADERS] for figure in figures[LEADERS:]),
            await row(own) if own and own in ranked[LEADERS:] else None,
            0 if own in ranked else max(1, PROVISIONAL_GAMES - (own.rated_games if own else 0)),
        )
