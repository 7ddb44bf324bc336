"""The chance of finishing first, from what lies open between two turns."""

from collections.abc import Sequence
from math import exp
from operator import mul
from statistics import fmean

from engines.gunkimono.board import Board, Phase
from engines.gunkimono.components import BANNERS
from engines.gunkimono.tiles import TROOPS

# `python -m benchmarks.gunkimono_standing` fits these to games between computers.
WORTHS = (1.0, 11.5, 0.93, 0.71, 4.47, 0.74, -0.94, 1.75)  # These price `assets` in points.
SPREAD = (3.25, 0.0, 1.69)  # With `spread_terms`, these give the lead that multiplies odds by e.


def turns_left(board: Board, seat: int) -> float:
    """Return how many more turns the seat can expect, once the turn under way has ended."""
    if board.phase is Phase.OVER:
        return 0.0
    drawing, players = board.phase is Phase.DRAW, board.rules.players
    wait = (seat - board.seat - drawing) % players
    ends = range(board.safe_draws + 1 - drawing, board.stack_size + 1 - drawing)
    return fmean(len(range(wait, turns, players)) for turns in ends)


def assets(board: Board, seat: int) -> tuple[float, ...]:
    """Return the measures of a seat's position that WORTHS prices, scaled by the turns left."""
    army, rules, turns = board.armies[seat], board.rules, turns_left(board, seat)
    unearned = rules.stronghold_rows[len(army.strongholds) :]
    climbed = [fmean(min(marker, row) / row for marker in army.honor) ** 2 for row in unearned]
    toward_banners = sum(
        BANNERS[depth][2] * (marker / rules.banner_row) ** 2
        for troop, marker in zip(TROOPS, army.honor, strict=True)
        if not army.exhausted(troop)
        and (depth := board.banners_taken(troop)) < rules.banners_per_troop
    )
    return (
        army.points + sum(BANNERS[depth][2] for _, depth in army.banners),
        turns,
        board.income(seat) * turns**0.5,
        len(army.strongholds) * turns,
        sum(climbed) * max(0.0, turns - 1),
        toward_banners * min(1.0, turns / 3),
        len(army.banners) * turns,
        len(army.smalls) * min(1.0, turns / 5),
    )


def spread_terms(board: Board) -> tuple[float, ...]:
    turns = fmean(turns_left(board, seat) for seat in range(board.rules.players))
    return 1, turns**0.5, turns


def chances_behind(board: Board, seat: int, deficits: Sequence[float]) -> list[float]:
    """Return the seat's chance of first place if it were worse off by each deficit, in points."""
    worths = [sum(map(mul, WORTHS, assets(board, each))) for each in range(board.rules.players)]
    spread, mine = sum(map(mul, SPREAD, spread_terms(board))), worths.pop(seat)
    return [
        1 / (1 + sum(exp(min(50, (theirs - mine + deficit) / spread)) for theirs in worths))
        for deficit in deficits
    ]
