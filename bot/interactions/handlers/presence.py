"""Clicks about who is at a table."""

from bot.interactions.click import Click
from bot.interactions.routes import Routes
from bot.screens import dialogs, more
from bot.screens.parts import SLOW_DOWN
from bot.tables import lobby, presence, waiting
from data.records import Status
from engines.phrases import Phrase

routes = Routes()


@routes.on(more.ASK_RESIGN)
async def ask_to_resign(click: Click) -> None:
    table = await click.table()
    if table.status is Status.LOBBY:  # from `/games`, which lists lobbies too
        await click.change(lambda table: lobby.leave(table, click.user_id))
        await click.tell(Phrase("You have left that lobby."))
        return
    presence.resign(table, click.user_id)  # refuse now what would be refused after asking
    await click.answer(
        dialogs.confirm_resignation(table, click.presenter(table.game_id), click.user_id)
    )


@routes.on(dialogs.RESIGN)
async def resign(click: Click) -> None:
    table = await click.change(lambda table: presence.resign(table, click.user_id))
    if table.is_open:
        await click.tell(Phrase("You have resigned. A computer plays your seat."))
    else:
        await click.tell(Phrase("You have resigned. The table has ended."))
    await click.services.open_hands.remove(table.id, click.user_id)


@routes.on(more.ASK_END)
async def ask_to_end(click: Click) -> None:
    table = await click.table()
    presence.end(table, click.person, moderator=await click.moderates(table))  # as above
    await click.answer(dialogs.confirm_ending(table, click.presenter(table.game_id), click.user_id))


@routes.on(dialogs.END)
async def end(click: Click) -> None:
    moderator = await click.moderates(await click.table())
    table = await click.change(lambda table: presence.end(table, click.person, moderator=moderator))
    await click.tell(Phrase("You have ended the table."))
    await click.services.open_hands.remove(table.id, click.user_id)


@routes.on(more.ASK_REPLACE)
async def ask_to_replace(click: Click, person: int) -> None:
    table = await click.table()
    moderator = await click.moderates(table)
    presence.hand_to_computer(table, click.person, person, moderator=moderator)  # as above
    await click.answer(dialogs.confirm_replacing(table, click.presenter(table.game_id), person))


@routes.on(dialogs.REPLACE)
async def hand_to_computer(click: Click, person: int) -> None:
    moderator = await click.moderates(await click.table())
    table = await click.change(
        lambda table: presence.hand_to_computer(table, click.person, person, moderator=moderator)
    )
    await click.tell(Phrase("They have been removed."))
    await click.services.open_hands.remove(table.id, person)


@routes.on(dialogs.DISMISS)
async def dismiss(click: Click) -> None:
    await click.tell(Phrase("Nothing has changed."))


@routes.on(more.TAKE_OVER)
async def take_over(click: Click, seat: int) -> None:
    await click.services.limits.require_room_for(click.user_id)
    person = click.person
    table = await click.change(lambda table: presence.take_over(table, person, seat))
    await click.show_hand(table)
    await click.announce_seated(table)


@routes.on(more.CALL_STAND_IN)
async def vote_for_stand_in(click: Click) -> None:
    seen, asleep = click.address.moves_seen, await click.awaited_is_asleep(await click.table())
    table = await click.change(
        lambda table: waiting.vote_for_stand_in(table, click.user_id, seen, asleep=asleep)
    )
    if click.user_id in table.clock.votes:
        await click.tell(Phrase("The stand-in will play once the others agree too."))
    else:
        await click.tell(Phrase("Everyone has agreed, so the stand-in plays."))


@routes.on(more.GIVE_TIME)
async def give_time(click: Click, person: int) -> None:
    await click.change(lambda table: waiting.give_time(table, click.user_id, person))
    await click.tell(Phrase("You have doubled the time for this turn."))


@routes.on(SLOW_DOWN)
async def slow_down(click: Click) -> None:
    await click.change(lambda table: waiting.slow_down(table, click.user_id))
    await click.tell(Phrase("The game goes on at day pace. Each player is pinged on their turn."))
