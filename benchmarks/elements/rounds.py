"""A round of Elements as one array of numbers, which Numba plays millions of times a second.

A move is its index in `experience.MOVES`. Points are those that the seat to move gains.
"""

from typing import Any

import numpy as np
from numba import njit

from engines.elements import experience
from engines.elements.board import DECK, GIVE_UP_POINTS, HAND_SIZE, KNOCK_POINTS
from engines.elements.experience import DISCARDED, PLAYED, TOOK

Round = Any

TAKE, DISCARD, KNOCK, GIVE_UP, MOVES = range(6, 11)
# Each seat has its count of each card, and then these.
CARDS, HELD, TAKEN, PER_SEAT = range(6, 10)
# After both seats come these, and then the display.
SEAT, LIMIT, OPEN, LAST, HEIGHT, DISPLAY = range(2 * PER_SEAT, 2 * PER_SEAT + 6)
SIZE = DISPLAY + 2 * HAND_SIZE + 1

quick = njit(
    _nrt=False
)  # for what allocates nothing: counting references would take most of the time
_situation = quick(experience.situation)


@njit
def dealt() -> Round:
    now, cards = np.zeros(SIZE, np.int64), np.random.permutation(np.array(DECK))
    for index in range(2 * HAND_SIZE):
        _hold(now, index % 2 * PER_SEAT, cards[index], 1)
    return now


@quick
def _hold(now: Round, seat: int, card: int, change: int) -> None:
    now[seat + card - 1] += change
    now[seat + CARDS] += change
    now[seat + HELD] += change * card


@quick
def gap(now: Round, seat: int) -> int:
    return int(now[seat + HELD] + now[seat + TAKEN] - now[LIMIT])


@quick
def top(now: Round) -> int:
    return int(now[DISPLAY + now[HEIGHT]])


@quick
def situation(now: Round) -> int:
    me, other = now[SEAT], PER_SEAT - now[SEAT]
    theirs, seen = now[other + CARDS], now[OPEN] + now[me + HELD]
    return int(
        _situation(gap(now, me), seen, theirs, now[other + TAKEN], now[LIMIT], top(now), now[LAST])
    )


@quick
def legal(now: Round, move: int) -> bool:
    if move < TAKE or move == DISCARD:
        return bool(now[now[SEAT] + min(move, 5)])
    if move == TAKE:
        return bool(now[HEIGHT])
    return bool(now[OPEN]) and (move == GIVE_UP or gap(now, now[SEAT]) <= 0)


@quick
def ending(now: Round, move: int) -> int:
    """0 unless the move ends the round."""
    if move == KNOCK:
        mine, theirs = gap(now, now[SEAT]), gap(now, PER_SEAT - now[SEAT])
        return KNOCK_POINTS if theirs > 0 or theirs < mine else -KNOCK_POINTS
    return -GIVE_UP_POINTS if move == GIVE_UP else 0


@quick
def play(now: Round, move: int) -> None:
    seat = now[SEAT]
    if move == TAKE:
        now[seat + TAKEN] += top(now)
        now[LIMIT] -= top(now)
        now[HEIGHT] -= 1
        now[LAST] = TOOK
    else:
        card = min(move + 1, 6)
        _hold(now, seat, card, -1)
        now[OPEN] += card
        now[LAST] = DISCARDED if move == DISCARD else PLAYED
        if move != DISCARD:
            now[HEIGHT] += 1
            now[DISPLAY + now[HEIGHT]] = card
            now[LIMIT] += card
    now[SEAT] = PER_SEAT - seat


@quick
def chosen(now: Round, weights: Any, floor: float) -> int:
    """A legal move, as likely as its weight, if positive, plus the floor."""
    total = 0.0
    for move in range(MOVES):
        total += (max(0, weights[move]) + floor) * legal(now, move)
    left, last = np.random.random() * total, 0
    for move in range(MOVES):
        if legal(now, move):
            left, last = left - max(0, weights[move]) - floor, move
            if left < 0:
                break
    return last


@quick
def try_each(now: Round, weights: Any, row_of: Any, points: Any, then: Round) -> None:
    """Fill in each legal move's points, from one playing out by the weights. `then` is scratch."""
    for first in range(MOVES):
        if legal(now, first):
            for index in range(SIZE):
                then[index] = now[index]
            move, sign = first, 1
            while not ending(then, move):
                play(then, move)
                move, sign = chosen(then, weights[row_of(then)], 1e-12), -sign
            points[first] = sign * ending(then, move)


@quick
def expected(now: Round, weights: Any, points: Any) -> float:
    total = value = 0.0
    for move in range(MOVES):
        weight = (max(0, weights[move]) + 1e-12) * legal(now, move)
        total, value = total + weight, value + weight * points[move]
    return value / total
