"""`/stats` and `/leaderboard`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.interactions.router import RoutingBot
from bot.messages.blocks import Screen, lines, small
from bot.messages.words import counted, isolated, literal
from bot.tables.results import shown_rating
from data.records import Rating
from engines.catalog import GAMES

_LEADERS = 20
_ON_RATINGS = (
    "Ratings start at 1000, and come only from games with two or more people on this server."
)


def _record(rating: Rating) -> str:
    return f"{counted(rating.wins, 'win')} in {counted(rating.games, 'game')}"


class Standings(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._presenters = bot.services.presenters
        self._ratings = bot.services.ratings

    @app_commands.command(description="Someone's games, wins and ratings on this server")
    @app_commands.describe(member="Whose to show, if not your own")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def stats(
        self, interaction: discord.Interaction, member: discord.Member | None = None
    ) -> None:
        person = member or interaction.user
        rows = [
            f"**{self._presenters[game_id].title}** · {_record(rating)} · "
            + (f"rating **{shown_rating(rating)}**" if rating.rated_games else "not rated yet")
            for (guild_id, game_id), rating in (await self._ratings.of_person(person.id)).items()
            if guild_id == interaction.guild_id
        ]
        text = lines(
            f"### {literal(person.display_name)}",
            *(rows or ["No finished games here yet."]),
            small(_ON_RATINGS),
        )
        await replies.privately(interaction, Screen([text]))

    @app_commands.command(description="The best-rated players of a game on this server")
    @app_commands.describe(game="Which game")
    @app_commands.choices(
        game=[
            app_commands.Choice(name=name.replace("-", " ").title(), value=name) for name in GAMES
        ]
    )
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def leaderboard(self, interaction: discord.Interaction, game: str) -> None:
        assert interaction.guild_id is not None
        presenter = self._presenters[game]
        leaders = await self._ratings.leaders(interaction.guild_id, game, _LEADERS)
        rows = []
        for rank, rating in enumerate(leaders, 1):
            # Not a mention, which shows as a number to whoever has not met its person lately.
            name = await self._ratings.name_of(interaction.guild_id, rating.user_id)
            shown = isolated(literal(name)) if name else "An earlier player"
            rows.append(f"{rank}. {shown} · **{shown_rating(rating)}** · {_record(rating)}")
        blocks = [
            f"### {presenter.title} · Leaderboard",
            lines(*rows) or "Nobody is rated here yet.",
            small(_ON_RATINGS),
        ]
        await replies.privately(interaction, Screen(blocks, presenter.accent.rgb))
