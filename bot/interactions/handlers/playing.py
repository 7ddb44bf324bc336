"""Clicks that open a hand, build a turn or make a move."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery import replies
from bot.errors import Refusal
from bot.gamekit import controls
from bot.interactions.click import Click
from bot.interactions.routes import Routes
from bot.messages.actions import Action, UnknownControl, Verb, a_text, no_payload
from bot.screens.hand import HINT, OPEN_HAND, OVERTAKEN, Showing
from bot.screens.parts import PLAY
from bot.tables import planning, turns
from bot.tables.table import Table
from data.records import Status

SUBMIT = Verb("submit", no_payload)
SKETCH = Verb("sketch", a_text)  # a half-made plan, on buttons of release 0.1.0

routes = Routes()


@routes.on(PLAY)
async def open_hand(click: Click) -> None:
    await click.show_hand(await click.table())


@routes.on(OPEN_HAND)
async def open_hand_anew(click: Click) -> None:
    table = await click.table()
    await click.services.open_hands.show(click.interaction, table, Showing(), anew=True)


@routes.on(controls.MOVE)
async def move(click: Click, *notations: str) -> None:
    await _decide(click, controls.MOVE(*notations))


@routes.on(controls.CHOOSE)
async def choose(click: Click, text: str) -> None:
    await _decide(click, controls.CHOOSE(text))


@routes.on(controls.PLAN)
async def plan(click: Click, text: str) -> None:
    await _decide(click, controls.PLAN(text))


@routes.on(controls.COMMIT)
async def commit(click: Click, notation: str) -> None:
    await _decide(click, controls.COMMIT(notation))


@routes.on(controls.DRAFT)
async def draft(click: Click, text: str) -> None:
    async with _refused_with_hand(click):
        table, _ = await _with_same_hand(click)
        try:
            await click.show_hand(table, draft=text)
        except UnknownControl:
            if click.address.moves_seen == len(table.moves):
                raise
            raise Refusal(OVERTAKEN) from None


@routes.on(SKETCH)
async def sketch(click: Click, text: str) -> None:
    presenter = click.presenter((await click.table()).game_id)
    await draft(click, text and presenter.draft_of_sketch(text))


@routes.on(controls.FORM)
async def open_form(click: Click, text: str) -> None:
    async with _refused_with_hand(click):
        table, seat = await _with_same_hand(click)
        await click.open_form(click.presenter(table.game_id).form(table.view(seat), text), SUBMIT())


@routes.on(SUBMIT)
async def submit_form(click: Click) -> None:
    async with _refused_with_hand(click):
        table, seat = await _with_same_hand(click)
        choice = click.presenter(table.game_id).read_form(table.view(seat), click.answers)
        await click.show_hand(table, draft=choice)


@routes.on(HINT)
async def hint(click: Click) -> None:
    async with _refused_with_hand(click):
        table = await _on_turn(click)
        if not table.solitary:
            raise Refusal("Hints are only for tables with one person.")
        await replies.quietly(click.interaction)  # thinking may outlast Discord's three seconds
        advice = await click.services.computers.advise(table)
        if advice is None:
            raise Refusal("The hard computer is busy. Ask again in a moment.")
        table = await _on_turn(click)
        words = click.presenter(table.game_id).hint(table.view(table.to_move), advice)
        await click.services.open_hands.show(click.interaction, table, Showing(hint=words))


async def _decide(click: Click, action: Action) -> None:
    seen = click.address.moves_seen
    async with _refused_with_hand(click):
        await click.show_hand(
            await click.change(lambda table: controls.applied(table, click.user_id, seen, action))
        )


async def _with_same_hand(click: Click) -> tuple[Table, int]:
    table = await click.table()
    return table, planning.require_same_hand(table, click.user_id, click.address.moves_seen)


async def _on_turn(click: Click) -> Table:
    table = await click.table()
    turns.require_turn(table, click.user_id, click.address.moves_seen)
    return table


@asynccontextmanager
async def _refused_with_hand(click: Click) -> AsyncIterator[None]:
    """A player gets the reason for a refusal together with their hand as it is now."""
    try:
        yield
    except Refusal as refusal:
        table = await click.table()
        if click.user_id not in table.people or table.status is Status.LOBBY:
            raise
        await click.show_hand(table, notice=str(refusal))
