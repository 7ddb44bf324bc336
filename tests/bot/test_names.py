from io import BytesIO

import pytest
from PIL import Image

from bot.ui.drawing.canvas import Canvas
from bot.ui.drawing.palette import Ink, colours, in_palette
from bot.ui.drawing.sketch import Sketch
from bot.ui.scene import Player
from bot.ui.words import literal
from cogs.kobayakawa.art import cloth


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


def test_every_ink_survives_the_shared_palette():
    assert len(colours()) <= 256
    for ink in Ink:
        sketch = Sketch(4, 4)
        sketch.box(sketch.inset(0), ink)
        assert in_palette(sketch.sprite().image).getpixel((2, 2)) == ink.index


def test_a_picture_is_a_sound_png_in_the_right_colours():
    canvas = Canvas(40, cloth())
    canvas.fill((0, 0, 1, 40), Ink.RED)
    png = canvas.picture("A red edge").png
    Image.open(BytesIO(png)).verify()
    image = Image.open(BytesIO(png)).convert("RGB")
    assert image.size == (750, 40)
    assert [image.getpixel((x, 39)) for x in (0, 1, 749)] == [
        Ink.RED.rgb,
        Ink.NIGHT.rgb,
        Ink.NIGHT.rgb,
    ]
