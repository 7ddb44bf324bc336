"""Why one move of Elements is better than another, going by the opponent's moves."""

from bot.messages.language import Language
from engines.elements.beliefs import read_opponent, totals_in
from engines.elements.board import knocker_wins
from engines.elements.judgement import Totals
from engines.elements.moves import Call, Move
from engines.elements.view import View
from engines.phrases import Phrase

_NOTABLE_DIFFERENCE = 0.08  # between two chances
_LIKELY = 0.65  # the review's own figure is more modest, and passes a half about here


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    board = view.board
    totals = totals_in(read_opponent(view)[0], board, 1 - view.me)
    if Call.KNOCK in (better, worse):
        return _about_knocking(view, totals, say, knocking=better is Call.KNOCK)
    if better is Call.GIVE_UP:
        if _danger(view, worse, totals) > _LIKELY:
            return say("They were likely to knock and win 2 points. Giving up costs only 1.")
        return say("The round was going badly, and giving up costs 1 point instead of 2.")
    if worse is Call.GIVE_UP and board.scores[1 - view.me] + 1 >= board.goal:
        return say("Giving up the round gave away the match.")
    if worse is Call.GIVE_UP:
        return say("Giving up costs a point for sure, and the round was not lost yet.")
    risk, lower = _danger(view, worse, totals), _danger(view, better, totals)
    if risk > lower + _NOTABLE_DIFFERENCE:
        return say(
            "It cuts their chance to knock and win from {risk} to {lower}.",
            risk=say.percent(risk),
            lower=say.percent(lower),
        )
    mine, limit = _after(view, better)
    return say(_by_totals(view, better, worse, totals), mine=mine, limit=limit, over=mine - limit)


def _about_knocking(view: View, totals: Totals, say: Language, *, knocking: bool) -> str:
    limit, total = view.board.limit, view.total
    wins = sum(p for theirs, p in totals if knocker_wins(limit, total, theirs))
    if not knocking and wins < 0.5:
        return say("Going by their moves, your {total} would probably lose a knock.", total=total)
    if not knocking:
        return say("A knock with {total} could still lose, and it paid to wait.", total=total)
    if sum(p for theirs, p in totals if theirs > limit) > _LIKELY:
        return say("They were probably over the limit, so it was the moment to knock.")
    if wins > _LIKELY:
        return say("Going by their moves, your {total} would probably win a knock.", total=total)
    return say("A knock was a gamble, but it was your best chance.")


def _after(view: View, move: Move) -> tuple[int, int]:
    """Return the viewer's total and the limit after this move."""
    then = view.after(move)
    return then.total, then.board.limit


def _danger(view: View, move: Move, totals: Totals) -> float:
    mine, limit = _after(view, move)
    return sum(p for theirs, p in totals if theirs <= limit and knocker_wins(limit, theirs, mine))


def _by_totals(view: View, better: Move, worse: Move, totals: Totals) -> Phrase:
    (mine, limit), (else_mine, else_limit) = _after(view, better), _after(view, worse)
    if mine <= limit and else_mine > else_limit:
        return Phrase(
            "It brings your {mine} within the limit of {limit}, so that you threaten to knock."
        )
    if limit < else_limit and sum(p for theirs, p in totals if theirs > limit) > _LIKELY:
        return Phrase(
            "It holds the limit down at {limit}, which is probably too low for them to knock."
        )
    if 0 < mine - limit < else_mine - else_limit:
        return Phrase("It gets you closer to a knock: you are then {over} over the limit.")
    return Phrase("You are better placed with {mine} in total and the limit at {limit}.")
