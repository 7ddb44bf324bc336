"""The screens on which a tile, a square and a direction are chosen."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from bot.gamekit.controls import back_button, draft, form
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import (
    MENU_LIMIT,
    Block,
    Button,
    Buttons,
    Choice,
    Menu,
    Tone,
    lines,
    sentences,
    small,
)
from bot.messages.language import Language
from cogs.gunkimono import names, pictures
from cogs.gunkimono.battlefield import battlefield
from cogs.gunkimono.drafts import Turn, shortcut
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board
from engines.gunkimono.moves import Call, Place
from engines.gunkimono.tiles import Tile, code
from engines.gunkimono.view import View
from engines.phrases import Phrase

_ARROWS = {sq.NORTH: "↑", sq.EAST: "→", sq.SOUTH: "↓", sq.WEST: "←"}
_ROWS_PER_MENU = 3
_WHERE = Phrase("Where do the **{troop}** go?")
_PROSPECTS = Phrase("{points} point or {honor} honor", "{points} points or {honor} honor")
_SUPPORTED_PROSPECTS = Phrase(
    "{points} point or {honor} honor, with a support",
    "{points} points or {honor} honor, with a support",
)
_ON_HONOR = Phrase(
    "With all five troops at a castle's number, you earn a stronghold. "
    "One troop at the flag's number takes a banner."
)


def place_step(scene: Scene[View], turn: Turn, prompt: str) -> list[Block]:
    board, say = turn.board, scene.say
    if turn.step == "honor":
        return [pictures.honor(scene), say(_ON_HONOR), Buttons([back_button(say)])]
    legal = list(board.placements(turn.view.hand, every_support=False))
    if turn.step not in ("tile", "squares"):
        return [pictures.table(scene), *_choose_tile(turn, legal, prompt, say)]
    if turn.step == "squares":
        legal = [place for place in legal if set(place.squares) == set(turn.squares)]
    else:
        legal = [p for p in legal if p.tile == turn.tile and turn.squares in ((), p.squares[:1])]
    if not legal:
        raise UnknownControl
    if turn.step == "squares":
        picture = battlefield(board, say, chosen=sum(1 << square for square in set(turn.squares)))
        menu = Menu(say("Choose a tile"), _best_choices(board, legal, say))
        return [picture, say("Several of your tiles fit there."), menu, Buttons([back_button(say)])]
    return (_choose_direction if turn.squares else _choose_square)(board, legal, say)


def best_first(board: Board, placements: Iterable[Place]) -> list[Place]:
    """Sort placements by points, then by whether they save a small tile, and then by honor."""
    yield_of, troops = cache(board.yield_of), board.field.troops  # many placements share a half

    def merit(place: Place) -> tuple[int, bool, int]:
        points, honor, covered = 0, 0, 1 << place.squares[0] | 1 << place.squares[-1]
        for half, square in zip(place.tile, place.squares, strict=True):
            gain = yield_of(half, square, covered & troops[half.troop])
            points, honor = points + gain.points, honor + gain.honor
        return points, len(place.tile) == 2 and place.support is None, honor

    return sorted(placements, key=merit, reverse=True)


def _type_button(say: Language, tile: Tile = ()) -> Button:
    return Button(say("Type", context="a placement"), form(code(tile)))


def _prospects(board: Board, place: Place, say: Language) -> str:
    yields = board.yields(place)
    points, honor = "+".join(str(y.points) for y in yields), "+".join(str(y.honor) for y in yields)
    prospects = _PROSPECTS if place.support is None else _SUPPORTED_PROSPECTS
    return say(prospects, points=points, honor=honor, n=sum(y.points for y in yields))


def _best_choices(board: Board, legal: Sequence[Place], say: Language) -> list[Choice]:
    return [
        Choice(
            names.placement_with_icons(place, say),
            draft(shortcut(place)),
            _prospects(board, place, say),
        )
        for place in best_first(board, legal)[:MENU_LIMIT]
    ]


def _best_menu(board: Board, legal: Sequence[Place], say: Language) -> Menu:
    return Menu(say("Best-scoring placements"), _best_choices(board, legal, say))


def _choose_tile(turn: Turn, legal: Sequence[Place], prompt: str, say: Language) -> list[Block]:
    honor = Button(say("Honor"), draft("honor"))
    if not legal:
        passing = Button(
            names.move_name(turn.board, Call.PASS, say), turn.then(Call.PASS), Tone.MAIN
        )
        buttons = [passing, honor] if turn.view.my_turn else [honor]
        return [say("None of your tiles can be placed."), Buttons(buttons)]
    playable = {place.tile for place in legal}
    tiles = [
        tile for tile in dict.fromkeys((*turn.view.hand, *sorted(playable))) if tile in playable
    ]
    return [
        prompt,
        Menu(
            say("Choose a tile"),
            [Choice(names.tile_name(t, say), draft(f"tile {code(t)}")) for t in tiles],
        ),
        _best_menu(turn.board, legal, say),
        Buttons([_type_button(say), honor]),
    ]


def _choose_square(board: Board, legal: Sequence[Place], say: Language) -> list[Block]:
    tile: Tile = legal[0].tile
    best = {place.squares[0]: place for place in reversed(best_first(board, legal))}

    def choice(square: sq.Square) -> Choice:
        field, place = board.field, best[square]
        label = say(
            "{square}: on {troop}, height {height}",
            square=sq.name(square),
            troop=names.TROOP[field.troop_at(square)],
            height=field.height_at(square),
        )
        step = str(place) if len(tile) == 1 else f"tile {code(tile)} {sq.name(square)}"
        most = sum(y.points for y in board.yields(place))
        return Choice(label, draft(step), say("Up to {n} point", "Up to {n} points", n=most))

    menus = []
    for band, squares in groupby(
        sorted(best), lambda square: square // sq.STRIDE // _ROWS_PER_MENU
    ):
        first = band * _ROWS_PER_MENU + 1
        last = min(first + _ROWS_PER_MENU - 1, len(board.rules.printed))
        rows = say("A square in rows {first}–{last}", first=first, last=last)
        menus.append(Menu(rows, list(map(choice, squares))))
    return [
        battlefield(board, say, marked=sum(1 << square for square in best)),
        lines(names.tile_name(tile, say), say(_WHERE, troop=names.TROOP[tile[0].troop])),
        *menus,
        _best_menu(board, legal, say),
        Buttons([_type_button(say, tile), back_button(say)]),
    ]


def _choose_direction(board: Board, legal: Sequence[Place], say: Language) -> list[Block]:
    (first, second), start = legal[0].tile, legal[0].squares[0]
    buttons = [
        Button(
            f"{_ARROWS[place.squares[1] - start]} {sq.name(place.squares[1])}",
            draft(str(place)),
            Tone.MAIN,
        )
        for place in legal
    ]
    prospects = (f"{sq.name(place.squares[1])}: {_prospects(board, place, say)}" for place in legal)
    return [
        battlefield(
            board, say, marked=sum(1 << place.squares[1] for place in legal), chosen=1 << start
        ),
        sentences(
            say("{troop} on **{square}**.", troop=names.TROOP[first.troop], square=sq.name(start)),
            say(_WHERE, troop=names.TROOP[second.troop]),
        ),
        small(lines(*prospects)),
        Buttons([*buttons, back_button(say, draft(f"tile {code(legal[0].tile)}"))]),
    ]
