"""Typing a placement: `c4 d4`, `C4-D4`, `c4 east`, or `c4` for a small tile."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Refusal
from bot.messages.forms import Form, PickField, TextField
from cogs.gunkimono import story
from cogs.gunkimono.drafts import shortcut
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Place
from engines.gunkimono.tiles import Tile, code, small
from engines.gunkimono.view import View

_STEPS = {
    word: step
    for step, words in (
        (sq.NORTH, "north n up ↑"),
        (sq.EAST, "east e right →"),
        (sq.SOUTH, "south s down ↓"),
        (sq.WEST, "west w left ←"),
    )
    for word in words.split()
}
_SQUARE = r"([a-z]) ?([0-9]{1,2})"
_TYPED = re.compile(
    rf"{_SQUARE}(?:[\s,;:/>\-–—]*(?:to |and )?(?:{_SQUARE}|({'|'.join(_STEPS)})))?\.?"
)


def placement_form(view: View, tile_code: str) -> Form:
    tiles = {code(tile): story.tile_name(tile) for tile in _tiles(view)}
    return Form(
        "Type a placement",
        [
            TextField("squares", "Squares", "c4 d4, or c4 east, or c4 for a small tile"),
            PickField(
                "tile",
                "Tile",
                "Its first half goes on the first square. Leave empty to see which fit.",
                tiles,
                tile_code,
            ),
        ],
    )


def read_placement(view: View, answers: Mapping[str, str]) -> str:
    """The draft: a placement, or its squares if several tiles fit them."""
    board = view.board
    squares = _squares(board, answers.get("squares", ""))
    if chosen := answers.get("tile"):
        tries = [Place(tile, squares) for tile in _tiles(view) if code(tile) == chosen]
    else:
        fitting = [tile for tile in _tiles(view) if len(tile) == len(squares)]
        tries = [
            Place(tile, way)
            for way in dict.fromkeys((squares, squares[::-1]))
            for tile in dict.fromkeys(fitting)
        ]
    if not tries:
        raise Refusal("You have no such tile. Name two squares for a large tile, as in `c4 d4`.")
    uneven = len({board.field.height_at(square) for square in squares}) > 1
    if uneven and board.army.smalls:
        tries = [replace(place, support=board.army.smalls[0]) for place in tries]
    objections = [board.objection(view.hand, place) for place in tries]
    if all(objections):
        raise Refusal(objections[0])
    fits = [place for place, no in zip(tries, objections, strict=True) if not no]
    if len({place.tile for place in fits}) == 1:
        return shortcut(fits[0])  # the way round that was typed, if that is legal
    return f"squares {' '.join(map(sq.name, squares))}"


def _tiles(view: View) -> list[Tile]:
    return [*view.hand, *map(small, view.board.army.smalls)]


def _squares(board: Board, text: str) -> tuple[sq.Square, ...]:
    match = _TYPED.fullmatch(" ".join(unicodedata.normalize("NFKC", text).lower().split()))
    if match is None:
        raise Refusal(
            "Type two squares, as in `c4 d4`, or a square and a direction, as in `c4 east`."
        )
    first = _on_board(board, match[1], match[2])
    if match[3]:
        return first, _on_board(board, match[3], match[4])
    if not match[5]:
        return (first,)
    second = first + _STEPS[match[5]]
    if second < 0 or not board.field.squares >> second & 1:
        raise Refusal(f"Going {match[5]} from {sq.name(first)} leaves the board.")
    return first, second


def _on_board(board: Board, column: str, row: str) -> sq.Square:
    columns, rows = sq.COLUMNS[: len(board.rules.printed[0])], len(board.rules.printed)
    if column not in columns or not 1 <= int(row) <= rows:
        raise Refusal(
            f"{column}{row} is not on the board, which runs from a1 to {columns[-1]}{rows}."
        )
    return sq.named(f"{column}{int(row)}")
