"""What `/stats` and `/leaderboard` show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_text
from bot.messages.blocks import Button, Buttons, Post, Screen, lines, small
from bot.messages.language import Language
from bot.messages.words import shown_name
from bot.screens.pages import also_placed
from bot.screens.scenes import SHORT_NAME
from cogs.standings.ratings import PROVISIONAL_GAMES, is_provisional, shown_rating
from data.standings import HeadToHead, Rating, Tally
from engines.phrases import Phrase
from engines.thinking import Level

POST_LEADERS = Verb("leaders", a_text)  # with the game's id


LEADERS, ACTIVE_DAYS = 20, 30
_WITH_RECORDS = 10  # A longer list has only one short line for each.


_ON_RATINGS = Phrase(
    "Ratings start at 1000, and come only from games with two or more people on this server. "
    "One with a ? is provisional, as it comes from fewer than {games} games.",
    games=PROVISIONAL_GAMES,
)
_ON_RANKS = Phrase(
    "To be ranked takes {games} rated games, one of them in the last {days} days.",
    games=PROVISIONAL_GAMES,
    days=ACTIVE_DAYS,
)


_BY_LEVEL = {
    Level.EASY: Phrase("🤖 Easy: {wins} of {games} won"),
    Level.NORMAL: Phrase("🤖 Normal: {wins} of {games} won"),
    Level.HARD: Phrase("🤖 Hard: {wins} of {games} won"),
}


class AtOneGame(NamedTuple):
    in_all: Tally
    rated: Tally
    rating: Rating | None
    by_level: Mapping[Level, Tally]  # against computers alone


class Ranked(NamedTuple):
    rank: int
    name: str
    rating: Rating
    tally: Tally


class Board(NamedTuple):
    leaders: Sequence[Ranked]
    tied: int = 0  # how many more share the last of those places
    own: Ranked | None = None  # the reader, if they are further down
    needed: int = 0  # rated games, before the reader is ranked


def stats_screen(
    name: str,
    games: Mapping[str, AtOneGame],
    honours: str,
    record: HeadToHead | None,
    say: Language,
) -> Screen:
    """Show a person's games by title. `record` is the reader's against them, if they differ."""
    rows = [_at_one_game(title, game, say) for title, game in games.items()]
    against = ""
    if record and any(record):
        against = say(
            "**Your record against them:** {won} won, {lost} lost, {tied} tied", **record._asdict()
        )
    elif record:
        against = say("You have not finished a game against them yet.")
    nothing = None if rows or honours else say("No finished games here yet.")
    top = lines(f"### {shown_name(name)}", *rows, nothing)
    return Screen([top, honours, against, small(say(_ON_RATINGS))])


def _at_one_game(title: str, game: AtOneGame, say: Language) -> str:
    in_all, rated, rating, by_level = game
    figure = say("rating **{rating}**", rating=_figure(rating)) if rating else say("not rated yet")
    more = rating and in_all != rated
    return lines(
        f"**{title}** · {_record(rated if rating else in_all, say)} · {figure}",
        small(say("With unrated games: {record}", record=_record(in_all, say))) if more else None,
        *(small(say(_BY_LEVEL[k], **by_level[k]._asdict())) for k in _BY_LEVEL if k in by_level),
    )


def leaderboard_screen(presenter: AnyPresenter, board: Board, champions: str = "") -> Screen:
    say, own = presenter.say, board.own
    place = own and say(
        "You are number {rank}, with **{rating}**.", rank=own.rank, rating=_figure(own.rating)
    )
    if board.needed:
        place = say(
            "You need {n} more rated game to be ranked.",
            "You need {n} more rated games to be ranked.",
            n=board.needed,
        )
    posting = [Button(say("Post to the channel"), POST_LEADERS(presenter.game_id))]
    text = lines(_board(presenter, board), place)
    return Screen([champions, text, Buttons(posting if board.leaders else [])])


def leaderboard_post(presenter: AnyPresenter, board: Board) -> Post:
    return Post(_board(presenter, board))


def _board(presenter: AnyPresenter, board: Board) -> str:
    """List the leaders. The dots are escaped, or Discord would renumber a tie."""
    say, leaders, few = presenter.say, board.leaders, len(board.leaders) <= _WITH_RECORDS
    rows = [
        f"{x.rank}\\. {shown_name(x.name, 32 if few else SHORT_NAME)} · **{_figure(x.rating)}**"
        + (f" · {_record(x.tally, say)}" if few else "")
        for x in leaders
    ]
    return lines(
        f"### {presenter.title} · {say('Top {places}', places=LEADERS)}",
        *rows or [say("Nobody is ranked here yet.")],
        also_placed(leaders[-1].rank, board.tied, say) if leaders else None,
        small(say(_ON_RANKS)) if few else None,
    )


def _record(tally: Tally, say: Language) -> str:
    games = say("{n} game", "{n} games", context="the {games} of a record", n=tally.games)
    return say("{n} win in {games}", "{n} wins in {games}", n=tally.wins, games=games)


def _figure(rating: Rating) -> str:
    return f"{shown_rating(rating)}{'?' if is_provisional(rating) else ''}"
