"""Clicks that open a hand, build a turn or make a move."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.delivery.reading_time import TooSoon
from bot.errors import Refusal
from bot.gamekit import controls
from bot.interactions.click import Click
from bot.interactions.routes import Routes
from bot.messages.actions import Action, UnknownControl
from bot.screens.hand import HINT, HINTED_DRAFT, HINTED_MOVE, OPEN_HAND, OVERTAKEN, Showing
from bot.screens.parts import PLAY
from bot.tables import planning, turns
from bot.tables.table import Table
from data.records import Status

routes = Routes()


@routes.on(PLAY)
async def open_hand(click: Click) -> None:
    await click.show_hand(await click.table())


@routes.on(OPEN_HAND)
async def open_hand_anew(click: Click) -> None:
    table = await click.table()
    await click.services.open_hands.show(click.interaction, table, Showing(), anew=True)


@routes.on(HINTED_MOVE)
@routes.on(controls.MOVE)
async def move(click: Click, *notations: str) -> None:
    await _decide(click, controls.MOVE(*notations))


@routes.on(controls.CHOOSE)
async def choose(click: Click, text: str) -> None:
    await _decide(click, controls.CHOOSE(text))


@routes.on(controls.CANCEL_PLAN)
async def cancel_plan(click: Click) -> None:
    await _decide(click, controls.CANCEL_PLAN())


@routes.on(controls.COMMIT)
async def commit(click: Click, notation: str) -> None:
    await _decide(click, controls.COMMIT(notation))


@routes.on(HINTED_DRAFT)
@routes.on(controls.DRAFT)
async def draft(click: Click, text: str) -> None:
    async with _refused_with_hand(click):
        table = await click.table()
        planning.require_same_hand(table, click.user_id, click.address.moves_seen)
        try:
            await click.show_hand(table, draft=text)
        except UnknownControl:
            if click.address.moves_seen == len(table.moves):
                raise
            raise Refusal(OVERTAKEN) from None


@routes.on(HINT)
async def hint(click: Click, half_made: str) -> None:
    async with _refused_with_hand(click):
        table = await _on_turn(click)
        if not table.has_hints:
            raise Refusal("There are no hints in a game that counts against other people.")
        if await click.hint(table, half_made) is None:
            raise Refusal("The hard computer is busy. Ask again in a moment.")
        await click.services.tables.update(
            table.id,
            lambda now: replace(now, hinted=tuple(sorted({*now.hinted, len(table.moves)}))),
        )
        await click.show_hand(await _on_turn(click), draft=half_made)


async def _decide(click: Click, action: Action) -> None:
    seen = click.address.moves_seen
    async with _refused_with_hand(click, action.detail):
        table = await click.change(
            lambda table: controls.applied(table, click.user_id, seen, action)
        )
        moved_on = any(move.ends_turn for move in table.moves[seen:])
        await click.show_hand(table, moved_on=moved_on)
        if moved_on and table.is_open and table.timed and table.awaited != click.user_id:
            await click.announce_company(table.pace)


async def _on_turn(click: Click) -> Table:
    table = await click.table()
    turns.require_turn(table, click.user_id, click.address.moves_seen)
    return table


@asynccontextmanager
async def _refused_with_hand(click: Click, wanted: str = "") -> AsyncIterator[None]:
    """Answer a refusal in the block with its reason and the hand as it is now.

    If they `wanted` moves that they have made already, it was a double tap, and needs no warning.
    """
    try:
        yield
    except Refusal as refusal:
        table = await click.table()
        if click.user_id not in table.people or table.status is Status.LOBBY:
            raise
        if turns.was_played(table, click.user_id, click.address.moves_seen, wanted.split(";")):
            await click.services.open_hands.show_again(click.interaction, table)
        elif isinstance(refusal, TooSoon):
            await click.services.open_hands.show_again(click.interaction, table, refusal.reason)
        else:
            await click.show_hand(table, notice=refusal.reason)
