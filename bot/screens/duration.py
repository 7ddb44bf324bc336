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


def measured(table: Table, presenter: AnyPresenter, length: OptionValue) -> Duration:
    return presenter.durations[str(length)][_seats(table)]


def estimate(table: Table, presenter: AnyPresenter, length: OptionValue) -> str:
    """Say how long a game takes, as in "9 hours". Empty seats count, and computers do not."""
    turns, waking_hours = measured(table, presenter, length)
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
