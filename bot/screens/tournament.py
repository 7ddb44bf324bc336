"""A tournament's public message, and its picture."""

from collections.abc import Sequence

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.palette import Ink
from bot.gamekit import picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player, told_apart
from bot.messages.actions import Verb, a_number
from bot.messages.blocks import Button, Buttons, Picture, Post, Tone, lines, small
from bot.messages.markup import mentions, when
from bot.messages.words import counted, listed, one_line, shown_name
from bot.screens import phone
from bot.screens.parts import STANDINGS
from bot.screens.timing import pace_label
from bot.tournaments import scoring, steps
from bot.tournaments.scoring import Standing
from data.tournament_records import Stage, Tournament
from engines.catalog import GAMES

# Each with the tournament's id.
ENTER = Verb("enter", a_number)
ASK_WITHDRAW = Verb("withdraw?", a_number)
TOURNAMENT_MORE = Verb("tournament", a_number)

_PICTURED = 8
_NAMED = 8
_COLUMNS = {"Games": 474, "Wins": 586, "Pts": 678}
_ENDINGS = {
    Stage.CANCELLED: "This tournament was cancelled.",
    Stage.TOO_FEW: "This tournament was cancelled, as too few had joined when sign-up closed.",
}


def heading(tournament: Tournament) -> str:
    return f"### 🏆 {shown_name(tournament.name)}"


def terms(tournament: Tournament, presenter: AnyPresenter) -> str:
    option = GAMES[tournament.game_id].length.name
    length = presenter.option_labels[option][tournament.options[option]]
    games = f"{counted(tournament.games_each, 'game')} each"
    return " · ".join((presenter.title, length, games, pace_label(tournament.pace)))


def tournament_post(
    tournament: Tournament, presenter: AnyPresenter, pinged: Sequence[int] = ()
) -> Post:
    top = lines(heading(tournament), small(terms(tournament, presenter)))
    more = Button("More", TOURNAMENT_MORE(tournament.id))
    if ending := _ENDINGS.get(tournament.stage):
        return Post(lines(top, ending))
    if tournament.stage is Stage.SIGN_UP:
        entering = [
            Button("Join", ENTER(tournament.id), Tone.MAIN),
            Button("Leave", ASK_WITHDRAW(tournament.id)),
        ]
        controls = [Buttons([*entering, more])]
        texts = (lines(top, _sign_up(tournament, named)) for named in (_NAMED, 4, 0))
        return phone.first_fitting(
            phone.TALLEST, (Post(t, presenter.cover(), controls) for t in texts)
        )
    controls = [Buttons([Button("Standings", STANDINGS(tournament.id, 0), Tone.MAIN), more])]
    picture = _picture(tournament, presenter)
    if tournament.stage is Stage.RUNNING:
        return Post(lines(top, "The games are under way. `/games` lists yours."), picture, controls)
    news = f"{mentions(pinged)} {_verdict(tournament)}".strip()
    return Post(
        lines(news, small(terms(tournament, presenter))), picture, controls, mentions=pinged
    )


def _sign_up(tournament: Tournament, named: int) -> str:
    count, fewest = len(tournament.entrants), steps.fewest_entrants(tournament)
    latest = [shown_name(entrant.name, 16) for entrant in tournament.entrants[::-1][:named]][::-1]
    who = f"{'Latest' if count > named else 'Joined'}: {listed(latest)}" if latest else ""
    return lines(
        f"Sign-up closes {when(tournament.closes_at)}. Then all of your games start at once.",
        f"**{counted(count, 'player')}** so far"
        if count >= fewest
        else f"**{count} of the {fewest} players** needed",
        small(who),
    )


def _verdict(tournament: Tournament) -> str:
    name = shown_name(tournament.name)
    champions = [shown_name(tournament.entrants[n].name) for n in tournament.champions]
    match champions:
        case []:
            return f"🏆 {name} is over, with no champion, as nobody has scored."
        case [champion]:
            return f"🏆 {champion} is the champion of {name}!"
        case [_, _] | [_, _, _]:
            return f"🏆 {listed(champions)} share the title of {name}!"
    return f"🏆 {len(champions)} players share the title of {name}!"


def _picture(tournament: Tournament, presenter: AnyPresenter) -> Picture:
    standings = scoring.standings(tournament)
    shown, over = standings[:_PICTURED], sum(f.points is not None for f in tournament.fixtures)
    rest = len(standings) - len(shown)
    apart = told_apart(
        [Player(s.entrant, one_line(tournament.entrants[s.entrant].name)) for s in shown]
    )
    players = {player.seat: player for player in apart}
    canvas = Canvas(BAND + HEADINGS + ROW * len(shown) + (48 if rest else 12), presenter.cloth())
    progress = f"{over} of {len(tournament.fixtures)} played"
    picture_parts.band(canvas, "Standings", progress if tournament.is_open else "Final")
    for title, x in _COLUMNS.items():
        picture_parts.caption(canvas, title, x, BAND + HEADINGS // 2 + 2)
    for row, standing in enumerate(shown):
        _row(canvas, players[standing.entrant], standing, BAND + HEADINGS + row * ROW)
    if rest:
        picture_parts.caption(
            canvas, f"and {rest} more", MIDDLE, BAND + HEADINGS + ROW * len(shown) + 20
        )
    order = ", ".join(
        f"{s.rank}. {players[s.entrant].plain}: {counted(s.points, 'point')}" for s in shown
    )
    return canvas.picture(f"Standings, {progress}. {order}.")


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
