import os
import re

import pytest
from playwright.async_api import expect

from bot.cli.demo import demo_page
from bot.messages.language import codes, language
from tests.support import club_gallery, gallery
from tests.support.browser import CHROMIUM, Showcase, visit

EVERYDAY = "table", "turn", "waiting", "plan", "step 1", "replay"

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("KAMON_REQUIRE_BROWSER"), reason="no Chromium on PATH"
)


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


@pytest.mark.parametrize("code", codes())
async def test_every_screen_fits_a_phone(game, code):
    """The tallest of each kind is measured at a full table, and in English the main ones at any."""
    budget, say = 760 if game.id == "gunkimono" else 660, language(code)
    counts = game.player_counts if code == "en" else game.player_counts[-1:]
    async with demo_page() as demo, visit(demo.url, width=375, height=900) as aiko:
        showcase, heights = Showcase(demo, aiko), {}
        games = {n: gallery.whole_game(game, showcase.people[:n], say=say) for n in counts}
        for players, screens in {0: gallery.lesson(game, say), **games}.items():
            tallest = gallery.tallest(screens)
            if 0 < players < game.player_counts[-1]:
                tallest = {kind: tallest[kind] for kind in EVERYDAY if kind in tallest}
            elements = await showcase.elements([make() for make in tallest.values()])
            for kind, element in zip(tallest, elements, strict=True):
                heights[players, kind] = (await element.bounding_box())["height"]
    assert {case: height for case, height in heights.items() if height > budget} == {}
    assert min(heights[counts[0], kind] for kind in ("turn", "table")) > 300


@pytest.mark.parametrize("code", codes())
async def test_the_screens_of_a_large_club_fit_a_phone(code):
    async with demo_page() as demo, visit(demo.url, width=375, height=900) as aiko:
        screens = dict(club_gallery.screens(demo.env.bot.guilds[0], language(code)))
        elements = await Showcase(demo, aiko).elements(screens.values())
        heights = [(await element.bounding_box())["height"] for element in elements]
    assert {k: h for k, h in zip(screens, heights, strict=True) if not 300 < h <= 660} == {}
