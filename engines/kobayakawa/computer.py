"""A computer player that plays the odds."""

from math import comb
from random import Random
from statistics import fmean

from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View

# Rivals fight with their better cards, so a chance against random cards flatters ours.
_CAUTION = 0.85


def choose(view: View, rng: Random) -> Move:
    match view.board.phase:
        case Phase.DRAW:
            return _draw_or_replace(view)
        case Phase.DISCARD:
            kobayakawa, unseen = view.board.kobayakawa, view.unseen
            return Discard(min(view.hand, key=lambda card: _worth(view, card, kobayakawa, unseen)))
        case _:
            # A little noise keeps close calls unreadable.
            return Call.FIGHT if _gain_by_fighting(view) > rng.uniform(-0.1, 0.1) else Call.PASS


def _worth(view: View, card: int, kobayakawa: int, unseen: list[int]) -> float:
    """The chance of winning against a typical number of fighters."""
    rivals = range(1, len(view.board.order) // 2 + 2)
    return fmean(win_chance(card, kobayakawa, unseen, min(n, len(unseen))) for n in rivals)


def _draw_or_replace(view: View) -> Move:
    (card,), kobayakawa = view.hand, view.board.kobayakawa
    drawing = replacing = 0.0
    for top in view.unseen:
        rest = [other for other in view.unseen if other != top]
        drawing += max(_worth(view, kept, kobayakawa, rest) for kept in (card, top))
        replacing += _worth(view, card, top, rest)
    return Call.DRAW if drawing >= replacing else Call.REPLACE


def _gain_by_fighting(view: View) -> float:
    """Expected kamons, if each later player is as likely to fight as to pass."""
    board = view.board
    bid, later = board.bid(view.me), len(board.after(view.me))
    gain = 0.0
    for joining in range(later + 1):
        rivals = len(board.fighters) + joining
        chance = win_chance(view.hand[0], board.kobayakawa, view.unseen, rivals) * _CAUTION**rivals
        outcome = chance * (board.pot + joining * bid) - (1 - chance) * bid
        gain += outcome * comb(later, joining) / 2**later
    return gain
