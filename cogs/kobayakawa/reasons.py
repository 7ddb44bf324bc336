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
        if good > poor + 0.02 and rivals == 1:
            return say(
                "One against one, the {kept} wins more often than the {gone}.", kept=kept, gone=gone
            )
        if good > poor + 0.02:
            return say(
                "When several fight, the {kept} wins more often than the {gone}.",
                kept=kept,
                gone=gone,
            )
    return say(
        "If the {card} is the lowest card in a fight, it counts as {sum}.",
        card=kept,
        sum=kept + kobayakawa,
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
    if drawing and 2 * betters > len(unseen):
        return say("Most of the cards that you could draw were better than your {card}.", card=card)
    if drawing and 2 * helps < len(unseen):
        return say("A new Kobayakawa was unlikely to help your {card}.", card=card)
    if drawing:
        return say("A draw gives you a choice, and you can still keep your {card}.", card=card)
    if helps > betters:
        return say(
            "Your {card} needed a new Kobayakawa more than you needed a new card.", card=card
        )
    return say("Replacing shows no discard, and may spoil the cards that the others have kept.")


def _beaten_by(view: View) -> int:
    """Count the unseen cards that beat the viewer's one against one. The earlier wins a tie."""
    mine, board = showdown.Fighter(0, view.hand[0]), view.board
    fights = (
        [mine, showdown.Fighter(1, card)][:: -1 if board.fighters else 1] for card in view.unseen
    )
    return sum(showdown.winner(fight, board.kobayakawa) for fight in fights)


def _prospect(view: View) -> float:
    """Return the chance of beating those who fight already, or one rival if nobody does."""
    rivals = len(view.board.fighters)
    return _chance(view, rivals) if rivals > 1 else 1 - _beaten_by(view) / len(view.unseen)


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
    if _prospect(view) <= 0.5:
        return say(
            "The pot held {pot}, and a fight cost only {bid}.",
            pot=board.pot,
            bid=board.bid(view.me),
        )
    if len(board.fighters) > 1:
        return say("Your {card} was strong enough to take on several fighters.", card=view.hand[0])
    return say("Your {card} beats most of the cards that a rival could hold.", card=view.hand[0])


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
    if _prospect(view) < 0.5 and len(board.fighters) > 1:
        return say("Your {card} was too weak to take on several fighters.", card=view.hand[0])
    if _prospect(view) < 0.5:
        return say(
            "Your {card} loses to most of the cards that a rival could hold.", card=view.hand[0]
        )
    if later and _chance(view, len(board.fighters) + len(later)) < 0.5:
        return say(
            "Your {card} would probably lose if those after you joined in.", card=view.hand[0]
        )
    if mine > best:
        return say(
            "You led {mine} to {best}, so a lost fight would cost you more than a won one would "
            "gain.",
            mine=mine,
            best=best,
        )
    return say("Whoever chooses to fight usually has a good card.")


def _chance(view: View, rivals: int) -> float:
    return win_chance(view.hand[0], view.board.kobayakawa, view.unseen, rivals)
