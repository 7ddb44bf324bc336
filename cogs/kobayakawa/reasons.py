"""Why one move of Kobayakawa is better than another."""

from engines.kobayakawa import showdown
from engines.kobayakawa.board import stake
from engines.kobayakawa.computer import worth
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View


def reason(view: View, better: Move, worse: Move) -> str:
    match better, worse:
        case Discard(gone), Discard(kept):
            return _for_keeping(view, kept, gone)
        case Call.FIGHT, _:
            return _for_fighting(view)
        case Call.PASS, _:
            return _for_passing(view)
    return _for_drawing(view, drawing=better is Call.DRAW)


def _for_keeping(view: View, kept: int, gone: int) -> str:
    kobayakawa, unseen = view.board.kobayakawa, view.unseen
    for rivals in range(1, min(len(view.board.order), len(unseen) + 1)):
        good, poor = (win_chance(card, kobayakawa, unseen, rivals) for card in (kept, gone))
        if good > poor + 0.02 and rivals == 1:
            return (
                "Against one unseen card, "
                f"the {kept} wins {good:.0%} and the {gone} only {poor:.0%}."
            )
        if good > poor + 0.02:
            return (
                f"Against {rivals} unseen cards, "
                f"the {kept} wins {good:.0%} and the {gone} {poor:.0%}."
            )
    return f"As the lowest card in a fight, the {kept} counts {kept + kobayakawa}."


def _for_drawing(view: View, *, drawing: bool) -> str:
    (card,), board, unseen = view.hand, view.board, view.unseen

    def worth_of(held: int, kobayakawa: int, top: int) -> float:
        return worth(
            held, kobayakawa, [other for other in unseen if other != top], len(board.order)
        )

    helps = sum(worth_of(card, top, top) > worth_of(card, board.kobayakawa, top) for top in unseen)
    betters = sum(
        worth_of(top, board.kobayakawa, top) > worth_of(card, board.kobayakawa, top)
        for top in unseen
    )
    of = len(unseen)
    if drawing and 2 * helps < of and 2 * betters < of:
        return (
            f"The Kobayakawa suited your {card}. "
            f"Of {of} unseen cards, {helps} would suit it better."
        )
    if drawing:
        return (
            "A draw lets you choose, "
            f"and {betters} of {of} unseen cards were better than your {card}."
        )
    if helps > betters:
        return (
            f"Of {of} unseen cards, {helps} would help your {card} as the Kobayakawa, "
            f"and {betters} in your hand."
        )
    return "Replacing shows no discard, and may spoil the cards that the others have kept."


def _beaten_by(view: View) -> int:
    """How many unseen cards beat the viewer's in a fight of two. The earlier one wins a tie."""
    mine, board = showdown.Fighter(0, view.hand[0]), view.board
    fights = (
        [mine, showdown.Fighter(1, card)][:: -1 if board.fighters else 1] for card in view.unseen
    )
    return sum(showdown.winner(fight, board.kobayakawa) for fight in fights)


def _odds(view: View) -> str:
    card, rivals, unseen = view.hand[0], len(view.board.fighters), view.unseen
    if rivals > 1:
        chance = _chance(view, rivals)
        return (
            f"Against {rivals} fighters, "
            f"your {card} wins {chance:.0%} of deals of the unseen cards."
        )
    return (
        "One against one, "
        f"your {card} loses to {_beaten_by(view)} of the {len(unseen)} unseen cards."
    )


def _for_fighting(view: View) -> str:
    board, mine = view.board, view.board.kamons[view.me]
    if not board.rounds_to_come and mine < max(board.kamons):
        return (
            f"It was the last round, and you trailed {mine} to {max(board.kamons)}: "
            "only this pot could help."
        )
    if not board.fighters and 2 * _beaten_by(view) > len(view.unseen):
        return "Nobody was fighting yet, so the pot was yours if the rest passed."
    if _chance(view, max(1, len(board.fighters))) <= 0.5:
        return f"The pot held {board.pot}, and a fight cost only {board.bid(view.me)}."
    return _odds(view)


def _for_passing(view: View) -> str:
    board, mine = view.board, view.board.kamons[view.me]
    best = max(kamons for seat, kamons in enumerate(board.kamons) if seat != view.me)
    if mine <= stake(board.rounds_to_come):
        return "A lost fight would take all that you had, and put you out."
    later = board.after(view.me)
    if not board.rounds_to_come and mine > best + board.pot + sum(map(board.bid, later)):
        return (
            f"It was the last round, and you led {mine} to {best}. "
            "Only a lost fight could change that."
        )
    if _chance(view, max(1, len(board.fighters))) <= 0.5:
        return _odds(view)
    if later and (against := _chance(view, everyone := len(board.fighters) + len(later))) <= 0.5:
        return (
            "If those after you joined in, "
            f"your {view.hand[0]} would win {against:.0%} of deals against {everyone}."
        )
    if mine > best:
        return (
            f"You led {mine} to {best}, "
            "so a lost fight would cost you more than a won one would gain."
        )
    return "Those who fight hold better cards than chance would deal them."


def _chance(view: View, rivals: int) -> float:
    return win_chance(view.hand[0], view.board.kobayakawa, view.unseen, rivals)
