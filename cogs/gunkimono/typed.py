"""The form for typing a placement: `c4 d4`, `C4-D4`, `c4 east`, or `c4` for a small tile."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Refusal
from bot.messages.forms import Form, PickField, TextField
from bot.messages.language import ENGLISH, Language
from cogs.gunkimono import names
from cogs.gunkimono.drafts import shortcut
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Place
from engines.gunkimono.tiles import Tile, code, small
from engines.gunkimono.view import View
from engines.phrases import Phrase

_DIRECTIONS = {
    sq.NORTH: Phrase("north n up ↑", context="any words that may be typed for a direction"),
    sq.EAST: Phrase("east e right →", context="any words that may be typed for a direction"),
    sq.SOUTH: Phrase("south s down ↓", context="any words that may be typed for a direction"),
    sq.WEST: Phrase("west w left ←", context="any words that may be typed for a direction"),
}
_LINKS = Phrase("to and", context="any words that may be typed between two squares")
_KANA = {"あ": "a", "え": "e", "い": "i"}  # what a Japanese keyboard makes of these columns
_SQUARE = rf"([a-z{''.join(_KANA)}]) ?([0-9]{{1,2}})"
_PUNCTUATION = r"[\s,;:/>~\-–—−、・ー〜]"


def placement_form(view: View, tile_code: str, say: Language) -> Form:
    tiles = {code(tile): names.tile_name(tile, say) for tile in _tiles(view)}
    return Form(
        say("Type a placement"),
        [
            TextField("squares", say("Squares"), say("c4 d4, or c4 east, or c4 for a small tile")),
            PickField(
                "tile",
                say("Tile"),
                say("Its first half goes on the first square. Leave empty to see which fit."),
                tiles,
                tile_code,
            ),
        ],
    )


def read_placement(view: View, answers: Mapping[str, str], say: Language) -> str:
    """Return the draft for a typed placement, or for its squares if several tiles fit them."""
    board = view.board
    squares = _squares(board, answers.get("squares", ""), say)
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
    if objections[0] and all(objections):
        raise Refusal(objections[0])
    fits = [place for place, no in zip(tries, objections, strict=True) if not no]
    if len({place.tile for place in fits}) == 1:
        return shortcut(fits[0])  # the way round that was typed, if that is legal
    return f"squares {' '.join(map(sq.name, squares))}"


def _tiles(view: View) -> list[Tile]:
    return [*view.hand, *map(small, view.board.army.smalls)]


def _plain(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).lower().split()


def _words(phrase: Phrase, say: Language) -> list[str]:
    """Return the phrase's words in the player's language, and in English, which always works."""
    return _plain(f"{ENGLISH(phrase)} {say(phrase)}")


def _squares(board: Board, text: str, say: Language) -> tuple[sq.Square, ...]:
    steps = {word: step for step, words in _DIRECTIONS.items() for word in _words(words, say)}
    direction = "|".join(map(re.escape, steps))
    gap = "|".join((_PUNCTUATION, *map(re.escape, set(_words(_LINKS, say)))))
    match = re.fullmatch(
        rf"{_SQUARE}(?:(?:{gap})*(?:{_SQUARE}|({direction})(?:{gap})*))?[.。]?",
        " ".join(_plain(text)),
    )
    if match is None:
        raise Refusal(
            "Type two squares, as in `c4 d4`, or a square and a direction, as in `c4 east`."
        )
    first = _on_board(board, match[1], match[2])
    if match[3]:
        return first, _on_board(board, match[3], match[4])
    if not match[5]:
        return (first,)
    second = first + steps[match[5]]
    if second < 0 or not board.field.squares >> second & 1:
        raise Refusal(
            "Going {direction} from {square} leaves the board.",
            direction=match[5],
            square=sq.name(first),
        )
    return first, second


def _on_board(board: Board, column: str, row: str) -> sq.Square:
    columns, rows = sq.COLUMNS[: len(board.rules.printed[0])], len(board.rules.printed)
    column = _KANA.get(column, column)
    if column not in columns or not 1 <= int(row) <= rows:
        raise Refusal(
            "{square} is not on the board, which runs from a1 to {last}.",
            square=f"{column}{row}",
            last=f"{columns[-1]}{rows}",
        )
    return sq.named(f"{column}{int(row)}")
