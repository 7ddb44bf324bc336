"""Clicks that only show something."""

from dataclasses import replace

from bot.ui.actions import UnknownControl
from bot.ui.click import Click
from bot.ui.scene import scene_at
from bot.ui.screens.dialogs import notice
from bot.ui.screens.rules import rules_screen
from data.records import Status


async def open_rules(click: Click) -> None:
    await click.answer(rules_screen(click.presenter(click.action.detail)), anew=True)


async def turn_page(click: Click) -> None:
    game_id, _, page = click.action.detail.partition(" ")
    presenter, number = click.presenter(game_id), replace(click.action, detail=page).number
    if number >= len(presenter.rules):
        raise UnknownControl
    await click.answer(rules_screen(presenter, number))


async def as_text(click: Click) -> None:
    table = await click.table()
    table.require(Status.PLAYING)
    text = click.presenter(table.game_id).in_full(scene_at(table, None))
    if not text:
        raise UnknownControl
    await click.answer(notice(text), anew=True)
