"""Takes the README's picture in the demo: `python -m docs.screenshot`."""

import asyncio
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from simcord import ResponseMessage

from bot.cli.demo import demo_page
from tests.support.browser import visit
from tests.support.club import use
from tests.support.messages import control, onward

# How many clicks to play before the picture.
CLICKS = {"Kobayakawa": 5, "Elements": 4, "Krass Kariert": 2, "Gunkimono": 21}
AVATAR_WIDTH, AUTHOR_HEIGHT = 96, 72


async def hands() -> list[Image.Image]:
    shots, rng = [], Random(0)
    async with demo_page() as demo, visit(demo.url, width=375, height=1200, scale=1.5) as aiko:
        messages = next(filter(None, demo.env.backend.messages.values()))
        for title, clicks in CLICKS.items():
            welcome = messages[max(messages)]
            await aiko.use(welcome, control(welcome, title))
            hand = messages[sorted(messages)[-2]]
            for _ in range(clicks):  # not through the page, which is slower
                choices = [choice for choice in onward(hand) if choice.label != "Give up"]
                best = [choice for choice in choices if choice.action.startswith("draft:*")]
                await use(
                    demo.viewers[0],
                    ResponseMessage(demo.env, hand),
                    (best or [rng.choice(choices)])[0],
                )
            await demo.refresh()
            await asyncio.sleep(2)
            await aiko.message("Your turn ·").screenshot()  # the first one makes the page shift
            await asyncio.sleep(1)
            shots.append(Image.open(BytesIO(await aiko.message("Your turn ·").screenshot())))
    return shots


def main() -> None:
    shots = asyncio.run(hands())
    width = shots[0].width - AVATAR_WIDTH
    ground = shots[0].getpixel((2, shots[0].height // 2))
    sheet = Image.new(
        "RGB", (width * len(shots), max(shot.height for shot in shots) - AUTHOR_HEIGHT), ground
    )
    for number, shot in enumerate(shots):
        sheet.paste(shot.crop((AVATAR_WIDTH, AUTHOR_HEIGHT, *shot.size)), (number * width, 0))
    sheet.save(Path(__file__).with_name("kamon.png"), optimize=True)


if __name__ == "__main__":
    main()
