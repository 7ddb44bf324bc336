"""Nobody plays at a table that they cannot reach, or from a server that they have left."""

from contextlib import suppress
from functools import partial

import discord

from bot.delivery.members import LookupFailed
from bot.errors import Refusal
from bot.interactions.click import Click
from bot.runtime.tables import UnknownTable
from bot.screens.scenes import players_at
from bot.tables import presence
from bot.tables.table import Table


async def require_admission(click: Click, table: Table) -> None:
    """Refuse a stranger's click from another server, or at a private table."""
    if not table.terms.private:
        if click.user_id not in table.people and table.guild_id != click.interaction.guild_id:
            raise UnknownTable
    elif click.user_id not in table.players:
        hooks = click.services.hooks.admits
        if not any([await hook(table, click.interaction) for hook in hooks]):
            raise Refusal("That game is private.")


async def require_membership(click: Click, table: Table) -> None:
    """Free the seat of a player who clicks from outside a server that they have left."""
    if (
        table.guild_id in (None, click.interaction.guild_id)
        or not table.is_open
        or table.terms.private
    ):
        return
    assert table.guild_id is not None
    with suppress(LookupFailed):
        if await click.services.members.fetch(table.guild_id, click.user_id) is None:
            await _free_seat(click, click.user_id)
            raise Refusal(
                "You are no longer a member of that table's server, so your seat has been freed."
            )


async def require_everyone_can_see(click: Click, table: Table) -> None:
    """Refuse unless every player can see the channel that the click came from."""
    channel, members = click.interaction.channel, click.services.members
    if table.guild_id is None:
        return
    shut_out = []
    try:
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            raise LookupFailed
        for person in table.people:
            if person == click.user_id:
                continue
            member = await members.fetch(table.guild_id, person)
            if member is None:
                await _free_seat(click, person)
            elif not await members.can_see(member, channel):
                shut_out.append(players_at(table, click.say)[table.require_seat(person)].text)
    except LookupFailed:
        raise Refusal(
            "Kamon could not check that every player can see this channel, so the table has not "
            "moved. Try again in a moment."
        ) from None
    if shut_out:
        raise Refusal(
            "The table has not moved, as this channel is closed to {names}.", names=shut_out
        )


async def _free_seat(click: Click, person: int) -> None:
    table = await click.change(partial(presence.withdraw, user_id=person))
    await click.services.open_hands.remove(table.id, person)


def managed_by(click: Click) -> discord.Guild:
    """Return the clicker's server, or refuse unless they manage it."""
    if click.interaction.guild is None or not click.interaction.permissions.manage_guild:
        raise Refusal("Setting Kamon up takes the **Manage Server** permission.")
    return click.interaction.guild
