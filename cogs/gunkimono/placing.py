"""The screens on which a tile and its place are chosen."""

from collections.abc import Sequence
from dataclasses import replace

from bot.gamekit.controls import Hand, draft
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Button, Buttons, Tone, lines, sentences
from bot.messages.blocks import small as small_print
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
_WHERE = Phrase("Where do the **{troop}** go?")


def place_step(scene: Scene[View], turn: Turn) -> Hand:
    board = turn.board
    every = list(board.placements(turn.view.hand, every_support=False))
    playable = {place.tile for place in every}
    if turn.step != "tile":
        return Hand(pictures.table(scene), *_choose_tile(scene, turn, playable))
    legal = [
        place
        for place in every
        if place.tile == turn.tile and place.squares[: len(turn.squares)] == turn.squares
    ]
    if not legal:
        raise UnknownControl
    if len(turn.squares) == len(legal[0].tile):
        return _choose_support(scene, board, legal[0])
    if turn.squares:
        return _choose_direction(scene, board, legal)
    if turn.column is not None:
        return _choose_square(scene, board, legal, turn.column)
    return _choose_mark(
        scene, board, legal, _tiles(scene, {t for t in playable - {turn.tile} if len(t) == 2})
    )


def _step(tile: Tile, *details: str) -> Action:
    return draft(" ".join(("tile", code(tile), *details)))


def _placing(board: Board, place: Place) -> Action:
    """Lay the tile there, once it is known which small tile any support costs."""
    if place.support is not None and len(board.army.smalls) > 1:
        return _step(place.tile, *map(sq.name, place.squares))
    return draft(place)


def _choose_tile(scene: Scene[View], turn: Turn, playable: set[Tile]) -> tuple[str, list[Buttons]]:
    say = scene.say
    if not playable:
        passing = turn.button(names.move_name(turn.board, Call.PASS, say), Call.PASS, scene)
        return say("None of your tiles can be placed."), [Buttons([passing] * turn.view.my_turn)]
    if turn.step == "small":
        smalls = [troop for troop in turn.board.army.smalls if small(troop) in playable]
        buttons = [Button(names.small_tile(t, say), _step(small(t)), Tone.MAIN) for t in smalls]
        return say("A small tile is placed alone, with no draw."), [Buttons(buttons, 2)]
    return turns.new_banners(scene.view, say), [Buttons(_tiles(scene, playable))]


def _tiles(scene: Scene[View], playable: set[Tile]) -> list[Button]:
    say, hand = scene.say, scene.view.hand
    buttons = [
        Button(say("Tile {number}", number=n + 1), _step(tile), Tone.MAIN)
        for n, tile in enumerate(hand)
        if tile in playable and tile not in hand[:n]
    ]
    smalls = Button(say("Small…", context="tiles"), draft("small"), Tone.MAIN)
    return [*buttons, smalls] if any(len(tile) == 1 for tile in playable) else buttons


def _choose_mark(
    scene: Scene[View], board: Board, legal: Sequence[Place], others: Sequence[Button]
) -> Hand:
    say, tile, marked = scene.say, legal[0].tile, marks.marked(board, legal)
    buttons = [Button(k, _placing(board, mark.place), Tone.MAIN) for k, mark in marked.items()]
    elsewhere = Button(say("Elsewhere…"), _step(tile, "in"))
    overlay = Overlay({letter: mark.place for letter, mark in marked.items()})
    facts = lines(*(f"**{letter}:** {mark.facts(scene)}" for letter, mark in marked.items()))
    switches = [replace(button, tone=Tone.PLAIN) for button in others]
    picture = pictures.table(scene, board, overlay, tile)
    return Hand(picture, small_print(facts), [Buttons(buttons), Buttons([elsewhere, *switches])])


def _choose_square(scene: Scene[View], board: Board, legal: Sequence[Place], column: str) -> Hand:
    say, tile = scene.say, legal[0].tile
    squares = pointing.in_column({place.squares[0] for place in legal}, column)

    def at(square: sq.Square) -> Button:
        action = draft(Place(tile, (square,))) if len(tile) == 1 else _step(tile, sq.name(square))
        return Button(sq.name(square), action, Tone.MAIN)

    return Hand(
        pictures.table(scene, board, Overlay(dots=squares), tile),
        say(_WHERE, troop=names.TROOP[tile[0].troop]),
        [pointing.buttons(squares, at, lambda letter: _step(tile, "in", letter), say)],
        _step(tile, "in") if column else _step(tile),
    )


def _choose_direction(scene: Scene[View], board: Board, legal: Sequence[Place]) -> Hand:
    say, tile, start = scene.say, legal[0].tile, legal[0].squares[0]

    def button(place: Place) -> Button:
        label = f"{_ARROWS[place.squares[1] - start]} {sq.name(place.squares[1])}"
        label = label if place.support is None else say("{label}, support", label=label)
        return Button(label, _placing(board, place), Tone.MAIN)

    overlay = Overlay({"": Place(tile[:1], (start,))}, [place.squares[1] for place in legal])
    prompt = sentences(
        say("{troop} on **{square}**.", troop=names.TROOP[tile[0].troop], square=sq.name(start)),
        say(_WHERE, troop=names.TROOP[tile[1].troop]),
    )
    picture = pictures.table(scene, board, overlay, tile)
    back = _step(tile, "in", sq.name(start)[0])
    return Hand(picture, prompt, [Buttons(list(map(button, legal)))], back)


def _choose_support(scene: Scene[View], board: Board, place: Place) -> Hand:
    if place.support is None:
        raise UnknownControl
    buttons = [
        Button(names.small_tile(troop, scene.say), draft(replace(place, support=troop)), Tone.MAIN)
        for troop in board.army.smalls
    ]
    return Hand(
        pictures.table(scene, board, Overlay({"": place}), place.tile),
        scene.say("One half needs a **support** beneath it. Which small tile do you spend?"),
        [Buttons(buttons, 2)],
        _step(place.tile),
    )
