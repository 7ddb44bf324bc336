"""The demo's page in a real Chromium."""

import os
import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from playwright.async_api import async_playwright, expect
from simcord.actors import _component_interaction

from bot.cli.demo import MEMBERS
from bot.delivery import replies
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import Post
from tests.support.messages import BUTTON, SELECT, parts
from tests.support.survey import PEOPLE

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
NEEDS_CHROMIUM = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("KAMON_REQUIRE_BROWSER"), reason="no Chromium on PATH"
)
_SHOW = Verb("show", no_payload)
# SimCord puts a classic message's buttons above its picture, where Discord puts them below.
_HEIGHT = """(message, whole) => {
    const top = (element) => element?.getBoundingClientRect().top ?? Infinity;
    const picture = [...message.querySelectorAll("img:not(.message-avatar)")].at(-1);
    const button = message.querySelector(".component-button, [role=combobox]");
    const start = whole || !picture ? top(message) : Math.min(top(picture), top(button));
    return message.getBoundingClientRect().bottom - start;
}"""
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@asynccontextmanager
async def visit(url, width=1100, height=1500, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            await page.goto(url)
            visitor = Visitor(page)
            await visitor.settled()
            yield visitor
        finally:
            await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page

    def message(self, saying):
        return self.page.locator(".channel-message", has_text=saying).last

    async def settled(self):
        await expect(self.page.locator("#preview-app")).to_have_attribute(
            "aria-busy", "false", timeout=30_000
        )
        for _ in range(600):
            if await self.page.evaluate("simcordPreview.ready && !simcordPreview.pendingAction"):
                return
            await self.page.wait_for_timeout(50)
        raise AssertionError("the page did not settle")

    async def press(self, message, label):
        await self.click(
            message.get_by_role("button", name=label, exact=isinstance(label, str)).first
        )

    async def tap(self, message, label):
        """Press a button of a message as SimCord stores it, with its picture in view as it is."""
        shown = self.page.locator(f'.channel-message[data-message-id="{message.id}"]')
        button = shown.get_by_role("button", name=label, exact=True).first
        for picture in (await shown.locator(".gallery-item img").all())[-1:]:
            await expect(picture).to_be_in_viewport(ratio=0.98)
        await expect(button).to_be_in_viewport(ratio=0.99)
        await self.click(button)

    async def click(self, target):
        async with self.page.expect_response(lambda response: "/action" in response.url):
            await target.click()
        await self.settled()

    async def become(self, name):
        async with self.page.expect_response(lambda response: "/action" in response.url):
            await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def choose(self, message, label, menu=0):
        option = self.page.get_by_role("option", name=label).first
        box = message.get_by_role("combobox").nth(menu)
        for _ in range(5):  # the page undoes a scroll that it has not seen yet, closing the menu
            await box.evaluate("box => box.scrollIntoView({block: 'center'})")
            await self.page.wait_for_timeout(150)
            await box.click()
            await self.page.wait_for_timeout(100)
            await self.settled()  # a menu of channels asks for its options
            if await option.is_visible():
                break
        await option.click()  # which sends nothing yet in a menu that has Apply
        await self.settled()

    async def use(self, message, control):
        """Use a control of a message as SimCord stores it."""
        shown = self.page.locator(f'.channel-message[data-message-id="{message.id}"]')
        if control.value is None:
            await self.press(shown, control.label)
        else:
            menus = [menu["custom_id"] for menu in parts(message, SELECT)]
            await self.choose(shown, control.label, menus.index(control.custom_id))


class Showcase:
    """Shows any screen or post on the demo's page, and measures it."""

    def __init__(self, demo, visitor):
        self.demo, self.visitor, self.env = demo, visitor, demo.env
        self.messages = next(filter(None, demo.env.backend.messages.values()))
        (self.welcome,) = self.messages.values()
        for person, name in zip(PEOPLE, (*MEMBERS, "Annabelle"), strict=True):
            with patch.object(self.env.backend, "snowflake", return_value=person):
                user = self.env.create_user(name)
            self.env.guild.add_member(user)
        demo.env.bot.routes.add(_SHOW, self._answer)
        self._due = None

    async def _answer(self, click):
        send = replies.publicly if isinstance(self._due, Post) else replies.privately
        await send(click.interaction, self._due)

    async def heights(self, messages, *, whole=False):
        """In pixels from the last picture down, under the keys that the messages were given."""
        heights = [
            await element.evaluate(_HEIGHT, whole)
            for element in await self._elements(messages.values())
        ]
        return dict(zip(messages, heights, strict=True))

    async def wrapped_labels(self):
        """Those of the buttons just shown that are too long for one line."""
        sizes = await self.visitor.page.locator("button.component-button").evaluate_all(
            "buttons => buttons.map(b => [b.textContent, b.offsetWidth, b.offsetHeight])"
        )
        assert min(width for _, width, _ in sizes) >= 60
        return [label for label, _, height in sizes if height > 40]

    async def _elements(self, messages):
        """Those shown before go, since the page holds only so many."""
        for old in self.messages.keys() - {self.welcome.id}:
            del self.messages[old]
        data = {"custom_id": f"k1:0:0:{_SHOW()}", "component_type": BUTTON}
        for self._due in messages:
            await _component_interaction(self.demo.viewers[0], self.welcome, data)
        await self.demo.refresh()
        page = self.visitor.page
        found = [page.locator(f'.channel-message[data-message-id="{n}"]') for n in self.messages][
            1:
        ]
        await expect(found[-1]).to_be_attached(timeout=30_000)
        await self.visitor.settled()
        await page.locator("button.component-button").evaluate_all(  # as in Discord's own apps
            "buttons => buttons.forEach(button => button.style.minWidth = '60px')"
        )
        await page.evaluate(
            "Promise.all([...document.images].map(i => i.decode().catch(() => {})))"
        )
        return found
