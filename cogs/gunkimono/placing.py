"""The screens on which a tile, a square and a direction are chosen."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from bot.gamekit.controls import draft, form
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import MENU_LIMIT, Block, Button, Buttons, Choice, Menu, Tone, lines, small
from bot.messages.words import counted
from cogs.gunkimono import pictures, story
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn, shortcut
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Call, Place
from engines.gunkimono.tiles import Tile, code
from engines.gunkimono.view import View

_ARROWS = {sq.NORTH: "↑", sq.EAST: "→", sq.SOUTH: "↓", sq.WEST: "←"}
_ROWS_PER_MENU = 3
_BACK = Button("Back", draft())
_ON_HONOR = (
    "With all five troops at a castle's number, you earn a stronghold. "
    "One troop at the flag's number takes a banner."
)


def place_step(scene: Scene[View], turn: Turn, prompt: str) -> list[Block]:
    board = turn.board
    if turn.step == "honor":
        return [pictures.honor(scene), _ON_HONOR, Buttons([_BACK])]
    legal = list(board.placements(turn.view.hand, every_support=False))
    if turn.step not in ("tile", "squares"):
        return [pictures.table(scene), *_choose_tile(turn, legal, prompt)]
    if turn.step == "squares":
        legal = [place for place in legal if set(place.squares) == set(turn.squares)]
    else:
        legal = [p for p in legal if p.tile == turn.tile and turn.squares in ((), p.squares[:1])]
    if not legal:
        raise UnknownControl
    if turn.step == "squares":
        picture = battlefield(board, chosen=sum(1 << square for square in set(turn.squares)))
        menu = _best_menu(board, legal, "Choose a tile")
        return [picture, "Several of your tiles fit there.", menu, Buttons([_BACK])]
    return _choose_direction(board, legal) if turn.squares else _choose_square(board, legal)


def best_first(board: Board, placements: Iterable[Place]) -> list[Place]:
    """By points, then by honor. One that spends a small tile comes after its equals."""
    yield_of, troops = cache(board.yield_of), board.field.troops  # hundreds share their halves

    def merit(place: Place) -> tuple[int, bool, int]:
        points, honor, covered = 0, 0, 1 << place.squares[0] | 1 << place.squares[-1]
        for half, square in zip(place.tile, place.squares, strict=True):
            gain = yield_of(half, square, covered & troops[half.troop])
            points, honor = points + gain.points, honor + gain.honor
        return points, len(place.tile) == 2 and place.support is None, honor

    return sorted(placements, key=merit, reverse=True)


def _prospects(board: Board, place: Place) -> str:
    yields = board.yields(place)
    points, honor = "+".join(str(y.points) for y in yields), "+".join(str(y.honor) for y in yields)
    return f"{points} points or {honor} honor{'' if place.support is None else ', with a support'}"


def _best_menu(
    board: Board, legal: Sequence[Place], placeholder: str = "Best-scoring placements"
) -> Menu:
    choices = [
        Choice(story.placement_with_icons(place), draft(shortcut(place)), _prospects(board, place))
        for place in best_first(board, legal)[:MENU_LIMIT]
    ]
    return Menu(placeholder, choices)


def _choose_tile(turn: Turn, legal: Sequence[Place], prompt: str) -> list[Block]:
    honor = Button("Honor", draft("honor"))
    if not legal:
        passing = [Button("Pass", turn.then(Call.PASS), Tone.MAIN)] if turn.view.my_turn else []
        return ["None of your tiles can be placed.", Buttons([*passing, honor])]
    playable = {place.tile for place in legal}
    tiles = [
        tile for tile in dict.fromkeys((*turn.view.hand, *sorted(playable))) if tile in playable
    ]
    return [
        prompt,
        Menu(
            "Choose a tile", [Choice(story.tile_name(t), draft(f"tile {code(t)}")) for t in tiles]
        ),
        _best_menu(turn.board, legal),
        Buttons([Button("Type", form()), honor]),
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
        f"{story.tile_name(tile)}\nWhere do the **{story.troop_name(tile[0].troop)}** go?",
        *menus,
        _best_menu(board, legal),
        Buttons([Button("Type", form(code(tile))), _BACK]),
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
