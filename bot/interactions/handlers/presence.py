"""Clicks about who is at a table."""

from bot.delivery import replies
from bot.interactions.click import Click, person_of
from bot.interactions.routes import Routes
from bot.screens import dialogs
from bot.screens.table import ASK_END, ASK_RESIGN, CALL_STAND_IN, TAKE_OVER
from bot.services import now
from bot.tables import lobby, presence
from bot.tables.clock import is_quiet
from data.records import Status

routes = Routes()


@routes.on(ASK_RESIGN)
async def ask_to_resign(click: Click) -> None:
    table = await click.table()
    if table.status is Status.LOBBY:  # from `/games`, which lists lobbies too
        await click.change(lambda table: lobby.leave(table, click.user_id))
        await click.answer(dialogs.notice("You have left that lobby."))
        return
    presence.resign(table, click.user_id)  # refuse now what would be refused after asking
    await click.answer(dialogs.confirm_resignation(table, click.presenter(table.game_id)))


@routes.on(dialogs.RESIGN)
async def resign(click: Click) -> None:
    table = await click.change(lambda table: presence.resign(table, click.user_id))
    outcome = "A computer plays your seat." if table.people else "The table has ended."
    await click.answer(dialogs.notice(f"You have resigned. {outcome}"))
    await click.services.open_hands.remove(table.id, click.user_id)


@routes.on(ASK_END)
async def ask_to_end(click: Click) -> None:
    table = await click.table()
    presence.end(table, moderator=click.moderates(table))  # as above
    await click.answer(dialogs.confirm_ending(table, click.presenter(table.game_id)))


@routes.on(dialogs.END)
async def end(click: Click) -> None:
    await click.change(lambda table: presence.end(table, moderator=click.moderates(table)))
    await click.answer(dialogs.notice("You have ended the table."))


@routes.on(dialogs.DISMISS)
async def dismiss(click: Click) -> None:
    await click.answer(dialogs.notice("Nothing has changed."))


@routes.on(TAKE_OVER)
async def take_over(click: Click, seat: int) -> None:
    await click.services.limits.require_room_for(click.user_id)
    person = person_of(click.interaction)
    await click.show_hand(await click.change(lambda table: presence.take_over(table, person, seat)))


@routes.on(CALL_STAND_IN)
async def vote_for_stand_in(click: Click) -> None:
    table, seen = await click.table(), click.address.moves_seen
    preferences = await click.services.preferences.of(table.awaited or click.user_id)
    quiet = is_quiet(table, preferences, now())
    await click.change(
        lambda table: presence.vote_for_stand_in(table, click.user_id, seen, quiet=quiet)
    )
    await replies.quietly(click.interaction)
