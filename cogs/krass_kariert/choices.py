"""Naming the plays and gaps that a hand offers."""

from collections.abc import Callable, Iterable, Sequence

from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu
from cogs.krass_kariert import story
from engines.krass_kariert.cards import (
    LONGEST,
    NAMES,
    Cards,
    Strength,
    inserted,
    readings,
    strength,
)
from engines.krass_kariert.events import Played
from engines.krass_kariert.moves import Move, Play, Reserve
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View


def play_name(hand: Cards, play: Play) -> str:
    """Such as "Run 8-10-9, cards 3–5"."""
    where = f"card {play.end}" if len(play.numbers) == 1 else f"cards {play.start + 1}–{play.end}"
    return f"{story.combination(hand[play.start : play.end], play.numbers)}, {where}"


def move_name(hand: Cards, move: Move) -> str:
    if isinstance(move, Play):
        return play_name(hand, move)
    where = _gap_name(hand, move.gap)
    return f"Take reserve {NAMES[move.card]}. {where}" if isinstance(move, Reserve) else where


def play_outcome(view: View, play: Play) -> str:
    after = play.leaves(view.hand)
    if after:
        joined = _best_across(after, play.start - 1, play.start)
        return f"Leaves {story.spaced(after)}{f' · joins {joined}' if joined else ''}"
    return "Your last cards, unless it wins" if draws_at_stake(view, play) else "Empties your hand"


def draws_at_stake(view: View, play: Play) -> int:
    """How many cards the viewer will have to draw if this play wins, as far as is known."""
    trick = view.board.trick
    trick = trick if view.coming_trick == trick.number else Trick(view.coming_trick, ())
    then = trick.then(Played(view.me, view.hand[play.start : play.end], play.numbers))
    return then.draws if then.winner == view.seat else 0


def readings_of(play: Play, plays: Iterable[Play]) -> list[Play]:
    """The ways to play the same cards, strongest first. Only an X has more than one."""
    same = (other for other in plays if (other.start, other.end) == (play.start, play.end))
    return sorted(same, key=lambda other: rank(other.numbers), reverse=True)


def rank(numbers: Cards) -> tuple[int, tuple[int, int]]:
    """The most cards first, and the weakest of those first. Stop and Draw go last."""
    return -len(numbers), strength(numbers) or (9, 0)


def play_choices(
    view: View, plays: Sequence[Play], action: Callable[[Play], Action]
) -> list[Choice]:
    """Cards with an X are listed once, at their strongest."""
    strongest = (play for play in plays if play == readings_of(play, plays)[0])
    return [
        Choice(play_name(view.hand, play), action(play), play_outcome(view, play))
        for play in sorted(strongest, key=lambda play: rank(play.numbers))
    ]


def gap_menu(hand: Cards, card: int, action: Callable[[int], Action]) -> Menu:
    options = []
    for gap in range(len(hand) + 1):
        combines, outcome = _gap_outcome(hand, gap, card)
        options.append(
            Choice(_gap_name(hand, gap) + (" ★" if combines else ""), action(gap), outcome)
        )
    return Menu("Choose a gap", options)


def _gap_name(hand: Cards, gap: int) -> str:
    if not hand:
        return "As your only card"
    if gap == 0:
        return f"First, before {NAMES[hand[0]]}"
    if gap == len(hand):
        return f"Last, after {NAMES[hand[-1]]}"
    return f"Between {NAMES[hand[gap - 1]]} and {NAMES[hand[gap]]}, as card {gap + 1}"


def _gap_outcome(hand: Cards, gap: int, card: int) -> tuple[bool, str]:
    """Whether the card makes a combination there, and what it makes or else splits."""
    if made := _best_across(inserted(hand, gap, card), gap, gap):
        return True, f"Makes {made}"
    split = _best_across(hand, gap - 1, gap)
    return False, f"Splits {split}" if split else ""


def _best_across(hand: Cards, first: int, last: int) -> str | None:
    """The strongest combination of two or more cards that includes both positions."""
    found: list[tuple[Strength, Cards, Cards]] = [
        (power, hand[start:end], numbers)
        for start in range(max(0, last + 1 - LONGEST), first + 1)
        for end in range(max(last + 1, start + 2), min(len(hand), start + LONGEST) + 1)
        for numbers in readings(hand[start:end])
        if (power := strength(numbers))
    ]
    return story.combination(*max(found)[1:]) if found else None
