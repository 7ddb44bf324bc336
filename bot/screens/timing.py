"""A table's clock, in words."""

from typing import Any

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, small
from bot.messages.markup import date, when
from bot.messages.words import counted
from bot.tables import waiting
from bot.tables.clock import ALLOWANCES, longest_pause
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Table
from data.records import Mover, Pace

SOME_ABSENT = "Some players are away or have resigned: see More."


def _duration(seconds: float) -> str:
    if seconds >= HOUR:
        return counted(int(seconds // HOUR), "hour")
    return counted(int(seconds // MINUTE), "minute")


def pace_label(pace: Pace) -> str:
    return f"{pace.capitalize()}: {_duration(ALLOWANCES[pace].turn)} a turn"


def pace_description(pace: Pace) -> str:
    reminder = ALLOWANCES[pace].reminder
    return f"A reminder after {_duration(reminder)}" if reminder else "For when everyone is here"


def absences(table: Table, scene: Scene[Any]) -> str:
    return lines(*(_absence(table, seat, scene.name(seat)) for seat in scene.seats))


def _absence(table: Table, number: int, name: str) -> str:
    seat = table.seats[number]
    if seat.resigned and (
        seat.user_id in table.removed or table.tournament_id or table.invitation_only
    ):
        return f"🤖 A computer plays {name}'s seat."
    if seat.resigned:
        return f"🤖 {name} has resigned. The seat is free, under More."
    if seat.vacation_until and table.absent(number):
        return f"🏖️ {name} is away until {date(seat.vacation_until)}. A stand-in plays for them."
    if seat.vacation_until:
        return f"🏖️ {name} is away until {date(seat.vacation_until)}. Their clock is stopped."
    if table.paused or seat.person is None:
        return ""
    if table.away(number):
        return f"💤 {name} is away. A stand-in plays until they press any button here."
    last = table.last_move_of(seat.person)
    stood_in = last >= seat.since and table.moves[last].mover in (Mover.STAND_IN, Mover.EXCUSED)
    return f"⏰ A stand-in played {name}'s last turn." if stood_in else ""


def pause(table: Table) -> str:
    closing = when((table.paused_at or 0) + longest_pause(table))
    if table.delivery.blocked:
        return (
            "⏸️ **Paused**: Kamon cannot post in its channel, and keeps trying. "
            f"Use `/games` to bring it elsewhere, or it closes {closing}."
        )
    return f"⏸️ **Paused**: everyone is away. Press any button to go on, or it closes {closing}."


def turn_line(table: Table, scene: Scene[Any], task: str) -> str:
    if table.paused:
        return pause(table)
    turn = f"**{scene.name(scene.view.to_move)}** to {task}"
    return lines(turn, time_left(table), small(_impatience(table)))


def _impatience(table: Table) -> str:
    if table.clock.impatient:
        return f"{len(table.clock.impatient)} of {len(waiting.voters(table))} want the stand-in now"
    if waiting.can_call_stand_in(table) or (
        waiting.awaits_vacation(table) and waiting.voters(table)
    ):
        return "Under More, the others can call the stand-in"
    return ""


def time_left(table: Table) -> str:
    if table.clock.deadline is None:
        return small("The clock starts once they have been told") if table.untold else ""
    extended = " · more time was given" if table.clock.extended else ""
    return small(f"A stand-in plays {when(table.clock.deadline)}{extended}")
