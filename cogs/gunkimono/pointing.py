"""Buttons that point at a square of the board. Where there are many, the column comes first."""

from collections.abc import Callable, Collection

from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Button, Buttons, Tone
from bot.messages.language import Language
from engines.gunkimono import squares as sq

MOST_BUTTONS = 12


def in_column(squares: Collection[sq.Square], column: str | None) -> list[sq.Square]:
    """Return those of the squares that lie in the column, or all if none has been chosen."""
    found = sorted(square for square in squares if sq.name(square).startswith(column or ""))
    if not found:
        raise UnknownControl
    return found


def buttons(
    squares: Collection[sq.Square],
    at_square: Callable[[sq.Square], Button],
    at_column: Callable[[str], Action],
    say: Language,
) -> Buttons:
    if len(squares) <= MOST_BUTTONS:
        return Buttons(list(map(at_square, squares)), 4)
    columns = sorted({sq.name(square)[0] for square in squares})
    return Buttons(
        [Button(say("Column {letter}", letter=c), at_column(c), Tone.MAIN) for c in columns], 3
    )
