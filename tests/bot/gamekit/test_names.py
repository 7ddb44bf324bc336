import pytest

from bot.drawing.canvas import Canvas
from bot.gamekit.scene import Player, told_apart
from bot.messages.words import literal
from engines.catalog import GAMES
from tests.support.messages import text
from tests.support.screens import presenter_of


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Aiko 🎲", "Aiko"),
        ("𝓐𝓲𝓴𝓸", "Aiko"),
        ("小早川", "小早川"),
        ("민준", "민준"),
        ("مريم", "Seat 3"),
        ("\u3164", "Seat 3"),
        ("Ben 小", "Ben 小"),
        ("🎲🎲", "Seat 3"),
        ("\u200b", "Seat 3"),
    ],
)
def test_a_name_that_the_font_lacks_falls_back_to_the_seat(name, drawn):
    (player,) = told_apart([Player(2, name)])
    assert player.drawn == drawn
    assert player.text.startswith("3·") == (drawn == "Seat 3")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[a](https://b.c)", r"\[a\]\(https\://b\.c\)"),
        ("# big\n> quote", r"\# big \> quote"),
        ("||_`x`_||", r"\|\|\_\`x\`\_\|\|"),
        ("<t:0:R>\\", "\\<t\\:0\\:R\\>\\\\"),
        ("a\u202eb", "a b"),
        ("Z" + "\u0301" * 20, "Z" + "\u0301" * 3),
    ],
)
def test_markup_in_a_name_is_escaped(name, shown):
    assert literal(name) == shown


@pytest.mark.parametrize(
    "names",
    [
        ("Aiko 🎲", "Aiko 🌸"),
        ("Alexandra the Great", "Alexandra the Greater"),
        ("Anna", "\u0410nna"),
        ("Ben", "Ben", "1·Ben"),
        ("مريم", "שרה"),
    ],
)
def test_names_that_would_look_alike_get_their_seats_numbers(names):
    *alike, other = told_apart([Player(n, name) for n, name in enumerate((*names, "Cleo"))])
    assert [player.text[:2] for player in alike] == [f"{n + 1}·" for n in range(len(names))]
    assert all(str(player.seat + 1) in player.drawn[:6] for player in alike)
    assert other.text == other.drawn == "Cleo"


def test_a_name_that_runs_leftward_is_isolated():
    assert Player(0, "שרה 12").text == "\u2068שרה 12\u2069"


def test_a_japanese_name_is_drawn_with_its_own_letters():
    def picture(name):
        canvas = Canvas(60, presenter_of("elements").cloth)
        canvas.text(name, 10, 30)
        return canvas.picture("").png

    assert picture("小早川") != picture("長谷川")


async def test_a_changed_nickname_shows_from_the_next_click(club):
    await club.start(GAMES["elements"])
    member = await club.awaited()
    club.env.backend.get_member(club.guild.id, member.id).nick = "Momo"
    await club.hand(member)
    assert "**Momo** to " in text(club.table)
