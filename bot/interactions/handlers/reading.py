"""Clicks that only show something."""

from dataclasses import replace
from typing import Any

from bot.delivery import renderer
from bot.errors import Refusal
from bot.gamekit.presenter import Presenter
from bot.interactions.click import Click
from bot.messages.actions import UnknownControl, Verb
from bot.screens import dialogs
from bot.screens.learning import lesson_screen
from bot.screens.log import log_screen
from bot.screens.replay import replay_screen
from bot.screens.rules import rules_screen
from bot.screens.scenes import scene_at
from bot.tables import history
from data.records import Status


def _game_and_page(click: Click) -> tuple[Presenter[Any], int]:
    game_id, _, page = click.action.detail.partition(" ")
    return click.presenter(game_id), replace(click.action, detail=page or "0").number


async def rules(click: Click) -> None:
    presenter, page = _game_and_page(click)
    table = await click.table() if click.address.table_id else None
    if page >= len(presenter.rules) or (table and table.game_id != presenter.game.id):
        raise UnknownControl
    screen = await renderer.draw(rules_screen, presenter, page, table)
    await click.answer(screen, anew=click.action.verb is Verb.RULES)


async def learn(click: Click) -> None:
    presenter, step = _game_and_page(click)
    if step > len(presenter.lesson.steps):
        raise UnknownControl
    await click.answer(await renderer.draw(lesson_screen, presenter, step))


async def as_text(click: Click) -> None:
    table = await click.table()
    table.require(Status.PLAYING)
    text = click.presenter(table.game_id).in_full(scene_at(table, None))
    if not text:
        raise UnknownControl
    await click.answer(dialogs.notice(text), anew=True)


async def log(click: Click) -> None:
    table, opening = await click.table(), click.action.verb is Verb.LOG
    if table.state is None:
        raise Refusal("Nothing has happened at this table.")
    page, seat = None if opening else click.action.number, table.seat_of(click.user_id)
    screen = await renderer.draw(log_screen, table, click.presenter(table.game_id), seat, page)
    await click.answer(screen, anew=opening)


async def replay(click: Click) -> None:
    table, opening = await click.table(), click.action.verb is Verb.REPLAY
    turn = 0 if opening else click.action.number
    screen = await renderer.draw(replay_screen, table, click.presenter(table.game_id), turn)
    await click.answer(screen, anew=opening)


async def record(click: Click) -> None:
    await click.answer(dialogs.record_file(history.record_of(await click.table())), anew=True)
