"""Who wins a fight."""

from collections.abc import Sequence
from typing import NamedTuple


class Fighter(NamedTuple):
    seat: int
    card: int


def strengths(fighters: Sequence[Fighter], kobayakawa: int) -> list[int]:
    """Return each fighter's strength: their card, plus the Kobayakawa for the lowest card."""
    lowest = min(fighter.card for fighter in fighters)
    return [card + kobayakawa if card == lowest else card for _, card in fighters]


def winner(fighters: Sequence[Fighter], kobayakawa: int) -> int:
    """Return the winning seat. Fighters come in turn order, and the earlier one wins a tie."""
    values = strengths(fighters, kobayakawa)
    return fighters[values.index(max(values))].seat
