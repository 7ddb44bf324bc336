"""Naming the plays and gaps that a hand offers."""

from collections.abc import Callable, Iterable

from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu
from cogs.krass_kariert import story
from engines.krass_kariert.cards import (
    LONGEST,
    NAMES,
    Cards,
    Strength,
    X,
    inserted,
    readings,
    strength,
)
from engines.krass_kariert.moves import Move, Play, Reserve


def play_name(hand: Cards, play: Play) -> str:
    """Such as "Run 8-10-9, cards 3–5"."""
    where = f"card {play.end}" if len(play.numbers) == 1 else f"cards {play.start + 1}–{play.end}"
    return f"{story.combination(hand[play.start : play.end], play.numbers)}, {where}"


def move_name(hand: Cards, move: Move) -> str:
    if isinstance(move, Play):
        return play_name(hand, move)
    where = _gap_name(hand, move.gap)
    return f"Take reserve {NAMES[move.card]}. {where}" if isinstance(move, Reserve) else where


def play_outcome(hand: Cards, play: Play) -> str:
    after = play.leaves(hand)
    if not after:
        return "Empties your hand"
    joined = _best_across(after, play.start - 1, play.start)
    return f"Leaves {story.spaced(after)}{f' · joins {joined}' if joined else ''}"


def play_choices(
    hand: Cards, plays: Iterable[Play], action: Callable[[Play], Action]
) -> list[Choice]:
    """The most cards first, and the weakest of those first. A lone X's many values go last."""

    def order(play: Play) -> tuple[bool, int, tuple[int, int]]:
        lone_x = hand[play.start : play.end] == (X,)
        return lone_x, -len(play.numbers), strength(play.numbers) or (9, 0)

    return [
        Choice(play_name(hand, play), action(play), play_outcome(hand, play))
        for play in sorted(plays, key=order)
    ]


def gap_menu(hand: Cards, card: int, action: Callable[[int], Action]) -> Menu:
    options = []
    for gap in range(len(hand) + 1):
        combines, outcome = _gap_outcome(hand, gap, card)
        options.append(
            Choice(_gap_name(hand, gap) + (" ★" if combines else ""), action(gap), outcome)
        )
    return Menu("Choose a gap (★ combines)", options)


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
