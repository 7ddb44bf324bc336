"""How a game that has been played out is presented: its places, turning point and running score."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import Any

from bot.drawing.canvas import MARGIN, MIDDLE, RIGHT, Canvas
from bot.drawing.lettering import Face, Size
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sketch, Sprite, around
from bot.gamekit import moments
from bot.gamekit.picture_parts import blossom, medal, nameplate
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player, Scene
from bot.messages.blocks import Picture, lines, sentences
from bot.messages.words import shown_name
from bot.screens.scenes import final_scene
from bot.tables.table import Table

_HERO, _ROW, _NOTE = 124, 60, 44
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def places(table: Table, presenter: AnyPresenter) -> Iterator[str]:
    """Yield everyone's place and score as a list, and then as one paragraph with short names."""
    scene = final_scene(table, None, presenter.say)

    def entry(seat: int, name: str) -> str:
        place = scene.view.places[seat]
        mark = _MEDALS.get(place, f"**{place}.**") if scene.players[seat].played else ""
        return f"{mark} {name}: {_score(presenter, scene, seat)}".lstrip()

    yield lines(*(entry(seat, scene.name(seat)) for seat in scene.ranking))
    entries = (entry(seat, shown_name(scene.players[seat].name, 8)) for seat in scene.ranking)
    yield " · ".join(each.replace(" ", "\N{NO-BREAK SPACE}", 1) for each in entries)


def notes(table: Table, presenter: AnyPresenter, name: Callable[[Player], str]) -> list[str]:
    """Say where the game turned, and how often each of these people has won against the others."""
    scene, say, found = final_scene(table, None, presenter.say), presenter.say, []
    if scene.view.places and (turn := presenter.turning_point(scene.view)):
        found.append(say(turn.sentence, name=name(scene.players[turn.seat])))
    winners = [o for o in table.result if o.wins and o is table.outcome_at(o.seat)]
    if winners:
        winners.sort(key=lambda outcome: -(outcome.wins or 0))
        tally = ", ".join(f"{name(scene.players[o.seat])} {o.wins}" for o in winners)
        found.append(say("Wins so far: {tally}.", tally=tally))
    return found


def picture(table: Table, presenter: AnyPresenter, *, brief: bool = False) -> Picture:
    """Draw the winner's name, the standings unless it must be `brief`, and the notes."""
    scene, say = final_scene(table, None, presenter.say), presenter.say
    rows = [] if brief else scene.ranking
    drawn = notes(table, presenter, attrgetter("drawn_briefly"))
    bottom = _HERO + 12 + _ROW * len(rows)
    canvas = moments.backdrop(presenter.cloth, bottom + _NOTE * len(drawn) + 10, _HERO)
    for x in (72, 678):
        canvas.put(_rosette(), x, _HERO // 2)
    hail = _hail(scene)
    canvas.sentence(hail, MIDDLE, _HERO // 2, Size.FIGURE, Ink.GOLD, "centre", Face.SERIF, 490)
    for row, seat in enumerate(rows):
        _standing(canvas, presenter, scene, seat, _HERO + 12 + row * _ROW)
    for row, note in enumerate(drawn):
        y = bottom + row * _NOTE + _NOTE // 2
        canvas.sentence(note, MIDDLE, y, 36, Ink.MIST, "centre", Face.SANS, RIGHT - MARGIN)
    order = ", ".join(
        f"{scene.players[seat].plain}: {_score(presenter, scene, seat)}" for seat in scene.ranking
    )
    alt = sentences(
        say("Final standings. {order}.", order=order), *notes(table, presenter, attrgetter("plain"))
    )
    words = sentences(*notes(table, presenter, attrgetter("text")))
    return replace(canvas.picture(alt), text=words)


def _score(presenter: AnyPresenter, scene: Scene[Any], seat: int) -> str:
    return scene.players[seat].score_or_status(presenter.score(scene.view, seat))


def _hail(scene: Scene[Any]) -> str:
    firsts = (player for player in scene.players if scene.view.places[player.seat] == 1)
    winners = [player.drawn_briefly for player in firsts if player.played and not player.left]
    if len(winners) > 2:
        return scene.say("{n} winner!", "{n} winners!", n=len(winners))
    if not winners:
        return scene.say("Nobody wins.")
    return scene.say("{names} wins!", "{names} win!", names=winners, n=len(winners))


def _standing(
    canvas: Canvas, presenter: AnyPresenter, scene: Scene[Any], seat: int, top: int
) -> None:
    place, player, y = scene.view.places[seat], scene.players[seat], top + _ROW // 2 - 2
    first = place == 1 and player.played
    canvas.panel(
        (MARGIN, top, RIGHT, top + _ROW - 4), canvas.cloth.light, Ink.GOLD if first else None, 14
    )
    if player.played:
        canvas.put(medal(place), MARGIN + 42, y)
    score = _score(presenter, scene, seat)
    used = canvas.text(score, RIGHT - 20, y, ink=Ink.GOLD if first else Ink.PAPER, align="right")
    nameplate(canvas, player, MARGIN + 82, y, RIGHT - used - 140)


@cache
def _rosette() -> Sprite:
    sketch = Sketch(104, 104)
    for point in around(sketch.centre, 42, 16):
        sketch.disc(point, 9.5, Ink.GOLD)
    sketch.disc(sketch.centre, 43, Ink.GOLD)
    sketch.disc(sketch.centre, 36, Ink.RED)
    blossom(sketch, sketch.centre, 29, Ink.PAPER, Ink.RED)
    return sketch.sprite()
