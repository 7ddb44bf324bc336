"""Clicks that only show something."""

from bot.errors import Refusal
from bot.interactions.click import Click
from bot.interactions.routes import Routes
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Screen
from bot.screens import dialogs
from bot.screens.hand import BEGIN_LESSON
from bot.screens.learning import LEARN, lesson_screen
from bot.screens.log import LOG_PAGE, log_screen
from bot.screens.more import AS_TEXT, DEALS, LOG, RECORD, Reader, deals_screen, more_screen
from bot.screens.parts import MORE, REPLAY, RULES
from bot.screens.replay import CHART_AT, REPLAY_AT, chart_screen, replay_screen
from bot.screens.rules import RULES_PAGE, rules_screen
from bot.screens.table import table_in_words
from bot.services import now
from bot.tables import history
from bot.tables.table import Table

routes = Routes()


@routes.on(RULES)
async def open_rules(click: Click, game_id: str) -> None:
    await click.answer(await _rules(click, game_id, 0), anew=True)


@routes.on(RULES_PAGE)
async def turn_rules(click: Click, game_id: str, page: int) -> None:
    await click.answer(await _rules(click, game_id, page))


@routes.on(LEARN)
async def learn(click: Click, game_id: str, step: int) -> None:
    presenter = click.presenter(game_id)
    if step > len(presenter.lesson.steps):
        raise UnknownControl
    await click.answer(await click.draw(lesson_screen, presenter, step, click.address.table_id))


@routes.on(BEGIN_LESSON)
async def begin_lesson(click: Click) -> None:
    table = await click.table()
    screen = await click.draw(lesson_screen, click.presenter(table.game_id), 0, table.id)
    await click.answer(screen, anew=True)


@routes.on(MORE)
async def more(click: Click) -> None:
    table = await _begun(click)
    reader = Reader(
        click.person, await click.moderates(table), await click.awaited_is_asleep(table), now()
    )
    offers = [offer for hook in click.services.hooks.more_button if (offer := hook(table))]
    screen = await click.draw(more_screen, table, click.presenter(table.game_id), reader, offers)
    await click.answer(screen, anew=True)


@routes.on(AS_TEXT)
async def as_text(click: Click) -> None:
    table = await _begun(click)
    text = table_in_words(table, click.presenter(table.game_id), table.seat_of(click.user_id))
    await click.answer(dialogs.notice(text), anew=True)


@routes.on(DEALS)
async def deals(click: Click) -> None:
    await click.answer(deals_screen(await _begun(click), now(), click.say), anew=True)


@routes.on(LOG)
async def open_log(click: Click) -> None:
    await click.answer(await _log(click, None), anew=True)


@routes.on(LOG_PAGE)
async def turn_log(click: Click, page: int) -> None:
    await click.answer(await _log(click, page))


@routes.on(REPLAY)
async def open_replay(click: Click) -> None:
    await click.answer(await _replay(click, 0), anew=True)


@routes.on(REPLAY_AT)
async def step_replay(click: Click, turn: int) -> None:
    await click.answer(await _replay(click, turn))


@routes.on(CHART_AT)
async def chart(click: Click, turn: int) -> None:
    table = await click.table()
    await click.answer(await click.draw(chart_screen, table, click.presenter(table.game_id), turn))


@routes.on(RECORD)
async def record(click: Click) -> None:
    screen = dialogs.record_file(history.record_of(await click.table(), now()), click.say)
    await click.answer(screen, anew=True)


async def _begun(click: Click) -> Table:
    table = await click.table()
    if table.state is None:
        raise Refusal("Nothing has happened at this table.")
    return table


async def _rules(click: Click, game_id: str, page: int) -> Screen:
    presenter = click.presenter(game_id)
    table = await click.table() if click.address.table_id else None
    if page >= len(presenter.rules) or (table and table.game_id != game_id):
        raise UnknownControl
    return await click.draw(rules_screen, presenter, page, table)


async def _log(click: Click, page: int | None) -> Screen:
    table = await _begun(click)
    seat = table.seat_of(click.user_id)
    return await click.draw(log_screen, table, click.presenter(table.game_id), seat, page)


async def _replay(click: Click, turn: int) -> Screen:
    table = await click.table()
    return await click.draw(replay_screen, table, click.presenter(table.game_id), turn)
