"""Clicks in a lobby."""

from bot.delivery import replies
from bot.interactions import opening
from bot.interactions.click import Click, person_of
from bot.runtime.tables import Step
from bot.tables import history, lobby


async def open_table(click: Click) -> None:
    await opening.open_lobby(
        click.services, click.interaction, click.presenter(click.action.detail), lambda table: table
    )


async def rematch(click: Click) -> None:
    old = await click.table()
    history.require_finished(old)
    presenter = click.presenter(old.game_id)
    await opening.open_lobby(
        click.services, click.interaction, presenter, lambda table: lobby.rematch(table, old)
    )


async def join(click: Click) -> None:
    await click.services.limits.require_room_for(click.user_id)
    await _take(click, lambda table: lobby.join(table, person_of(click.interaction)))


async def leave(click: Click) -> None:
    await _take(click, lambda table: lobby.leave(table, click.user_id))


async def add_computer(click: Click) -> None:
    await _take(click, lambda table: lobby.add_computer(table, click.user_id, click.action.number))


async def remove_computer(click: Click) -> None:
    await _take(
        click, lambda table: lobby.remove_computer(table, click.user_id, click.action.number)
    )


async def remove_person(click: Click) -> None:
    await _take(click, lambda table: lobby.remove(table, click.user_id, click.action.number))


async def set_option(click: Click) -> None:
    name, _, value = click.action.detail.partition("=")
    await _take(click, lambda table: lobby.set_option(table, click.user_id, name, value))


async def set_level(click: Click) -> None:
    await _take(click, lambda table: lobby.set_level(table, click.user_id, click.action.detail))


async def cancel(click: Click) -> None:
    await _take(
        click, lambda table: lobby.cancel(table, click.user_id, moderator=click.moderates(table))
    )


async def start(click: Click) -> None:
    await click.show_hand(await click.change(lambda table: lobby.start(table, click.user_id)))


async def _take(click: Click, step: Step) -> None:
    await click.change(step)
    await replies.quietly(click.interaction)
