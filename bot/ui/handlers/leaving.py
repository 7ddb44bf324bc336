"""Clicks that resign a seat or end a table. Both ask first."""

from bot.tables import leaving
from bot.ui.click import Click
from bot.ui.screens import dialogs


async def ask_to_resign(click: Click) -> None:
    table = await click.table()
    leaving.resign(table, click.user_id)  # refuse now what would be refused after asking
    await click.answer(dialogs.confirm_resignation(table, click.presenter(table.game_id)))


async def resign(click: Click) -> None:
    table = await click.change(lambda table: leaving.resign(table, click.user_id))
    outcome = "A computer plays your seat." if table.people else "The table has ended."
    await click.answer(dialogs.notice(f"You have resigned. {outcome}"))
    await click.house.hands.remove(table.id, click.user_id)


async def ask_to_end(click: Click) -> None:
    table = await click.table()
    leaving.end(table, moderator=click.moderates(table))  # as above
    await click.answer(dialogs.confirm_ending(table, click.presenter(table.game_id)))


async def end(click: Click) -> None:
    await click.change(lambda table: leaving.end(table, moderator=click.moderates(table)))
    await click.answer(dialogs.notice("You have ended the table."))


async def dismiss(click: Click) -> None:
    await click.answer(dialogs.notice("Nothing has changed."))
