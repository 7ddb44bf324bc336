"""Takes the manual's pictures in the demo: `python -m docs.screenshot`."""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from simcord import ResponseMessage

from bot.cli.demo import demo_page
from bot.delivery import reading_time
from tests.support.browser import visit
from tests.support.club import use
from tests.support.messages import alts, control, onward, text

# A hand is taken once its alt texts say this.
WANTED = {
    "Kobayakawa": r"won round \d.* beats ",
    "Elements": "knocked and",
    "Krass Kariert": "went bust",
    "Gunkimono": r"C: .* At least 1\d draws",
}
AVATAR_WIDTH, AUTHOR_HEIGHT = 96, 72
PICTURES = Path(__file__).with_name("pictures")


async def hands() -> list[Image.Image]:
    shots, rng = [], Random(0)
    async with (
        demo_page(plain=True) as demo,
        visit(demo.url, width=375, height=1200, scale=1.5) as aiko,
    ):
        messages = next(filter(None, demo.env.backend.messages.values()))
        for title, wanted in WANTED.items():
            hand = None
            while not (hand and re.search(wanted, alts(hand)) and "Your turn" in text(hand)):
                if not (hand and (choices := onward(hand))):
                    welcome = [m for m in messages.values() if "/help" in m.content][-1]
                    await aiko.use(welcome, control(welcome, title))
                    hand = messages[max(messages)]
                    continue
                choices = [choice for choice in choices if choice.label != "Give up"] or choices
                best = [c for c in choices if re.match("A$|Fight|Tile", c.label)]
                demo.env.backend.advance_clock(reading_time.SECONDS)
                shown = ResponseMessage(demo.env, hand)  # the page would be slower
                await use(demo.viewers[0], shown, (best or [rng.choice(choices)])[0])
            await demo.refresh()
            await asyncio.sleep(2)
            await aiko.message("Your turn ·").screenshot()  # the first one makes the page shift
            await asyncio.sleep(1)
            shots.append(Image.open(BytesIO(await aiko.message("Your turn ·").screenshot())))
    return shots


async def a_game() -> None:
    """Aiko and Ben play Kobayakawa, in five pictures."""
    async with demo_page(plain=True) as demo, visit(demo.url, 375, 1200, scale=1.5) as page:
        messages = next(filter(None, demo.env.backend.messages.values()))
        aiko, ben, *_ = demo.viewers

        def table():
            return [m for m in messages.values() if m.content.count("### Kobayakawa")][-1]

        async def press(person, message, wanted):
            demo.env.backend.advance_clock(reading_time.SECONDS)
            answer = await use(person, ResponseMessage(demo.env, message), wanted)
            return messages.get(answer.response.id) if answer.response else None

        async def take(name, message):
            await demo.refresh()
            await asyncio.sleep(2)
            shown = page.page.locator(f'.channel-message[data-message-id="{message.id}"]')
            await shown.screenshot()  # the first one makes the page shift
            shot = Image.open(BytesIO(await shown.screenshot()))
            top = AUTHOR_HEIGHT if message.is_ephemeral else 0
            shot.crop((AVATAR_WIDTH, top, *shot.size)).save(PICTURES / f"{name}.png", optimize=True)

        await aiko.slash(demo.channel, "kobayakawa start")
        await take("1-lobby", table())
        for label in ("Join", "Add computer", "Start"):
            await press(ben, table(), control(table(), label))
        wanted = {"3-hand": "Discard", "4-showdown": r"won round \d.* beats "}
        while "Game over" not in text(table()):
            person = aiko if "**Aiko** to" in text(table()) else ben
            if person is aiko and "3-hand" in wanted:
                await take("2-ping", table())
            hand = await press(person, table(), control(table(), "Play"))
            while choices := onward(hand):
                for name, words in list(wanted.items()):
                    if person is aiko and re.search(words, alts(hand) + choices[0].label):
                        await take(name, hand)
                        del wanted[name]
                await press(person, hand, choices[0])
        await take("5-result", table())


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    asyncio.run(a_game())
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
