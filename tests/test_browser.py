import os
import re

import pytest

from bot.cli.demo import demo_page
from engines.catalog import GAMES
from tests.support.browser import CHROMIUM, visit

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("KAMON_REQUIRE_BROWSER"), reason="no Chromium on PATH"
)


async def test_a_whole_game_in_the_demo_at_phone_width():
    async with demo_page() as demo, visit(demo.url, width=375, height=900) as aiko:
        assert await aiko.page.get_by_role("button", name="Join").count() == len(GAMES)
        assert await aiko.message("simulated Discord").is_visible()
        await aiko.press(aiko.message("Jun Sasaki"), "Start")
        for _ in range(21):
            if not await (hand := aiko.message("Your turn ·")).count():
                break
            await aiko.press(hand, re.compile("^(Draw|Discard|Fight)"))
        picture = aiko.message("Game over").get_by_alt_text("Final standings")
        await picture.scroll_into_view_if_needed()
        assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
