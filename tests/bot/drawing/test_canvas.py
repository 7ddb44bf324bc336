from io import BytesIO

from PIL import Image

from bot.drawing.canvas import Canvas, Cloth
from bot.drawing.palette import Ink, palette_for, rgb
from bot.drawing.sprite import Sketch
from cogs.kobayakawa.art import CLOTH
from tests.support.screens import presenter_of


def pixels(canvas):
    png = canvas.picture("").png
    Image.open(BytesIO(png)).verify()
    return Image.open(BytesIO(png)).convert("RGB")


def square(paint):
    sketch = Sketch(4, 4)
    sketch.box(sketch.inset(0), paint)
    return sketch.sprite()


def test_a_sprite_keeps_every_ink_and_both_shades_of_the_tablecloth(game):
    cloth = presenter_of(game.id).cloth
    for paint in (*Ink, cloth.dark, cloth.light):
        canvas = Canvas(8, cloth)
        canvas.put(square(paint), 4, 4)
        assert pixels(canvas).getpixel((4, 4)) == rgb(paint)


def test_any_number_of_tablecloths_keep_their_own_colours():
    gold = square(Ink.GOLD)
    for step in range(40):
        cloth = Cloth((4 * step, 8, 40), (4 * step, 60, 100), CLOTH.pattern)
        canvas = Canvas(8, cloth)
        canvas.put(square(cloth.light), 4, 4)
        canvas.put(gold, 12, 4)
        drawn = [pixels(canvas).getpixel((x, 4)) for x in (0, 4, 12)]
        assert drawn == [cloth.dark, cloth.light, rgb(Ink.GOLD)]
        assert len(palette_for(cloth.dark, cloth.light).colours) <= 256


def test_a_colour_that_the_palette_lacks_is_drawn_as_the_nearest():
    canvas = Canvas(8, CLOTH)
    canvas.fill((0, 0, 8, 8), (201, 61, 45))
    assert pixels(canvas).getpixel((4, 4)) == rgb(Ink.RED)


def test_a_picture_is_a_sound_png_in_the_right_colours():
    canvas = Canvas(40, CLOTH)
    canvas.fill((0, 0, 1, 40), Ink.RED)
    image = pixels(canvas)
    assert image.size == (750, 40)
    bottom_row = [image.getpixel((x, 39)) for x in (0, 1, 749)]
    assert bottom_row == [rgb(Ink.RED), CLOTH.dark, CLOTH.dark]
