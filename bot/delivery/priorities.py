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
DELAYED_PING = Priority(False, 30)  # a reminder, or one that quiet hours or an outage have held
BULK = Priority(False, 60)  # opening a tournament's tables, of which there may be hundreds
TIDYING = Priority(False, 120)


def of_post(table: Table, *, just_played: bool) -> Priority:
    """A morning's hundreds of held pings must not stand before the one for a move just made."""
    if table.tournament_id and table.delivery.message_id is None:
        return BULK
    if not table.delivery.owed:
        return EDIT
    if just_played or table.pace is Pace.LIVE:
        return Priority(True, ALLOWANCES[table.pace].turn)
    return DELAYED_PING
