"""Takes the README's picture in the demo: `python -m docs.screenshot`."""

import asyncio
import re
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.demo import demo_page
from tests.support.browser import visit


async def main() -> None:
    async with demo_page() as demo, visit(demo.url, width=375, height=1600, scale=1.5) as aiko:
        shots = [await aiko.message("Jun Sasaki").screenshot()]
        await aiko.press(aiko.message("Jun Sasaki"), "Start")
        for _ in range(5):
            await aiko.press(aiko.message("Your turn ·"), re.compile("^(Draw|Discard|Fight)"))
        shots += [await aiko.message(saying).screenshot() for saying in ("Resign", "Your turn ·")]
    images = [Image.open(BytesIO(shot)) for shot in shots]
    size = sum(image.width for image in images), max(image.height for image in images)
    sheet = Image.new("RGB", size, images[0].getpixel((2, images[0].height // 2)))
    for number, image in enumerate(images):
        sheet.paste(image, (number * image.width, 0))
    sheet.quantize(dither=Image.Dither.NONE).save(
        Path(__file__).with_name("kamon.png"), optimize=True
    )


if __name__ == "__main__":
    asyncio.run(main())
