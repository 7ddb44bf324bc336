from io import BytesIO

from PIL import Image

from bot.drawing.canvas import Canvas
from bot.drawing.palette import Ink, colours, in_palette
from bot.drawing.sprite import Sketch
from cogs.kobayakawa.art import cloth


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
    bottom_row = [image.getpixel((x, 39)) for x in (0, 1, 749)]
    assert bottom_row == [Ink.RED.rgb, Ink.NIGHT.rgb, Ink.NIGHT.rgb]
