"""The screens on which a tile and its place are chosen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.gamekit.controls import back_button, draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Tone, sentences
from bot.messages.language import Language
from cogs.gunkimono import marks, names, pictures, pointing, turns
from cogs.gunkimono.battlefield import Overlay
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Call, Place
from engines.gunkimono.tiles import Tile, code, small
from engines.gunkimono.view import View
from engines.phrases import Phrase

_ARROWS = {sq.NORTH: "⬆️", sq.EAST: "➡️", sq.SOUTH: "⬇️", sq.WEST: "⬅️"}
_FEWEST_MARKS = 3
_WHERE = Phrase("Where do the **{troop}** go?")


def place_step(scene: Scene[View], turn: Turn) -> list[Block]:
    board, say = turn.board, scene.say
    legal = list(board.placements(turn.view.hand, every_support=False))
    if turn.step != "tile":
        return [pictures.table(scene), *_choose_tile(scene, turn, {p.tile for p in legal})]
    legal = [
        place
        for place in legal
        if place.tile == turn.tile and place.squares[: len(turn.squares)] == turn.squares
    ]
    if not legal:
        raise UnknownControl
    if len(turn.squares) == len(legal[0].tile):
        return _choose_support(board, legal[0], say)
    if turn.squares:
        return _choose_direction(board, legal, say)
    if turn.column is not None:
        return _choose_square(board, legal, turn.column, say)
    return _choose_mark(scene, board, legal)


def _step(tile: Tile, *details: str) -> Action:
    return draft(" ".join(("tile", code(tile), *details)))


def _placing(board: Board, place: Place) -> Action:
    """Lay the tile there, once it is known which small tile any support costs."""
    if place.support is not None and len(board.army.smalls) > 1:
        return _step(place.tile, *map(sq.name, place.squares))
    return draft(place)


def _choose_tile(scene: Scene[View], turn: Turn, playable: set[Tile]) -> list[Block]:
    say, hand = scene.say, turn.view.hand
    if not playable:
        name = names.move_name(turn.board, Call.PASS, say)
        passing = (
            Button(name, turn.taking(Call.PASS, previews=False), Tone.MAIN)
            if turn.view.my_turn
            else None
        )
        return [say("None of your tiles can be placed."), Buttons([passing] if passing else [])]
    smalls = [tile for tile in map(small, turn.board.army.smalls) if tile in playable]
    if turn.step == "small":
        buttons = [Button(names.small_tile(t[0].troop, say), _step(t), Tone.MAIN) for t in smalls]
        return [
            say("A small tile is placed alone, with no draw."),
            Buttons([*buttons, back_button(say)]),
        ]
    buttons = [
        Button(say("Tile {number}", number=n + 1), _step(tile), Tone.MAIN)
        for n, tile in enumerate(hand)
        if tile in playable and tile not in hand[:n]
    ]
    others = [Button(say("Small…", context="tiles"), draft("small"))] if smalls else []
    return [turns.new_banners(scene.view, say), Buttons(buttons), Buttons(others)]


def _choose_mark(scene: Scene[View], board: Board, legal: Sequence[Place]) -> list[Block]:
    say, most = scene.say, _FEWEST_MARKS if scene.crowded else None
    marked = dict(islice(marks.marked(board, legal).items(), most))
    buttons = [
        Button(mark.label(letter, say), _placing(board, mark.place), Tone.MAIN)
        for letter, mark in marked.items()
    ]
    ghosts = {letter: mark.place for letter, mark in marked.items()}
    elsewhere = Button(say("Elsewhere…"), _step(legal[0].tile, "in"))
    return [
        pictures.choosing(board, Overlay(ghosts), say),
        Buttons(buttons),
        Buttons([elsewhere, back_button(say)]),
    ]


def _choose_square(board: Board, legal: Sequence[Place], column: str, say: Language) -> list[Block]:
    tile = legal[0].tile
    squares = pointing.in_column({place.squares[0] for place in legal}, column)

    def at(square: sq.Square) -> Action:
        return draft(Place(tile, (square,))) if len(tile) == 1 else _step(tile, sq.name(square))

    buttons = pointing.buttons(squares, at, lambda letter: _step(tile, "in", letter), say)
    return [
        pictures.choosing(board, Overlay(dots=squares), say),
        say(_WHERE, troop=names.TROOP[tile[0].troop]),
        Buttons([*buttons, back_button(say, _step(tile, "in") if column else _step(tile))]),
    ]


def _choose_direction(board: Board, legal: Sequence[Place], say: Language) -> list[Block]:
    tile, start = legal[0].tile, legal[0].squares[0]
    buttons = [
        Button(
            f"{_ARROWS[place.squares[1] - start]} {sq.name(place.squares[1])}",
            _placing(board, place),
            Tone.MAIN,
        )
        for place in legal
    ]
    overlay = Overlay({"": Place(tile[:1], (start,))}, [place.squares[1] for place in legal])
    return [
        pictures.choosing(board, overlay, say),
        sentences(
            say(
                "{troop} on **{square}**.", troop=names.TROOP[tile[0].troop], square=sq.name(start)
            ),
            say(_WHERE, troop=names.TROOP[tile[1].troop]),
        ),
        Buttons([*buttons, back_button(say, _step(tile, "in", sq.name(start)[0]))]),
    ]


def _choose_support(board: Board, place: Place, say: Language) -> list[Block]:
    if place.support is None:
        raise UnknownControl
    buttons = [
        Button(names.small_tile(troop, say), draft(replace(place, support=troop)), Tone.MAIN)
        for troop in board.army.smalls
    ]
    return [
        pictures.choosing(board, Overlay({"": place}), say),
        say("One half needs a **support** beneath it. Which small tile do you spend?"),
        Buttons([*buttons, back_button(say, _step(place.tile))]),
    ]
