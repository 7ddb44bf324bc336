"""Why one move of Elements is better than another. Its chances come from the other's moves."""

from engines.elements.beliefs import read_opponent, totals_in
from engines.elements.board import hand_after, knocker_wins
from engines.elements.judgement import Totals
from engines.elements.moves import Call, Move
from engines.elements.view import View

_TELLING = 0.08


def reason(view: View, better: Move, worse: Move) -> str:
    board = view.board
    totals = totals_in(read_opponent(view)[0], board, 1 - view.me)
    if Call.KNOCK in (better, worse):
        wins = sum(p for theirs, p in totals if knocker_wins(board.limit, view.total, theirs))
        if worse is Call.KNOCK and wins > 0.5:
            return (
                f"With {view.total} at a limit of {board.limit}, "
                f"a knock still lost {1 - wins:.0%} of the time."
            )
        return (
            f"Going by their moves, a knock with {view.total} at "
            f"a limit of {board.limit} wins {wins:.0%} of the time."
        )
    if better is Call.GIVE_UP:
        return _for_giving_up(view, worse, totals)
    if worse is Call.GIVE_UP and board.scores[1 - view.me] + 1 >= board.goal:
        return "Giving up the round gave away the match."
    danger = _danger(view, better, totals)
    if worse is Call.GIVE_UP:
        return (
            "Giving up costs a point for sure. "
            f"After this, they have a winning knock {danger:.0%} of the time."
        )
    if (greater := _danger(view, worse, totals)) > danger + _TELLING:
        return (
            f"It leaves them a winning knock {danger:.0%} of the time, "
            f"and the other move {greater:.0%}."
        )
    return _by_totals(view, better, worse, totals)


def _after(view: View, move: Move) -> tuple[int, int]:
    """The viewer's total, and the limit."""
    board = view.board.after(move)
    return board.total(view.me, hand_after(view.hand, move)), board.limit


def _danger(view: View, move: Move, totals: Totals) -> float:
    mine, limit = _after(view, move)
    return sum(p for theirs, p in totals if theirs <= limit and knocker_wins(limit, theirs, mine))


def _for_giving_up(view: View, other: Move, totals: Totals) -> str:
    if (danger := _danger(view, other, totals)) > 0.4:
        return (
            f"It costs 1 point. The other move left them a knock for 2, {danger:.0%} of the time."
        )
    theirs = sum(total * p for total, p in totals)
    return f"It costs 1 point, not 2. Your total was {view.total}, and theirs about {theirs:.0f}."


def _by_totals(view: View, better: Move, worse: Move, totals: Totals) -> str:
    (mine, limit), (else_mine, else_limit) = _after(view, better), _after(view, worse)
    if mine <= limit and else_mine > else_limit:
        return f"It brings your {mine} within the limit of {limit}, so that you threaten to knock."
    theirs = round(sum(total * p for total, p in totals))
    if limit < min(else_limit, theirs):
        return (
            f"It leaves the limit at {limit}, not {else_limit}, "
            f"and so further below their total of about {theirs}."
        )
    return (
        f"It leaves you {mine} at a limit of {limit}, "
        f"and the other move {else_mine} at {else_limit}. They had about {theirs}."
    )
