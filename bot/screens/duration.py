"""How long a table's game will take, in words."""

from typing import Literal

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
    """Return a time such as "9 hours to 2 days", or "" if the game has not been measured.

    Empty seats count as people, and computers take no time.
    """
    if (figures := measured(table, presenter, length)) is None:
        return ""
    turns, *hours = figures
    people = _seats(table) - table.computers
    share = people / _seats(table)
    if table.pace is Pace.LIVE or people == 1:
        minutes = turns * share * LIVE_TURN_SECONDS / MINUTE
        roughly = max(1, round(minutes)) if minutes < 10 else 5 * round(minutes / 5)
        return presenter.say.duration(roughly, "minute")
    slowness = ALLOWANCES[table.pace].turn / ALLOWANCES[Pace.DAY].turn
    least, most = (_on_the_calendar(each * HOUR * share * slowness) for each in hours)
    say = presenter.say
    if least == most:
        return say.duration(*most)
    start = least[0] if least[1] == most[1] else say.duration(*least)
    return say("{least} to {most}", least=start, most=say.duration(*most))


def _on_the_calendar(waking_seconds: float) -> tuple[int, Literal["hour", "day"]]:
    if waking_seconds < _WAKING_DAY:
        return max(1, round(waking_seconds / HOUR)), "hour"
    return round(waking_seconds / _WAKING_DAY), "day"


def _seats(table: Table) -> int:
    return max(len(table.seats), table.game.player_counts[0])
