"""Dealing the unseen tiles and banners in a way that fits a view."""

from collections import Counter
from itertools import chain, islice
from random import Random

from engines.gunkimono import events
from engines.gunkimono.components import BANNERS
from engines.gunkimono.state import State
from engines.gunkimono.tiles import END, TROOPS, Tile
from engines.gunkimono.view import View


def imagine(view: View, rng: Random) -> State:
    board, known = view.board, known_tiles(view)
    unseen = list(
        (Counter(board.rules.tiles) - Counter(chain(board.laid, board.row, *known))).elements()
    )
    rng.shuffle(unseen)
    tiles = iter(unseen)
    hands = tuple(
        (*held, *islice(tiles, size - len(held)))
        for held, size in zip(known, view.hand_sizes, strict=True)
    )
    removed = tuple(islice(tiles, board.rules.removed))
    stack = list(tiles)
    if len(stack) < board.stack_size:  # The end tile has not come up yet.
        stack.insert(rng.randint(board.safe_draws, len(stack)), END)
    return State(board, hands, tuple(stack), removed, _banners(view, rng), view.events)


def known_tiles(view: View) -> list[tuple[Tile, ...]]:
    """Return each seat's known tiles: the viewer's hand, and row tiles that others still hold."""
    held: list[Counter[Tile]] = [Counter() for _ in view.hand_sizes]
    for event in view.events:
        match event:
            case events.Drew(seat, tile) if tile is not None:
                held[seat][tile] += 1
            case events.Placed(seat, place) if held[seat][place.tile]:
                held[seat][place.tile] -= 1
    return [
        view.hand if seat == view.seat else tuple(tiles.elements())
        for seat, tiles in enumerate(held)
    ]


def _banners(view: View, rng: Random) -> tuple[tuple[int, ...], ...]:
    known = {
        banner: value
        for army, values in zip(view.board.armies, view.banners, strict=True)
        if values
        for banner, value in zip(army.banners, values, strict=True)
    }
    piles = []
    for depth, values in enumerate(BANNERS[: view.board.rules.banners_per_troop]):
        spare = [value for value in values if value not in known.values()]
        rng.shuffle(spare)
        piles.append(tuple(known.get((troop, depth)) or spare.pop() for troop in TROOPS))
    return tuple(piles)
