"""The normal and easy computers, which play the odds of this round alone."""

from collections.abc import Sequence
from math import comb
from random import Random
from statistics import fmean

from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View

# Rivals fight with their better cards, so the chance against random cards is too optimistic.
_CAUTION = 0.85


def choose(view: View, rng: Random, *, careless: bool) -> Move:
    """Return a move by the odds. Careless play often ignores the Kobayakawa and fights too much."""
    board, unseen, players = view.board, view.unseen, len(view.board.order)
    forgets = careless and rng.random() < 0.6
    match board.phase:
        case Phase.DRAW:
            better = (
                forgets or gain_by_drawing(view.hand[0], board.kobayakawa, unseen, players) >= 0
            )
            return Call.DRAW if better else Call.REPLACE
        case Phase.DISCARD if forgets:
            return Discard(min(view.hand))
        case Phase.DISCARD:
            return Discard(
                min(view.hand, key=lambda card: worth(card, board.kobayakawa, unseen, players))
            )
    bid, later = board.bid(view.me), len(board.after(view.me))
    kobayakawa = 0 if forgets else board.kobayakawa
    gain = gain_by_fighting(view.hand[0], kobayakawa, unseen, len(board.fighters), later) * bid
    # A little noise keeps close calls unreadable.
    return (
        Call.FIGHT
        if gain > (rng.uniform(-1, 0.8) if careless else rng.uniform(-0.1, 0.1))
        else Call.PASS
    )


def worth(card: int, kobayakawa: int, unseen: Sequence[int], players: int) -> float:
    """Return the card's chance of winning against a typical number of fighters."""
    rivals = range(1, players // 2 + 2)
    return fmean(win_chance(card, kobayakawa, unseen, min(n, len(unseen))) for n in rivals)


def gain_by_drawing(card: int, kobayakawa: int, unseen: Sequence[int], players: int) -> float:
    """Return how much higher the chance of winning is after drawing than after replacing."""
    gains = []
    for top in unseen:
        rest = [other for other in unseen if other != top]
        drawing = max(worth(kept, kobayakawa, rest, players) for kept in (card, top))
        gains.append(drawing - worth(card, top, rest, players))
    return fmean(gains)


def gain_by_fighting(
    card: int, kobayakawa: int, unseen: Sequence[int], fighters: int, later: int
) -> float:
    """Return the expected gain of fighting, in bids, if each later player fights half the time."""
    gain = 0.0
    for joining in range(later + 1):
        rivals = fighters + joining
        chance = win_chance(card, kobayakawa, unseen, rivals) * _CAUTION**rivals
        gain += (chance * (1 + rivals) - (1 - chance)) * comb(later, joining) / 2**later
    return gain
