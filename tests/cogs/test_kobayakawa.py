import pytest

from bot.messages.language import ENGLISH
from cogs.kobayakawa.showdown import arithmetic
from engines.kobayakawa.events import RoundWon
from engines.kobayakawa.showdown import Fighter, winner


@pytest.mark.parametrize(
    ("kobayakawa", "cards", "sum_"),
    [
        (8, (9, 15, 12), "9 + 8 = 17 beats 15"),
        (10, (1, 5, 13), "13 beats 1 + 10 = 11"),
        (7, (15, 8), "15 ties 8 + 7 = 15"),
        (7, (8, 15), "8 + 7 = 15 ties 15"),
        (2, (1, 14, 15), "15 beats 14 and 1 + 2 = 3"),
    ],
)
def test_a_showdown_shows_its_arithmetic(kobayakawa, cards, sum_):
    shown = tuple(Fighter(*pair) for pair in enumerate(cards))
    win = RoundWon(1, winner(shown, kobayakawa), 3, kobayakawa, shown)
    assert ENGLISH(arithmetic(win)).startswith(f"**{sum_}**")
