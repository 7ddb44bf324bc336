"""Why one move of Kobayakawa is better than another."""

from bot.messages.language import Language
from engines.kobayakawa import showdown
from engines.kobayakawa.board import stake
from engines.kobayakawa.computer import worth
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.odds import win_chance
from engines.kobayakawa.view import View
from engines.phrases import Phrase


def reason(view: View, better: Move, worse: Move, say: Language) -> str:
    match better, worse:
        case Discard(gone), Discard(kept):
            return say(_for_keeping(view, kept, gone), kept=kept, gone=gone)
        case Call.FIGHT, _:
            why = _for_fighting(view)
        case Call.PASS, _:
            why = _for_passing(view)
        case _:
            why = _for_drawing(view, drawing=better is Call.DRAW)
    mine, best = _standing(view)
    return say(why, card=view.hand[0], mine=mine, best=best)


def _standing(view: View) -> tuple[int, int]:
    """Return the viewer's kamons, and those of their best rival."""
    kamons = list(view.board.kamons)
    return kamons.pop(view.me), max(kamons)


def _for_keeping(view: View, kept: int, gone: int) -> Phrase:
    kobayakawa, unseen = view.board.kobayakawa, view.unseen
    for rivals in range(1, min(len(view.board.order), len(unseen) + 1)):
        good, poor = (win_chance(card, kobayakawa, unseen, rivals) for card in (kept, gone))
        if good > poor + 0.02 and rivals == 1:
            return Phrase("One against one, the {kept} wins more often than the {gone}.")
        if good > poor + 0.02:
            return Phrase("When several fight, the {kept} wins more often than the {gone}.")
    return Phrase(
        "If the {card} is the lowest card in a fight, it counts as {sum}.",
        card=kept,
        sum=kept + kobayakawa,
    )


def _for_drawing(view: View, *, drawing: bool) -> Phrase:
    (card,), board, unseen = view.hand, view.board, view.unseen
    helps = betters = 0
    for top in unseen:
        rest = [other for other in unseen if other != top]
        now = worth(card, board.kobayakawa, rest, len(board.order))
        helps += worth(card, top, rest, len(board.order)) > now
        betters += worth(top, board.kobayakawa, rest, len(board.order)) > now
    if drawing and 2 * betters > len(unseen):
        return Phrase("Most of the cards that you could draw were better than your {card}.")
    if drawing and 2 * helps < len(unseen):
        return Phrase("A new Kobayakawa was unlikely to help your {card}.")
    if drawing:
        return Phrase("A draw gives you a choice, and you can still keep your {card}.")
    if helps > betters:
        return Phrase("Your {card} needed a new Kobayakawa more than you needed a new card.")
    return Phrase("Replacing shows no discard, and may spoil the cards that the others have kept.")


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


def _for_fighting(view: View) -> Phrase:
    board, (mine, best) = view.board, _standing(view)
    if not board.rounds_to_come and mine < best:
        return Phrase(
            "It was the last round, and you trailed {mine} to {best}: only this pot could help."
        )
    if not board.fighters and 2 * _beaten_by(view) > len(view.unseen):
        return Phrase("Nobody was fighting yet, so the pot was yours if the rest passed.")
    if _prospect(view) <= 0.5:
        return Phrase(
            "The pot held {pot}, and a fight cost only {bid}.",
            pot=board.pot,
            bid=board.bid(view.me),
        )
    if len(board.fighters) > 1:
        return Phrase("Your {card} was strong enough to take on several fighters.")
    return Phrase("Your {card} beats most of the cards that a rival could hold.")


def _for_passing(view: View) -> Phrase:
    board, (mine, best) = view.board, _standing(view)
    if mine <= stake(board.rounds_to_come):
        return Phrase("A lost fight would take all that you had, and put you out.")
    later = board.after(view.me)
    if not board.rounds_to_come and mine > best + board.pot + sum(map(board.bid, later)):
        return Phrase(
            "It was the last round, and you led {mine} to {best}. "
            "Only a lost fight could change that."
        )
    if _prospect(view) < 0.5 and len(board.fighters) > 1:
        return Phrase("Your {card} was too weak to take on several fighters.")
    if _prospect(view) < 0.5:
        return Phrase("Your {card} loses to most of the cards that a rival could hold.")
    if later and _chance(view, len(board.fighters) + len(later)) < 0.5:
        return Phrase("Your {card} would probably lose if those after you joined in.")
    if mine > best:
        return Phrase(
            "You led {mine} to {best}, so a lost fight would cost you more than a won one would "
            "gain."
        )
    return Phrase("Whoever chooses to fight usually has a good card.")


def _chance(view: View, rivals: int) -> float:
    return win_chance(view.hand[0], view.board.kobayakawa, view.unseen, rivals)
