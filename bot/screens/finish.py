"""How a game that has been played out is presented: its places, turning point and running score."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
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
from bot.screens import parts
from bot.screens.scenes import finishers, scene_at
from bot.tables.table import Table

_HERO, _ROW, _NOTE = 124, 60, 44


def picture(table: Table, presenter: AnyPresenter, reader: int | None = None) -> Picture:
    """Draw the standings, and beneath them the notes."""
    scene, say = scene_at(table, reader, presenter.say), presenter.say
    players = finishers(table, say, reader)
    scores = [player.status or presenter.score(scene.view, player.seat) for player in players]
    notes = partial(_notes, table, presenter, scene, players)
    drawn = notes(attrgetter("drawn_briefly"))
    bottom = _HERO + 12 + _ROW * len(players)
    canvas = moments.backdrop(presenter.cloth, bottom + _NOTE * len(drawn) + 10, _HERO)
    for x in (72, 678):
        canvas.put(_rosette(), x, _HERO // 2)
    title = say("Final standings")
    canvas.sentence(title, MIDDLE, _HERO // 2, Size.FIGURE, Ink.GOLD, "centre", Face.SERIF, 490)
    for row, player in enumerate(players):
        _standing(canvas, player, scores[row], _HERO + 12 + row * _ROW)
    for row, note in enumerate(drawn):
        y = bottom + row * _NOTE + _NOTE // 2
        canvas.sentence(note, MIDDLE, y, 36, Ink.MIST, "centre", Face.SANS, RIGHT - MARGIN)
    order = ", ".join(f"{p.plain}: {score}" for p, score in zip(players, scores, strict=True))
    alt = sentences(say("Final standings. {order}.", order=order), *notes(attrgetter("plain")))
    words = parts.as_text(table, presenter, scene, layout=False)
    return replace(canvas.picture(alt), text=lines(words, *notes(attrgetter("label"))))


def _notes(
    table: Table,
    presenter: AnyPresenter,
    scene: Scene[Any],
    players: Sequence[Player],
    name: Callable[[Player], str],
) -> list[str]:
    """Say where the game turned, and how often each of these people has won against the others."""
    say, turn = scene.say, presenter.turning_point(scene.view)
    found = [
        say(turn.own if player.you else turn.sentence, name=name(player))
        for player in players
        if turn and player.seat == turn.seat and not player.status
    ]
    wins = [(o.wins, name(p)) for o, p in zip(table.result, players, strict=False) if o.wins]
    if wins:
        tally = ", ".join(f"{who} {n}" for n, who in sorted(wins, key=lambda each: -each[0]))
        found.append(say("Wins so far: {tally}.", tally=tally))
    return found


def _standing(canvas: Canvas, player: Player, score: str, top: int) -> None:
    first, y = player.won, top + _ROW // 2 - 2
    canvas.panel(
        (MARGIN, top, RIGHT, top + _ROW - 4), canvas.cloth.light, Ink.GOLD if first else None, 14
    )
    if first:
        canvas.put(medal(1), MARGIN + 42, y)
    elif player.place:
        canvas.text(
            str(player.place), MARGIN + 42, y, ink=Ink.MIST, align="centre", face=Face.SERIF
        )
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
