"""All that is stored about a person, as JSON."""

from dataclasses import asdict
from typing import Any

from bot.services import Services, now
from bot.tables import history
from bot.tables.table import Table
from data.privacy import PrivacyStore


async def export(services: Services, user_id: int) -> dict[str, Any]:
    table_ids = await PrivacyStore(services.store.database).tables_naming(user_id)
    invitations = await services.store.invitations.times_naming(user_id)
    data = {
        "user_id": str(user_id),
        "settings": asdict(await services.preferences.of(user_id)),
        # One at a time, since thousands of replayed games would fill the memory.
        "tables": [
            _exported(table, user_id)
            for table_id in table_ids
            for table in await services.tables.each([table_id])
        ],
        "unanswered_invitations": [{"sent_by_you": sent, "at": at} for sent, at in invitations],
    }
    for hook in services.hooks.export:
        data |= await hook(user_id)
    return data


def _exported(table: Table, user_id: int) -> dict[str, Any]:
    """Return a person's part in a table. Its seed and moves come only with its record."""
    facts: dict[str, Any] = {
        "id": str(table.id),
        "game": table.game_id,
        "status": table.status,
        "opened_at": table.opened_at,
        "server_id": table.guild_id and str(table.guild_id),
        "channel_id": str(table.channel_id),
        "invited": user_id in table.invited,
        "turned_down": user_id in table.turned_down,
        "removed": user_id in table.removed,
    }
    if name := dict(table.guest_names).get(user_id):
        facts["name"] = name
    for leaver in table.leavers:
        if leaver.person == user_id:
            facts |= {"seat": leaver.seat + 1, "name": leaver.name, "left": leaver.leaving}
    for number, seat in enumerate(table.seats, 1):
        if seat.person == user_id:
            facts |= {"seat": number, "name": seat.name, "turns_missed_in_a_row": seat.missed}
            facts |= {"plan": seat.plan, "committed_move": seat.committed}
            facts |= {"events_seen": seat.events_seen}
    facts["played"] = user_id in table.pressed
    if outcome := table.outcome_of(user_id):
        facts |= {"place": outcome.place, "rating": outcome.rating, "rating_gain": outcome.gain}
    if history.has_record(table, now()) and "seat" in facts:
        facts["record"] = history.record_of(table, now()).as_json()
    return facts
