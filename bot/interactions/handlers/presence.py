"""Clicks about who is at a table, and where it stands."""

from bot.delivery import replies
from bot.errors import Refusal
from bot.interactions.click import Click, person_of
from bot.interactions.permissions import may_post, require_permissions
from bot.screens import dialogs
from bot.tables import lobby, presence
from bot.tables.clock import is_quiet
from data.records import Status


async def ask_to_resign(click: Click) -> None:
    table = await click.table()
    if table.status is Status.LOBBY:  # from `/games`, which lists lobbies too
        await click.change(lambda table: lobby.leave(table, click.user_id))
        await click.answer(dialogs.notice("You have left that lobby."))
        return
    presence.resign(table, click.user_id)  # refuse now what would be refused after asking
    await click.answer(dialogs.confirm_resignation(table, click.presenter(table.game_id)))


async def resign(click: Click) -> None:
    table = await click.change(lambda table: presence.resign(table, click.user_id))
    outcome = "A computer plays your seat." if table.people else "The table has ended."
    await click.answer(dialogs.notice(f"You have resigned. {outcome}"))
    await click.services.open_hands.remove(table.id, click.user_id)


async def ask_to_end(click: Click) -> None:
    table = await click.table()
    presence.end(table, moderator=click.moderates(table))  # as above
    await click.answer(dialogs.confirm_ending(table, click.presenter(table.game_id)))


async def end(click: Click) -> None:
    await click.change(lambda table: presence.end(table, moderator=click.moderates(table)))
    await click.answer(dialogs.notice("You have ended the table."))


async def dismiss(click: Click) -> None:
    await click.answer(dialogs.notice("Nothing has changed."))


async def take_over(click: Click) -> None:
    await click.services.limits.require_room_for(click.user_id)
    person, seat = person_of(click.interaction), click.action.number
    await click.show_hand(await click.change(lambda table: presence.take_over(table, person, seat)))


async def vote_for_stand_in(click: Click) -> None:
    tables, table, seen = click.services.tables, await click.table(), click.address.moves_seen
    preferences = await tables.preferences.of(table.awaited or click.user_id)
    quiet = is_quiet(table, preferences, tables.now())
    await click.change(
        lambda table: presence.vote_for_stand_in(table, click.user_id, seen, quiet=quiet)
    )
    await replies.quietly(click.interaction)


async def bring_here(click: Click) -> None:
    interaction = click.interaction
    guild_id, channel_id = interaction.guild_id, interaction.channel_id
    assert channel_id is not None
    require_permissions(interaction)
    if guild_id and not may_post(interaction, interaction.permissions):
        raise Refusal("You can only bring a table to a channel where you may send messages.")
    await click.change(lambda table: presence.relocate(table, click.user_id, guild_id, channel_id))
    await click.answer(dialogs.notice("The table is now in this channel."))
