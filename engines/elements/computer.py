"""The normal and easy computers, which look one move ahead."""

from random import Random

from engines.elements.beliefs import believe, totals_in
from engines.elements.judgement import totals_of, worth
from engines.elements.moves import Move
from engines.elements.view import View


def choose(view: View, rng: Random, *, careless: bool) -> Move:
    """Return the best-looking move. Careless play adds noise and ignores the opponent's moves."""
    board, other = view.board, 1 - view.me
    totals = (
        totals_of(board, other, view.unseen) if careless else totals_in(believe(view), board, other)
    )
    noise = 0.8 if careless else 0.05
    return max(
        view.legal_moves(),
        key=lambda move: worth(board, view.total, move, totals) + rng.uniform(0, noise),
    )
