"""The picture of the board."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bot.drawing.canvas import RIGHT, Canvas
from bot.drawing.lettering import Size
from bot.drawing.palette import Ink
from bot.gamekit.picture_parts import latest
from bot.messages.blocks import sentences
from bot.messages.language import Language
from cogs.gunkimono import art, names
from cogs.gunkimono.turns import following
from engines.events import Deed, last_index
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.events import Built, Placed, Scored
from engines.gunkimono.field import Field
from engines.gunkimono.moves import Place, Reward
from engines.gunkimono.view import View

_GUTTER = 54
_LINE = 5


class Overlay(NamedTuple):
    """What a choice draws over the board."""

    ghosts: Mapping[str, Place] = MappingProxyType({})  # tiles that could lie there, by letter
    dots: Collection[sq.Square] = ()


def with_room_below(board: Board, room: int, *, framed: bool = True) -> tuple[Canvas, int]:
    """Draw the board with `room` px free beneath it. Return the canvas and the board's height."""
    strongholds = tuple(army.strongholds for army in board.armies)
    last = board.last if framed else None
    top = _Layout(board.rules.printed).height
    return board_image(board.rules.printed, board.field, strongholds, last).copy(top + room), top


def lay_over(canvas: Canvas, board: Board, overlay: Overlay) -> None:
    layout = _Layout(board.rules.printed)
    for letter, place in overlay.ghosts.items():
        xs, ys = zip(*map(layout.centre, place.squares), strict=True)
        for ink, reach in ((Ink.SUMI, layout.side // 2), (Ink.GOLD, layout.side // 2 - 4)):
            canvas.panel((min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach), ink)
        for (troop, icons), x, y in zip(place.tile, xs, ys, strict=True):
            canvas.put(art.square(troop, layout.side - 22, icons), x, y)
        if letter:
            corner = 0 if len(xs) == 2 else layout.side // 3
            canvas.put(
                art.letter_badge(letter), sum(xs) // len(xs) - corner, sum(ys) // len(ys) - corner
            )
    for square in overlay.dots:
        x, y = layout.centre(square)
        canvas.put(art.marker(), x - layout.side // 2 + 22, y + layout.side // 2 - 22)


def mark_last_turn(canvas: Canvas, view: View) -> None:
    """Put on each half of the last tile what it scored, and bracket any new stronghold."""
    layout, index = _Layout(view.board.rules.printed), last_index(view.events, Deed)
    placed = view.events[index] if index >= 0 else None
    for event in following(view.events, index) if isinstance(placed, Placed) else ():
        match placed, event:
            case Placed(_, place), Scored(_, gains):
                for square, (_, reward, amount) in zip(place.squares, gains, strict=True):
                    x, y = layout.centre(square)
                    badge = art.gain(amount, honor=reward is Reward.HONOR)
                    if amount:
                        canvas.put(badge, x - layout.side // 2 + 16, y + layout.side // 2 - 24)
            case _, Built(_, square):
                latest(canvas, *layout.centre(square), layout.side, layout.side)


def description(board: Board, say: Language) -> str:
    field = say("The battlefield.")
    if board.last is None:
        return field
    last = names.placement(board.last, say)
    return sentences(field, say("The last tile: {placement}.", placement=last))


@lru_cache(maxsize=8)  # a turn shows the same board to score, to confirm, and then on the table
def board_image(
    printed: tuple[str, ...],
    field: Field,
    strongholds: tuple[tuple[sq.Square, ...], ...],
    last: Place | None,
) -> Canvas:
    layout = _Layout(printed)
    canvas = Canvas(layout.height, art.CLOTH)
    layout.label(canvas)
    owners = {square: seat for seat, squares in enumerate(strongholds) for square in squares}
    for square in sq.each(field.squares):
        looks = field.troop_at(square), layout.side, field.icons_in(1 << square)
        if square in owners:
            canvas.put(art.fortified_square(*looks, owners[square]), *layout.centre(square))
        else:
            canvas.put(art.square(*looks, field.height_at(square)), *layout.centre(square))
    for group in field.groups():
        if group.bit_count() > 1:
            layout.outline(canvas, group, Ink.PAPER, _LINE)
    framed = sum(1 << square for square in (last.squares if last else ()))
    layout.outline(canvas, framed, Ink.PAPER, _LINE + 6)
    layout.outline(canvas, framed, Ink.RED, _LINE + 3)
    if framed:
        xs, ys = zip(*map(layout.centre, sq.each(framed)), strict=True)
        size = max(xs) - min(xs) + layout.side, max(ys) - min(ys) + layout.side
        latest(canvas, sum(xs) // len(xs), sum(ys) // len(ys), *size)
    return canvas


class _Layout:
    def __init__(self, printed: tuple[str, ...]) -> None:
        self.rows, self.columns = len(printed), len(printed[0])
        self.side = min(96, (RIGHT - _GUTTER) // self.columns, 8 * 96 // self.rows)
        self.height = _GUTTER + self.rows * self.side + 10

    def centre(self, square: sq.Square) -> tuple[int, int]:
        row, column = divmod(square, sq.STRIDE)
        return (
            _GUTTER + column * self.side + self.side // 2,
            _GUTTER + row * self.side + self.side // 2,
        )

    def label(self, canvas: Canvas) -> None:
        for column in range(self.columns):
            canvas.text(sq.COLUMNS[column], self.centre(column)[0], 26, Size.BODY, align="centre")
        for row in range(self.rows):
            canvas.text(
                str(row + 1), 28, self.centre(row * sq.STRIDE)[1], Size.BODY, align="centre"
            )

    def outline(self, canvas: Canvas, squares: sq.Squares, ink: Ink, width: int) -> None:
        """Draw a line just inside the outer edge of these squares."""
        half = self.side // 2 - 1
        for step in sq.DIRECTIONS:
            for square in sq.each(squares & ~sq.shifted(squares, -step)):
                x, y = self.centre(square)
                left, top, right, bottom = x - half - 1, y - half - 1, x + half + 1, y + half + 1
                edges = {
                    sq.NORTH: (left, top + 1, right, top + 1 + width),
                    sq.SOUTH: (left, bottom - 1 - width, right, bottom - 1),
                    sq.WEST: (left + 1, top, left + 1 + width, bottom),
                    sq.EAST: (right - 1 - width, top, right - 1, bottom),
                }
                canvas.fill(edges[step], ink)
