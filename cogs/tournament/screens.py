"""A tournament's public message, and its picture."""

from collections.abc import Sequence

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player, told_apart
from bot.messages.actions import Verb, a_number, two_numbers
from bot.messages.blocks import Button, Buttons, Picture, Post, Tone, lines, small
from bot.messages.language import Language
from bot.messages.markup import mentions, when
from bot.messages.words import shown_name
from bot.screens.scenes import name_of
from bot.screens.timing import pace_label
from cogs.tournament import scoring, steps
from cogs.tournament.scoring import Standing
from data.tournaments import Stage, Tournament
from engines.catalog import GAMES
from engines.phrases import Phrase

STANDINGS = Verb("standings", two_numbers)  # a tournament, and a page
# Each with the tournament's id.
ENTER = Verb("enter", a_number)
ASK_WITHDRAW = Verb("withdraw?", a_number)
TOURNAMENT_MORE = Verb("tournament", a_number)

_PICTURED = 8
_NAMED = 8
_COLUMNS = {
    Phrase("Games", context="column"): 474,
    Phrase("Wins", context="column"): 586,
    Phrase("Pts", context="column"): 678,
}
_ENDINGS = {
    Stage.CANCELLED: Phrase("This tournament was cancelled."),
    Stage.TOO_FEW: Phrase(
        "This tournament was cancelled, as too few had joined when sign-up closed."
    ),
}


def heading(tournament: Tournament) -> str:
    return f"### 🏆 {shown_name(tournament.name)}"


def terms(tournament: Tournament, presenter: AnyPresenter) -> str:
    option, say = GAMES[tournament.game_id].length.name, presenter.say
    length = say(presenter.option_labels[option][tournament.options[option]])
    games = say("{n} game each", "{n} games each", n=tournament.games_each)
    return " · ".join((presenter.title, length, games, pace_label(tournament.pace, say)))


def tournament_post(
    tournament: Tournament, presenter: AnyPresenter, pinged: Sequence[int] = ()
) -> Post:
    say = presenter.say
    top = lines(heading(tournament), small(terms(tournament, presenter)))
    more = Button(say("More"), TOURNAMENT_MORE(tournament.id))
    if ending := _ENDINGS.get(tournament.stage):
        return Post(lines(top, say(ending)))
    if tournament.stage is Stage.SIGN_UP:
        entering = [
            Button(say("Join"), ENTER(tournament.id), Tone.MAIN),
            Button(say("Leave"), ASK_WITHDRAW(tournament.id)),
        ]
        text = lines(top, _sign_up(tournament, say))
        return Post(text, presenter.cover(), [Buttons([*entering, more])])
    controls = [Buttons([Button(say("Standings"), STANDINGS(tournament.id, 0), Tone.MAIN), more])]
    picture = _picture(tournament, presenter)
    if tournament.stage is Stage.RUNNING:
        return Post(
            lines(top, say("The games are under way. `/games` lists yours.")), picture, controls
        )
    news = f"{mentions(pinged)} 🏆 {_verdict(tournament, say)}".strip()
    return Post(
        lines(news, small(terms(tournament, presenter))), picture, controls, mentions=pinged
    )


def tournament_ping(tournament: Tournament, pinged: Sequence[int], say: Language) -> Post:
    name = shown_name(tournament.name)
    news = say("The tournament {tournament} has been cancelled.", tournament=name)
    if tournament.stage is Stage.FINISHED:
        news = f"🏆 {_verdict(tournament, say)}"
    return Post(f"{news} {mentions(pinged)}".strip(), mentions=pinged)


def _sign_up(tournament: Tournament, say: Language) -> str:
    count, fewest = len(tournament.entrants), steps.fewest_entrants(tournament)
    latest = [shown_name(name_of(entrant, say), 16) for entrant in tournament.entrants[-_NAMED:]]
    who = (
        say("Latest: {names}", names=latest)
        if count > _NAMED
        else say("Joined: {names}", names=latest)
    )
    return lines(
        say(
            "Sign-up closes {when}. Then all of your games start at once.",
            when=when(tournament.closes_at),
        ),
        say("**{n} player** so far", "**{n} players** so far", n=count)
        if count >= fewest
        else say("Players: **{joined}**, and it takes {fewest}", joined=count, fewest=fewest),
        small(who) if latest else None,
    )


def _verdict(tournament: Tournament, say: Language) -> str:
    name = shown_name(tournament.name)
    champions = [shown_name(name_of(tournament.entrants[n], say)) for n in tournament.champions]
    match champions:
        case []:
            return say(
                "{tournament} is over, with no champion, as nobody has scored.", tournament=name
            )
        case [champion]:
            return say("{name} is the champion of {tournament}!", name=champion, tournament=name)
        case [_, _] | [_, _, _]:
            return say("{names} share the title of {tournament}!", names=champions, tournament=name)
    return say(
        "{many} players share the title of {tournament}!", many=len(champions), tournament=name
    )


def _picture(tournament: Tournament, presenter: AnyPresenter) -> Picture:
    standings, say = scoring.standings(tournament), presenter.say
    shown, over = standings[:_PICTURED], sum(f.points is not None for f in tournament.fixtures)
    rest = len(standings) - len(shown)
    apart = told_apart(
        [Player(s.entrant, name_of(tournament.entrants[s.entrant], say), say=say) for s in shown]
    )
    players = {player.seat: player for player in apart}
    canvas = Canvas(BAND + HEADINGS + ROW * len(shown) + (48 if rest else 12), presenter.cloth)
    progress = say("{over} of {games} played", over=over, games=len(tournament.fixtures))
    picture_parts.band(
        canvas,
        say("Standings"),
        progress if tournament.is_open else say("Final", context="standings"),
    )
    for title, x in _COLUMNS.items():
        picture_parts.caption(canvas, say(title), x, BAND + HEADINGS // 2 + 2)
    for row, standing in enumerate(shown):
        _row(canvas, players[standing.entrant], standing, BAND + HEADINGS + row * ROW)
    if rest:
        picture_parts.caption(
            canvas,
            say("and {others} more", others=rest),
            MIDDLE,
            BAND + HEADINGS + ROW * len(shown) + 20,
        )
    order = ", ".join(
        f"{s.rank}. {players[s.entrant].plain}: " + say("{n} point", "{n} points", n=s.points)
        for s in shown
    )
    return canvas.picture(say("Standings, {progress}. {order}.", progress=progress, order=order))


def _row(canvas: Canvas, player: Player, standing: Standing, top: int) -> None:
    middle, leads = top + (ROW - 4) // 2, standing.rank == 1 and standing.points > 0
    canvas.panel(
        (MARGIN, top, RIGHT, top + ROW - 4), canvas.cloth.light, Ink.GOLD if leads else None, 14
    )
    if standing.points:
        canvas.put(picture_parts.medal(standing.rank), MARGIN + 42, middle)
    picture_parts.nameplate(canvas, player, MARGIN + 82, middle, 320)
    figures = (standing.played, Ink.MIST), (standing.wins, Ink.PAPER), (standing.points, Ink.GOLD)
    for (figure, ink), x in zip(figures, _COLUMNS.values(), strict=True):
        canvas.text(str(figure), x, middle, ink=ink, align="centre")
