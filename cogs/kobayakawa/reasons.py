"""Why one move of Kobayakawa is better than another."""

from bot.messages.language import Language
from engines.kobayakawa import showdown
from engines.kobayakawa.board import stake
from engines.kobayakawa.computer import worth
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    match better, worse:
        case Discard(gone), Discard(kept):
            return _for_keeping(view, kept, gone, say)
        case Call.FIGHT, _:
            return _for_fighting(view, say)
        case Call.PASS, _:
            return _for_passing(view, say)
    return _for_drawing(view, say, drawing=better is Call.DRAW)


def _for_keeping(view: View, kept: int, gone: int, say: Language) -> str:
    kobayakawa, unseen = view.board.kobayakawa, view.unseen
    for rivals in range(1, min(len(view.board.order), len(unseen) + 1)):
        good, poor = (win_chance(card, kobayakawa, unseen, rivals) for card in (kept, gone))
        if good > poor + 0.02:
            return say(
                "Against one unseen card, the {kept} wins {good} and the {gone} only {poor}.",
                "Against {n} unseen cards, the {kept} wins {good} and the {gone} {poor}.",
                n=rivals,
                kept=kept,
                gone=gone,
                good=say.percent(good),
                poor=say.percent(poor),
            )
    return say(
        "As the lowest card in a fight, the {card} counts {sum}.", card=kept, sum=kept + kobayakawa
    )


def _for_drawing(view: View, say: Language, *, drawing: bool) -> str:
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
    if drawing and 2 * max(helps, betters) < of:
        return say(
            "The Kobayakawa suited your {card}. Of {unseen} unseen cards, "
            "{helps} would suit it better.",
            card=card,
            unseen=of,
            helps=helps,
        )
    if drawing:
        return say(
            "A draw lets you choose, and {betters} of {unseen} unseen cards were better than your "
            "{card}.",
            card=card,
            unseen=of,
            betters=betters,
        )
    if helps > betters:
        return say(
            "Of {unseen} unseen cards, {helps} would help your {card} as the Kobayakawa, "
            "and {betters} in your hand.",
            card=card,
            unseen=of,
            helps=helps,
            betters=betters,
        )
    return say("Replacing shows no discard, and may spoil the cards that the others have kept.")


def _beaten_by(view: View) -> int:
    """Count the unseen cards that beat the viewer's one against one. The earlier wins a tie."""
    mine, board = showdown.Fighter(0, view.hand[0]), view.board
    fights = (
        [mine, showdown.Fighter(1, card)][:: -1 if board.fighters else 1] for card in view.unseen
    )
    return sum(showdown.winner(fight, board.kobayakawa) for fight in fights)


def _odds(view: View, say: Language) -> str:
    card, rivals = view.hand[0], len(view.board.fighters)
    if rivals > 1:
        return say(
            "Against {rivals} fighters, your {card} wins {chance} of deals of the unseen cards.",
            rivals=rivals,
            card=card,
            chance=say.percent(_chance(view, rivals)),
        )
    return say(
        "One against one, your {card} loses to {some} of the {unseen} unseen cards.",
        card=card,
        some=_beaten_by(view),
        unseen=len(view.unseen),
    )


def _for_fighting(view: View, say: Language) -> str:
    board, mine = view.board, view.board.kamons[view.me]
    if not board.rounds_to_come and mine < (best := max(board.kamons)):
        return say(
            "It was the last round, and you trailed {mine} to {best}: only this pot could help.",
            mine=mine,
            best=best,
        )
    if not board.fighters and 2 * _beaten_by(view) > len(view.unseen):
        return say("Nobody was fighting yet, so the pot was yours if the rest passed.")
    if _chance(view, max(1, len(board.fighters))) <= 0.5:
        return say(
            "The pot held {pot}, and a fight cost only {bid}.",
            pot=board.pot,
            bid=board.bid(view.me),
        )
    return _odds(view, say)


def _for_passing(view: View, say: Language) -> str:
    board, mine = view.board, view.board.kamons[view.me]
    best = max(kamons for seat, kamons in enumerate(board.kamons) if seat != view.me)
    if mine <= stake(board.rounds_to_come):
        return say("A lost fight would take all that you had, and put you out.")
    later = board.after(view.me)
    if not board.rounds_to_come and mine > best + board.pot + sum(map(board.bid, later)):
        return say(
            "It was the last round, and you led {mine} to {best}. "
            "Only a lost fight could change that.",
            mine=mine,
            best=best,
        )
    if _chance(view, max(1, len(board.fighters))) <= 0.5:
        return _odds(view, say)
    if later and (against := _chance(view, everyone := len(board.fighters) + len(later))) <= 0.5:
        return say(
            "If those after you joined in, your {card} would win {chance} of deals against "
            "{rivals}.",
            card=view.hand[0],
            chance=say.percent(against),
            rivals=everyone,
        )
    if mine > best:
        return say(
            "You led {mine} to {best}, so a lost fight would cost you more than a won one would "
            "gain.",
            mine=mine,
            best=best,
        )
    return say("Those who fight hold better cards than chance would deal them.")


def _chance(view: View, rivals: int) -> float:
    return win_chance(view.hand[0], view.board.kobayakawa, view.unseen, rivals)
