import re

from playwright.async_api import expect

from bot.cli.demo import demo_page
from tests.support.browser import NEEDS_CHROMIUM, visit

pytestmark = NEEDS_CHROMIUM


async def test_one_tap_leads_to_a_hand_and_a_whole_game_can_be_played():
    async with demo_page() as demo, visit(demo.url, width=375, height=900) as aiko:
        await expect(aiko.message("simulated Discord")).to_be_in_viewport(ratio=1)
        await aiko.press(aiko.message("simulated Discord"), "Kobayakawa")
        await expect(
            aiko.message("Your turn ·").get_by_role("button", name="Draw")
        ).to_be_in_viewport()
        for _ in range(21):
            if not await (hand := aiko.message("Your turn ·")).count():
                break
            await aiko.press(hand, re.compile("^(Draw|Discard|Fight)"))
        picture = aiko.message("Game over").get_by_alt_text("Final standings")
        assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
