"""Labels and descriptions for the plays and gaps that a hand offers."""

from collections.abc import Callable, Iterable, Sequence

from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu, sentences
from bot.messages.language import Language
from cogs.krass_kariert import names
from engines.krass_kariert.cards import LONGEST, Cards, Strength, inserted, readings, strength
from engines.krass_kariert.events import Played
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View


def play_name(hand: Cards, play: Play, say: Language) -> str:
    """Name a play and its place in the hand, such as "Run 8-10-9, cards 3–5"."""
    name = names.combination(hand[play.start : play.end], play.numbers, say)
    if len(play.numbers) == 1:
        return say("{play}, card {place}", play=name, place=play.end)
    return say("{play}, cards {first}–{last}", play=name, first=play.start + 1, last=play.end)


def move_name(hand: Cards, move: Move, say: Language) -> str:
    if isinstance(move, Play):
        return play_name(hand, move, say)
    where = _gap_name(hand, move.gap, say)
    if isinstance(move, Reserve):
        return sentences(say("Take reserve {card}.", card=names.card_name(move.card, say)), where)
    return where


def play_outcome(view: View, play: Play, say: Language) -> str:
    if after := play.leaves(view.hand):
        facts = [say("Leaves {cards}", cards=names.spaced(after, say))]
        if joined := _best_across(after, play.start - 1, play.start, say):
            facts.append(say("joins {play}", play=joined))
        return " · ".join(facts)
    if draws_at_stake(view, play):
        return say("Your last cards, unless it wins")
    return say("Empties your hand")


def draws_at_stake(view: View, play: Play) -> int:
    """Count the cards that the viewer must draw if this play wins, as far as is known yet."""
    trick = view.board.trick
    trick = trick if view.coming_trick == trick.number else Trick(view.coming_trick, ())
    then = trick.then(Played(view.me, view.hand[play.start : play.end], play.numbers))
    return then.draws if then.winner == view.seat else 0


def readings_of(play: Play, plays: Iterable[Play]) -> list[Play]:
    """List the ways to play the same cards, strongest first. Only an X gives more than one."""
    same = (other for other in plays if (other.start, other.end) == (play.start, play.end))
    return sorted(same, key=lambda other: rank(other.numbers), reverse=True)


def rank(numbers: Cards) -> tuple[int, tuple[int, int]]:
    """Return a sort key that puts longer plays first, then weaker ones, and Stop and Draw last."""
    return -len(numbers), strength(numbers) or (9, 0)


def play_choices(
    view: View, plays: Sequence[Play], action: Callable[[Play], Action], say: Language
) -> list[Choice]:
    """Make a menu choice of each play. Cards that include an X appear once, at their strongest."""
    strongest = (play for play in plays if play == readings_of(play, plays)[0])
    return [
        Choice(play_name(view.hand, play, say), action(play), play_outcome(view, play, say))
        for play in sorted(strongest, key=lambda play: rank(play.numbers))
    ]


def gap_menu(hand: Cards, card: int, action: Callable[[int], Action], say: Language) -> Menu:
    options = []
    for gap in range(len(hand) + 1):
        combines, outcome = _gap_outcome(hand, gap, card, say)
        options.append(
            Choice(_gap_name(hand, gap, say) + (" ★" if combines else ""), action(gap), outcome)
        )
    return Menu(say("Choose a gap"), options)


def _gap_name(hand: Cards, gap: int, say: Language) -> str:
    if not hand:
        return say("As your only card")
    if gap == 0:
        return say("First, before {card}", card=names.card_name(hand[0], say))
    if gap == len(hand):
        return say("Last, after {card}", card=names.card_name(hand[-1], say))
    left, right = names.card_name(hand[gap - 1], say), names.card_name(hand[gap], say)
    return say("Between {left} and {right}, as card {place}", left=left, right=right, place=gap + 1)


def _gap_outcome(hand: Cards, gap: int, card: int, say: Language) -> tuple[bool, str]:
    """Return whether the card makes a combination in this gap, and what it makes or splits."""
    if made := _best_across(inserted(hand, gap, card), gap, gap, say):
        return True, say("Makes {play}", play=made)
    split = _best_across(hand, gap - 1, gap, say)
    return False, say("Splits {play}", play=split) if split else ""


def _best_across(hand: Cards, first: int, last: int, say: Language) -> str | None:
    """Name the strongest combination of two or more cards that includes both positions."""
    found: list[tuple[Strength, Cards, Cards]] = [
        (power, hand[start:end], numbers)
        for start in range(max(0, last + 1 - LONGEST), first + 1)
        for end in range(max(last + 1, start + 2), min(len(hand), start + LONGEST) + 1)
        for numbers in readings(hand[start:end])
        if (power := strength(numbers))
    ]
    return names.combination(*max(found)[1:], say) if found else None
