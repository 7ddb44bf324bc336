import pytest

from bot.gamekit.scene import Player
from bot.messages.words import literal


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Aiko 🎲", "Aiko"),
        ("𝓐𝓲𝓴𝓸", "Aiko"),
        ("小早川", "Seat 3"),
        ("Ben 小", "Seat 3"),
        ("🎲🎲", "Seat 3"),
        ("\u200b", "Seat 3"),
    ],
)
def test_a_name_that_the_font_lacks_falls_back_to_the_seat(name, drawn):
    player = Player(2, name)
    assert player.drawn == drawn
    assert ("Seat 3" in player.listing) == (drawn == "Seat 3")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[a](https://b.c)", r"\[a\]\(https\://b\.c\)"),
        ("# big\n> quote", r"\# big \> quote"),
        ("||_`x`_||", r"\|\|\_\`x\`\_\|\|"),
        ("<t:0:R>\\", "\\<t\\:0\\:R\\>\\\\"),
        ("a\u202eb", "a b"),
    ],
)
def test_markup_in_a_name_is_escaped(name, shown):
    assert literal(name) == shown
