"""Why one move of Elements is better than another. Chances follow from the opponent's moves."""

from bot.messages.language import Language
from engines.elements.beliefs import read_opponent, totals_in
from engines.elements.board import hand_after, knocker_wins
from engines.elements.judgement import Totals
from engines.elements.moves import Call, Move
from engines.elements.view import View

_NOTABLE_DIFFERENCE = 0.08  # between two chances


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    board = view.board
    totals = totals_in(read_opponent(view)[0], board, 1 - view.me)
    if Call.KNOCK in (better, worse):
        wins = sum(p for theirs, p in totals if knocker_wins(board.limit, view.total, theirs))
        if worse is Call.KNOCK and wins > 0.5:
            return say(
                "With {total} at a limit of {limit}, a knock still lost {chance} of the time.",
                total=view.total,
                limit=board.limit,
                chance=say.percent(1 - wins),
            )
        return say(
            "Going by their moves, a knock with {total} at a limit of {limit} "
            "wins {chance} of the time.",
            total=view.total,
            limit=board.limit,
            chance=say.percent(wins),
        )
    if better is Call.GIVE_UP:
        return _for_giving_up(view, worse, totals, say)
    if worse is Call.GIVE_UP and board.scores[1 - view.me] + 1 >= board.goal:
        return say("Giving up the round gave away the match.")
    danger = _danger(view, better, totals)
    if worse is Call.GIVE_UP:
        return say(
            "Giving up costs a point for sure. "
            "After this, they have a winning knock {chance} of the time.",
            chance=say.percent(danger),
        )
    if (greater := _danger(view, worse, totals)) > danger + _NOTABLE_DIFFERENCE:
        return say(
            "It leaves them a winning knock {chance} of the time, and the other move {greater}.",
            chance=say.percent(danger),
            greater=say.percent(greater),
        )
    return _by_totals(view, better, worse, totals, say)


def _after(view: View, move: Move) -> tuple[int, int]:
    """Return the viewer's total and the limit after this move."""
    board = view.board.after(move)
    return board.total(view.me, hand_after(view.hand, move)), board.limit


def _danger(view: View, move: Move, totals: Totals) -> float:
    mine, limit = _after(view, move)
    return sum(p for theirs, p in totals if theirs <= limit and knocker_wins(limit, theirs, mine))


def _expected(totals: Totals) -> int:
    return round(sum(total * p for total, p in totals))


def _for_giving_up(view: View, other: Move, totals: Totals, say: Language) -> str:
    if (danger := _danger(view, other, totals)) > 0.4:
        return say(
            "It costs 1 point. The other move left them a knock for 2, {chance} of the time.",
            chance=say.percent(danger),
        )
    return say(
        "It costs 1 point, not 2. Your total was {mine}, and theirs about {theirs}.",
        mine=view.total,
        theirs=_expected(totals),
    )


def _by_totals(view: View, better: Move, worse: Move, totals: Totals, say: Language) -> str:
    (mine, limit), (else_mine, else_limit) = _after(view, better), _after(view, worse)
    if mine <= limit and else_mine > else_limit:
        return say(
            "It brings your {mine} within the limit of {limit}, so that you threaten to knock.",
            mine=mine,
            limit=limit,
        )
    theirs = _expected(totals)
    if limit < min(else_limit, theirs):
        return say(
            "It leaves the limit at {limit}, not {else_limit}, "
            "and so further below their total of about {theirs}.",
            limit=limit,
            else_limit=else_limit,
            theirs=theirs,
        )
    return say(
        "It leaves you {mine} at a limit of {limit}, "
        "and the other move {else_mine} at {else_limit}. They had about {theirs}.",
        mine=mine,
        limit=limit,
        else_mine=else_mine,
        else_limit=else_limit,
        theirs=theirs,
    )
