"""A tournament's standings as a picture, with a podium once it is over."""

from collections.abc import Mapping, Sequence

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas, Cloth
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.gamekit import moments, picture_parts
from bot.gamekit.picture_parts import BAND, HEADINGS, ROW
from bot.gamekit.scene import Player, told_apart
from bot.messages.blocks import Picture
from bot.messages.language import Language
from bot.screens.scenes import name_of
from cogs.tournament import scoring
from cogs.tournament.scoring import Standing
from data.tournaments import Stage, Tournament
from engines.phrases import Phrase

_PICTURED = 8
_COLUMNS = {
    Phrase("Games", context="column"): 474,
    Phrase("Wins", context="column"): 586,
    Phrase("Pts", context="column"): 678,
}
_PODIUM, _STEP = 330, 228  # its height, and the width of a step
_STEPS = MIDDLE, MIDDLE - _STEP - 6, MIDDLE + _STEP + 6
_PLACES = {1: (235, Ink.GOLD), 2: (190, Ink.MIST), 3: (150, Ink.ORANGE)}  # a step's height and ink


def standings_picture(tournament: Tournament, cloth: Cloth, say: Language) -> Picture:
    standings, over = scoring.standings(tournament), tournament.stage is Stage.FINISHED
    shown = standings[:_PICTURED] if standings[_PICTURED + 1 :] else standings  # one more fits
    rest = len(standings) - len(shown)
    named = (
        Player(s.entrant, name_of(tournament.entrants[s.entrant], say), say=say) for s in shown
    )
    players = {player.seat: player for player in told_apart(list(named))}
    best = [standing for standing in shown[: len(_STEPS)] if over and standing.points]
    rows, top = shown[len(best) :], BAND + (_PODIUM if best else 0)
    bottom = top + (HEADINGS + ROW * len(rows) if rows else 0)
    canvas = moments.backdrop(cloth, bottom + (48 if rest else 12), top)
    progress = say("Final", context="standings") if over else _progress(tournament, say)
    picture_parts.band(canvas, say("Standings"), progress)
    _podium(canvas, players, best, top)
    for title, x in _COLUMNS.items() if rows else ():
        picture_parts.caption(canvas, say(title), x, top + HEADINGS // 2 + 2)
    for row, standing in enumerate(rows):
        _row(canvas, players[standing.entrant], standing, top + HEADINGS + row * ROW)
    if rest:
        picture_parts.caption(canvas, say("and {others} more", others=rest), MIDDLE, bottom + 20)
    order = ", ".join(
        f"{s.rank}. {players[s.entrant].plain}: " + say("{n} point", "{n} points", n=s.points)
        for s in shown
    )
    if best:
        return canvas.picture(say("The podium, and the final standings. {order}.", order=order))
    return canvas.picture(say("Standings, {progress}. {order}.", progress=progress, order=order))


def _progress(tournament: Tournament, say: Language) -> str:
    if tournament.in_rounds:
        return say(
            "Round {round} of {rounds}", round=tournament.round, rounds=tournament.games_each
        )
    over = sum(fixture.points is not None for fixture in tournament.fixtures)
    return say("{over} of {games} played", over=over, games=len(tournament.fixtures))


def _podium(
    canvas: Canvas, players: Mapping[int, Player], best: Sequence[Standing], floor: int
) -> None:
    for standing, x in zip(best, _STEPS, strict=False):
        player, (height, ink) = players[standing.entrant], _PLACES[standing.rank]
        top, points = floor - height, player.say("{n} point", "{n} points", n=standing.points)
        canvas.panel((x - _STEP // 2, top, x + _STEP // 2, floor - 4), ink, radius=14)
        canvas.sentence(player.drawn, x, top - 36, Size.TITLE, ink, "centre", Face.SERIF, _STEP)
        canvas.text(str(standing.rank), x, top + 48, Size.FIGURE, Ink.SUMI, "centre", Face.SERIF)
        canvas.sentence(points, x, floor - 36, Size.BODY, Ink.SUMI, "centre", Face.SANS, _STEP - 20)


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
