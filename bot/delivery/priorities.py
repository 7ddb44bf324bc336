"""Which calls go first, when there are more than Discord allows."""

from typing import NamedTuple

from bot.tables.clock import ALLOWANCES
from bot.tables.table import Table
from data.records import Pace


class Priority(NamedTuple):
    """Urgent calls go before the others. Of each kind, the one that is due first does."""

    urgent: bool
    due_in: float  # seconds


AT_ONCE = Priority(True, 0)
EDIT = Priority(False, 3)
DELAYED_PING = Priority(False, 30)  # a reminder, or a ping that has been deferred
BULK = Priority(False, 60)  # opening an event's tables, of which there may be hundreds
TIDYING = Priority(False, 120)


def of_post(table: Table, *, just_played: bool) -> Priority:
    """Return a post's priority. A fresh move's ping goes before a morning's deferred ones."""
    if table.terms.event and table.delivery.message_id is None:
        return BULK
    if not table.delivery.pending:
        return EDIT
    if just_played or table.pace is Pace.LIVE:
        return Priority(True, ALLOWANCES[table.pace].turn)
    return DELAYED_PING
