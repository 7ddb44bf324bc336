"""What `/stats` and `/leaderboard` show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_text
from bot.messages.blocks import Button, Buttons, Post, Screen, lines, small
from bot.messages.language import Language
from bot.messages.words import shown_name
from bot.screens.scenes import SHORT_NAME
from cogs.standings.ratings import PROVISIONAL_GAMES, is_provisional, shown_rating
from data.standings import HeadToHead, Rating, Tally
from engines.phrases import Phrase
from engines.thinking import Level

POST_LEADERS = Verb("leaders", a_text)  # with the game's id


LEADERS = 20
_WITH_RECORDS = 10  # A longer list has only one short line for each.


_ON_RATINGS = Phrase(
    "Ratings start at 1000, and come only from games with two or more people on this server. "
    "One with a ? is provisional, as it comes from fewer than {games} games.",
    games=PROVISIONAL_GAMES,
)


_BY_LEVEL = {
    Level.EASY: Phrase("🤖 Easy: {wins} of {games} won"),
    Level.NORMAL: Phrase("🤖 Normal: {wins} of {games} won"),
    Level.HARD: Phrase("🤖 Hard: {wins} of {games} won"),
}


class AtOneGame(NamedTuple):
    tally: Tally
    rating: Rating | None
    by_level: Mapping[Level, Tally]  # against computers alone


class Ranked(NamedTuple):
    rank: int
    name: str
    rating: Rating
    tally: Tally


def stats_screen(
    name: str,
    games: Mapping[str, AtOneGame],
    honours: str,
    record: HeadToHead | None,
    say: Language,
) -> Screen:
    """Show a person's games by title. `record` is the reader's against them, if they differ."""
    rows = [
        lines(
            f"**{title}** · {_record(tally, say)} · {_rating(rating, say)}",
            *(
                small(say(_BY_LEVEL[k], **by_level[k]._asdict()))
                for k in _BY_LEVEL
                if k in by_level
            ),
        )
        for title, (tally, rating, by_level) in games.items()
    ]
    against = ""
    if record and any(record):
        against = say(
            "**Your record against them:** {won} won, {lost} lost, {tied} tied", **record._asdict()
        )
    elif record:
        against = say("You have not finished a game against them yet.")
    top = lines(f"### {shown_name(name)}", *(rows or [say("No finished games here yet.")]))
    return Screen([top, honours, against, small(say(_ON_RATINGS))])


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
    return Screen([lines(_board(presenter, leaders), place), posting])


def leaderboard_post(presenter: AnyPresenter, leaders: Sequence[Ranked]) -> Post:
    return Post(_board(presenter, leaders))


def _board(presenter: AnyPresenter, leaders: Sequence[Ranked]) -> str:
    """List the leaders. The dots are escaped, or Discord would renumber a tie."""
    say, few = presenter.say, len(leaders) <= _WITH_RECORDS
    rows = [
        f"{x.rank}\\. {shown_name(x.name, 32 if few else SHORT_NAME)} · **{_figure(x.rating)}**"
        + (f" · {_record(x.tally, say)}" if few else "")
        for x in leaders
    ]
    return lines(
        f"### {presenter.title} · {say('Top {places}', places=LEADERS)}",
        *rows or [say("Nobody is rated here yet.")],
        small(say(_ON_RATINGS)) if few else None,
    )


def _record(tally: Tally, say: Language) -> str:
    games = say("{n} game", "{n} games", context="the {games} of a record", n=tally.games)
    return say("{n} win in {games}", "{n} wins in {games}", n=tally.wins, games=games)


def _rating(rating: Rating | None, say: Language) -> str:
    return say("rating **{rating}**", rating=_figure(rating)) if rating else say("not rated yet")


def _figure(rating: Rating) -> str:
    return f"{shown_rating(rating)}{'?' if is_provisional(rating) else ''}"
