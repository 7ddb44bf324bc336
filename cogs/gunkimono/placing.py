"""The screens on which a tile, a square and a direction are chosen."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.gamekit.controls import draft, form
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import MENU_LIMIT, Block, Button, Buttons, Choice, Menu, Tone, lines, small
from bot.messages.words import counted, listed
from cogs.gunkimono import pictures, story
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Call, Place
from engines.gunkimono.tiles import Tile, code
from engines.gunkimono.view import View

_ARROWS = {sq.NORTH: "↑", sq.EAST: "→", sq.SOUTH: "↓", sq.WEST: "←"}
_ROWS_PER_MENU = 3


def _overview(scene: Scene[View]) -> list[Block]:
    view = scene.view
    army = view.board.armies[view.me]
    banners = [
        f"{value} ({story.troop_name(troop)})"
        for (troop, _), value in zip(army.banners, view.banners[view.me] or (), strict=True)
    ]
    return [
        pictures.camp(scene),
        battlefield(view.board),
        pictures.tray("Your tiles", view.hand),
        small(f"Your banners: {listed(banners)}") if banners else "",
    ]


def place_step(scene: Scene[View], turn: Turn, prompt: str) -> list[Block]:
    legal = list(turn.board.placements(turn.view.hand, every_support=False))
    if turn.tile is None:
        return [*_overview(scene), *_choose_tile(turn, legal, prompt)]
    legal = [
        place
        for place in legal
        if place.tile == turn.tile and turn.square in (None, place.squares[0])
    ]
    if not legal:
        raise UnknownControl
    return (
        _choose_square(turn.board, legal)
        if turn.square is None
        else _choose_direction(turn.board, legal)
    )


def best_first(board: Board, placements: Iterable[Place]) -> list[Place]:
    """By points, then by honor. One that spends a small tile comes after its equals."""

    def merit(place: Place) -> tuple[int, bool, int]:
        points = honor = 0
        for half in board.yields(place):
            points, honor = points + half.points, honor + half.honor
        return points, len(place.tile) == 2 and place.support is None, honor

    return sorted(placements, key=merit, reverse=True)


def _prospects(board: Board, place: Place) -> str:
    yields = board.yields(place)
    points, honor = "+".join(str(y.points) for y in yields), "+".join(str(y.honor) for y in yields)
    return f"{points} points or {honor} honor{'' if place.support is None else ', with a support'}"


def _best_menu(board: Board, legal: Sequence[Place]) -> Menu:
    choices = [
        Choice(story.placement(place), draft(str(place)), _prospects(board, place))
        for place in best_first(board, legal)[:MENU_LIMIT]
    ]
    return Menu("Best-scoring placements", choices)


def _choose_tile(turn: Turn, legal: Sequence[Place], prompt: str) -> list[Block]:
    if not legal and not turn.view.my_turn:
        return ["None of your tiles can be placed just now."]
    if not legal:
        return [
            "None of your tiles can be placed.",
            Buttons([Button("Pass", turn.then(Call.PASS), Tone.MAIN)]),
        ]
    playable = {place.tile for place in legal}
    large = [
        Button(story.tile_name(tile), draft(f"tile {code(tile)}"), Tone.MAIN, tile in playable)
        for tile in dict.fromkeys(turn.view.hand)
    ]
    smalls = [
        Choice(story.tile_name(tile), draft(f"tile {code(tile)}"))
        for tile in sorted(playable)
        if len(tile) == 1
    ]
    return [
        prompt,
        Buttons(large),
        Menu("Place a small tile", smalls),
        _best_menu(turn.board, legal),
        Buttons([Button("Type a placement", form())]),
    ]


def _choose_square(board: Board, legal: Sequence[Place]) -> list[Block]:
    tile: Tile = legal[0].tile
    best = {place.squares[0]: place for place in reversed(best_first(board, legal))}

    def choice(square: sq.Square) -> Choice:
        field, place = board.field, best[square]
        under = f"{story.troop_name(field.troop_at(square))}, height {field.height_at(square)}"
        step = str(place) if len(tile) == 1 else f"tile {code(tile)} {sq.name(square)}"
        most = counted(sum(y.points for y in board.yields(place)), "point")
        return Choice(f"{sq.name(square)}: on {under}", draft(step), f"Up to {most}")

    menus = []
    for band, squares in groupby(
        sorted(best), lambda square: square // sq.STRIDE // _ROWS_PER_MENU
    ):
        first = band * _ROWS_PER_MENU + 1
        last = min(first + _ROWS_PER_MENU - 1, len(board.rules.printed))
        menus.append(Menu(f"A square in rows {first}–{last}", list(map(choice, squares))))
    return [
        battlefield(board, marked=sum(1 << square for square in best)),
        f"{story.tile_name(tile)}\nWhere do the **{story.troop_name(tile[0].troop)}** go? "
        "Dots mark the legal squares.",
        *menus,
        _best_menu(board, legal),
        Buttons([Button("Type a placement", form(code(tile))), Button("Back", draft())]),
    ]


def _choose_direction(board: Board, legal: Sequence[Place]) -> list[Block]:
    (first, second), start = legal[0].tile, legal[0].squares[0]
    buttons = [
        Button(
            f"{_ARROWS[place.squares[1] - start]} {sq.name(place.squares[1])}",
            draft(str(place)),
            Tone.MAIN,
        )
        for place in legal
    ]
    prospects = (f"{sq.name(place.squares[1])}: {_prospects(board, place)}" for place in legal)
    return [
        battlefield(board, marked=sum(1 << place.squares[1] for place in legal), chosen=1 << start),
        f"{story.troop_name(first.troop)} on **{sq.name(start)}**. "
        f"Where do the **{story.troop_name(second.troop)}** go?",
        small(lines(*prospects)),
        Buttons([*buttons, Button("Back", draft(f"tile {code(legal[0].tile)}"))]),
    ]
