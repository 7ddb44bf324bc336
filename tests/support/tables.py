"""The table service alone, with no bot around it."""

from bot.runtime.outbox import Outbox
from bot.runtime.preferences import PreferenceCache
from bot.runtime.tables import Tables
from bot.runtime.uptime import Uptime
from bot.tables import clock, notices


def table_service(store, now, outbox=None):
    return Tables(
        store,
        outbox or Outbox(store),
        now,
        PreferenceCache(store.preferences),
        Uptime(store, now, now),
    )


def ready_to_go(table, delivery, conditions):
    """The unsent notices that nobody's quiet hours or vacation hold back."""
    return [n for n in delivery.unsent if not clock.held_until(table, n.ping, conditions)]


def next_waking(table, delivery, conditions):
    """When the table or a held notice is next due, if ever."""
    held = (clock.held_until(table, notice.ping, conditions) for notice in delivery.unsent)
    return min(filter(None, (table.due_at, *held)), default=None)


def all_told(table, delivery, batch, now):
    return notices.told(table, batch, now), delivery.without(batch.__contains__)
