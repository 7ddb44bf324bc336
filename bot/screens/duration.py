"""How long a table's game will take, in words."""

from bot.gamekit.durations import Duration
from bot.gamekit.presenter import AnyPresenter
from bot.tables.clock import ALLOWANCES
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Table
from data.records import Pace
from engines.contract import OptionValue

LIVE_TURN_SECONDS = 15

_WAKING_DAY = 16 * HOUR


def measured(table: Table, presenter: AnyPresenter, length: OptionValue) -> Duration | None:
    return presenter.durations.get(str(length), {}).get(_seats(table))


def estimate(table: Table, presenter: AnyPresenter, length: OptionValue) -> str:
    """Return a time such as "9 hours", or "" if the game has not been measured.

    Empty seats count as people, and computers take no time.
    """
    if (figures := measured(table, presenter, length)) is None:
        return ""
    turns, waking_hours = figures
    people = _seats(table) - table.computers
    share = people / _seats(table)
    if table.pace is Pace.LIVE or people == 1:
        minutes = turns * share * LIVE_TURN_SECONDS / MINUTE
        roughly = max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5)
        return presenter.say.duration(roughly, "minute")
    slowness = ALLOWANCES[table.pace].turn / ALLOWANCES[Pace.DAY].turn
    waking = waking_hours * HOUR * share * slowness
    if waking < _WAKING_DAY:
        return presenter.say.duration(max(1, round(waking / HOUR)), "hour")
    return presenter.say.duration(round(waking / _WAKING_DAY), "day")


def _seats(table: Table) -> int:
    return max(len(table.seats), table.game.player_counts[0])
