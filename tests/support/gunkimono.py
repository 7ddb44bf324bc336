from dataclasses import replace

from engines.catalog import GAMES
from engines.gunkimono import squares as sq
from engines.gunkimono.army import Army
from engines.gunkimono.field import Field
from engines.gunkimono.tiles import LETTERS, TROOPS, decoded
from tests.support.games import seed

ROWS = {"group": (6, 10, 16), "tile": (3, 5, 8)}  # so that tuning changes no test of a rule


def position(picture, hand="P1C1", players=2, honor="group", mine=None, **changes):
    """A square is troop, height, a dot for each icon, then `#` and a seat for a stronghold.

    Seat 0 is to move, with `hand` and the army `mine`.
    """
    rows = [line.split() for line in picture.strip().splitlines()]
    cells = {r * sq.STRIDE + c: cell for r, row in enumerate(rows) for c, cell in enumerate(row)}

    def where(test):
        return sum(1 << square for square, cell in cells.items() if test(cell))

    field = Field(
        troops=tuple(where(lambda cell, t=troop: cell[0] == t) for troop in LETTERS),
        levels=tuple(where(lambda cell, h=height: cell[1] == h) for height in "0123"),
        doubled=where(lambda cell: ":" in cell),
        fortified=where(lambda cell: "#" in cell),
    )
    armies = [
        Army(
            **(mine or {}) if seat == 0 else {},
            strongholds=tuple(sq.each(where(lambda cell, s=seat: f"#{s}" in cell))),
        )
        for seat in range(players)
    ]
    state = GAMES["gunkimono"].start(players, seed(0), honor=honor)
    *strongholds, banner = ROWS[honor]
    printed = tuple("".join(cell[0] for cell in row) for row in rows)
    rules = replace(
        state.board.rules, printed=printed, stronghold_rows=tuple(strongholds), banner_row=banner
    )
    board = replace(state.board, rules=rules, field=field, armies=tuple(armies), seat=0)
    return replace(
        state, board=board, hands=(tuple(map(decoded, hand.split())), *state.hands[1:]), **changes
    )


def troops(letters):
    return tuple(TROOPS[LETTERS.index(letter)] for letter in letters)


def with_seat_1_to_move(**details):
    """Seat 0's tile scores 3 points twice on b1 and c1."""
    state = position("P1. I0 A0 C0\nP0 S0 I0 C0\nA0 I0 S0 I0", **details)
    return replace(state, board=replace(state.board, seat=1))


def census(state, players):
    board = state.board
    tiles = sum(state.hands, board.laid + board.row + state.stack + state.removed)
    large = sorted(tile for tile in tiles if tile)
    smalls = sum(len(army.smalls) for army in board.armies)
    stacked = sum(height * level.bit_count() for height, level in enumerate(board.field.levels))
    banners = sorted(sum(state.banners, ()))
    counted = large, smalls + stacked - 2 * len(board.laid), banners, len(state.stack)
    box = (
        sorted(board.rules.tiles),
        5 * players,
        list(range(6 if players == 2 else 1, 16)),
        board.stack_size,
    )
    return counted, box
