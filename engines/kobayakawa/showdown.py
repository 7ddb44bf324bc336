"""Who wins a fight."""

from collections.abc import Sequence
from typing import NamedTuple


class Fighter(NamedTuple):
    seat: int
    card: int


def strengths(fighters: Sequence[Fighter], kobayakawa: int) -> list[int]:
    """The lowest card adds the Kobayakawa."""
    lowest = min(fighter.card for fighter in fighters)
    return [card + kobayakawa if card == lowest else card for _, card in fighters]


def winner(fighters: Sequence[Fighter], kobayakawa: int) -> int:
    """Fighters come in turn order, so the earlier one wins a tie."""
    values = strengths(fighters, kobayakawa)
    return fighters[values.index(max(values))].seat
