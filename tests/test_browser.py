"""The demo as a newcomer with a small phone meets it."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.cli.demo import demo_page
from bot.tables import clock
from cogs.review import service
from data.records import Pace
from tests.support.browser import NEEDS_CHROMIUM, visit
from tests.support.messages import onward, text
from tests.support.shortcuts import inline_decoding

pytestmark = NEEDS_CHROMIUM


def newest(demo, *, private):
    messages = next(filter(None, demo.env.backend.messages.values())).values()
    return [message for message in messages if message.is_ephemeral == private][-1]


async def play(demo, aiko, title, taps=500):
    await aiko.page.locator("#games").click()
    await aiko.tap(newest(demo, private=False), title)
    hand = newest(demo, private=True)
    for _ in range(taps):
        if not (choices := [choice.label for choice in onward(hand)]):
            break
        demo.env.backend.advance_clock(1)  # in place of reading
        await aiko.tap(hand, "Knock" if "Knock" in choices else choices[0])
    return hand


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(service, "_EFFORT", 0.02)
    with inline_decoding():
        yield


async def test_a_daily_deal_its_review_and_each_game_are_played_without_scrolling():
    async with demo_page() as demo, visit(demo.url, width=375, height=667) as aiko:
        await aiko.tap(await play(demo, aiko, "📅 Daily deal"), "Review")
        review = newest(demo, private=True)
        assert "Review" in text(review)
        picture = aiko.page.locator(f'[data-message-id="{review.id}"] img').last
        await expect(picture).to_be_in_viewport(ratio=0.99)
        assert await picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        for presenter in demo.env.bot.services.presenters.values():
            assert "Your turn" in text(await play(demo, aiko, presenter.title, taps=2))


async def test_the_daily_posts_menu_does_not_show_the_channel_chosen_for_tables():
    async with demo_page() as demo, visit(demo.url, width=375, height=667) as aiko:
        composer = aiko.page.locator("#channel-composer-input")
        await composer.press_sequentially("/setup")
        await expect(aiko.page.locator(".command-entry").first).to_be_visible()
        await composer.press("Enter")
        await aiko.press(aiko.page, "Send")
        await aiko.choose(shown := aiko.page.locator(".channel-message").last, "game-night")
        await aiko.press(aiko.page, "Apply")
        await aiko.press(aiko.page, "📅 Daily post…")
        await expect(shown.get_by_role("combobox")).to_have_text("No channel")


async def test_a_command_with_options_can_be_sent_and_no_click_waits_for_a_clock(monkeypatch):
    monkeypatch.setitem(clock.ALLOWANCES, Pace.DAY, clock.Allowance(60, 80))
    async with demo_page() as demo, visit(demo.url, width=375, height=667) as aiko:
        composer = aiko.page.locator("#channel-composer-input")
        await composer.press_sequentially("/elements start")
        await expect(aiko.page.locator(".command-entry").first).to_be_visible()
        await composer.press("Enter")
        await expect(send := aiko.page.get_by_role("button", name="Send")).to_be_in_viewport(
            ratio=1
        )
        await aiko.click(send)
        await aiko.page.locator(".attachment-media").hover()
        assert await aiko.page.get_by_role("button", name="Download").count() == 0
        await aiko.become("Ben")
        await aiko.tap(newest(demo, private=False), "Join")
        assert "quiet hours" in text(newest(demo, private=True)).lower()
        await aiko.press(aiko.page, "Start")
        assert "Elements" in text(newest(demo, private=True))
        assert "Still your turn" not in text(newest(demo, private=False))


async def test_a_tap_while_the_page_catches_up_with_a_timer_does_not_freeze_it():
    async with demo_page() as demo, visit(demo.url, width=375, height=667) as aiko:
        settle, refreshing = demo.env._settle_internal, asyncio.Event()

        async def settle_slowly(*args, **kwargs):
            demo.env._settle_internal = settle
            refreshing.set()
            await asyncio.sleep(2)
            await settle(*args, **kwargs)

        demo.env._settle_internal = settle_slowly
        welcome = newest(demo, private=False)
        await demo.env.bot.get_partial_messageable(welcome.channel_id).send("A timer has posted.")
        await refreshing.wait()
        await aiko.tap(welcome, "Elements")
        button = aiko.page.locator("button.component-button").last
        await expect(button).to_have_attribute("aria-disabled", "false")
