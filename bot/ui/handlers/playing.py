"""Clicks that open a hand, build a turn or make a move."""

from bot.tables import turns
from bot.tables.table import Refusal
from bot.ui.click import Click
from data.records import Status


async def open_hand(click: Click) -> None:
    await click.show_hand(await click.table())


async def draft(click: Click) -> None:
    table = await click.table()
    try:
        turns.require_turn(table, click.user_id, click.address.moves_seen)
        await click.show_hand(table, click.action.detail)
    except Refusal as refusal:
        await _refuse(click, refusal)


async def move(click: Click) -> None:
    seen, notations = click.address.moves_seen, click.action.notations
    try:
        table = await click.change(lambda table: turns.play(table, click.user_id, seen, notations))
    except Refusal as refusal:
        await _refuse(click, refusal)
    else:
        await click.show_hand(table)


async def _refuse(click: Click, refusal: Refusal) -> None:
    """A player gets the reason together with their hand as it is now."""
    table = await click.table()
    if click.user_id not in table.people or table.status is Status.LOBBY:
        raise refusal
    await click.show_hand(table, notice=str(refusal))
