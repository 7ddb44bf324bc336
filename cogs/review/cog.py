"""**Review**, on a finished table and in `/history`."""

import asyncio
import logging
from contextlib import suppress

from bot.delivery import replies
from bot.delivery.api_monitor import CALL_FAILURES
from bot.delivery.components import for_editing
from bot.gamekit import controls
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.router import RoutingBot
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Screen, in_words
from bot.screens.parts import Offer
from bot.services import now
from bot.tables.table import Table
from cogs.review import decisions, screens
from cogs.review.screens import FURTHER, OVERVIEW, REVIEW, TRY, VERDICT
from cogs.review.second_try import Tried, steps_in, try_screen, verdict_screen
from cogs.review.service import Pending, Reviews
from engines.phrases import Phrase
from engines.review import Finding, Review

log = logging.getLogger(__name__)


def _offer(table: Table, reader: int | None) -> Offer | None:
    if reader is not None and not table.own_moves(reader):
        return None
    return Offer(
        Phrase("Review"), REVIEW(), prompt=Phrase("Press Review to see where it was decided.")
    )


class Reviewing(Cog):
    def __init__(self, bot: RoutingBot) -> None:
        super().__init__(bot)
        self.reviews = Reviews(self.services.store, self.services.tables, now)
        self._watchers: dict[int, asyncio.Task[None]] = {}  # by message
        hooks = self.services.hooks
        hooks.result_button.append(_offer)
        hooks.export.append(self.reviews.export)
        hooks.forget.append(self.reviews.forget)
        hooks.stopping.append(self.reviews.stop)

    async def cog_unload(self) -> None:
        for watcher in self._watchers.values():
            watcher.cancel()

    @handles(REVIEW)
    async def open(self, click: Click) -> None:
        await self._show(click, anew=True)

    @handles(OVERVIEW)
    async def refresh(self, click: Click) -> None:
        await self._show(click)

    @handles(FURTHER)
    async def look_further(self, click: Click) -> None:
        await self._show(click, further=True)

    async def _show(self, click: Click, *, anew: bool = False, further: bool = False) -> None:
        table = await click.table()
        if screen := await self._overview(click, table, further=further):
            await click.answer(screen, anew=anew)
            return
        pending = await self.reviews.begin(table, click.person, further=further)
        presenter, ahead = click.presenter(table.game_id), pending.ahead
        screen = screens.waiting_screen(table, presenter, ahead, further=further)
        if message_id := await replies.privately(click.interaction, screen, anew=anew):
            if earlier := self._watchers.get(message_id):
                earlier.cancel()
            self._watchers = {m: task for m, task in self._watchers.items() if not task.done()}
            self._watchers[message_id] = asyncio.create_task(
                self._follow(click, pending, message_id, ahead, further=further)
            )

    async def _overview(self, click: Click, table: Table, *, further: bool) -> Screen | None:
        """Draw the chart, or return None if the review has not got as far as was asked."""
        review = await self.reviews.current(table, click.user_id)
        if review is None or (further and not review.done):
            return None
        presenter = click.presenter(table.game_id)
        return await click.draw(screens.overview_screen, table, presenter, click.user_id, review)

    @handles(TRY)
    async def try_again(self, click: Click, text: str) -> None:
        """Handle the hand's own controls inside a review, where they change nothing."""
        table, review, finding = await self._decision(click)
        presenter, action = click.presenter(table.game_id), Action.parse(text)
        then = await asyncio.to_thread(decisions.table_before, table, finding.number)
        view = then.view(then.to_move)
        (draft,) = controls.DRAFT.payload_of(action) or ("",)
        if made := controls.MOVE.payload_of(action) or steps_in(presenter, view, draft):
            click.require_time_to_read()
            await self.verdict(click, str(made[0]))
        else:
            await click.answer(
                await click.draw(try_screen, table, presenter, review, finding, draft)
            )

    @handles(VERDICT)
    async def verdict(self, click: Click, move: str) -> None:
        table, review, finding = await self._decision(click)
        tried = Tried(move, await self.reviews.chance_of(table, finding, move)) if move else None
        presenter = click.presenter(table.game_id)
        await click.answer(
            await click.draw(verdict_screen, table, presenter, review, finding, tried)
        )

    async def _decision(self, click: Click) -> tuple[Table, Review, Finding]:
        table = await click.table()
        review = await self.reviews.current(table, click.user_id)
        for finding in screens.shown(review) if review else ():
            if review and finding.number == click.address.moves_seen:
                return table, review, finding
        raise UnknownControl

    async def _follow(
        self, click: Click, pending: Pending, message_id: int, ahead: int, *, further: bool
    ) -> None:
        """Replace a waiting screen with the chart or a failure. Without Discord, Refresh works."""
        table, presenter = pending.table, click.presenter(pending.table.game_id)

        async def edit(screen: Screen) -> None:
            await click.interaction.followup.edit_message(message_id, **for_editing(screen))

        while not pending.ended:
            pending.changed.clear()
            if ahead != (ahead := pending.ahead):
                with suppress(*CALL_FAILURES):
                    await edit(screens.waiting_screen(table, presenter, ahead, further=further))
            await pending.changed.wait()
        try:
            if screen := await self._overview(click, table, further=further):
                as_text = (await self.services.preferences.of(click.user_id)).text_display
                await edit(in_words(screen) if as_text else screen)
                return
        except Exception:
            log.exception("Table %d: a review could not be shown", table.id)
        with suppress(*CALL_FAILURES):
            await edit(screens.failure_screen(table, presenter, further=further))
