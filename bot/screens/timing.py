"""A table's clock, in words."""

from typing import Any

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, small
from bot.messages.markup import when
from bot.messages.words import counted
from bot.tables import presence
from bot.tables.clock import ALLOWANCES
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Table
from data.records import Pace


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
    return lines(
        *(
            f"💤 {scene.name(number)} is away. A stand-in plays until they press any button here."
            if table.away(number)
            else f"⏰ A stand-in played {scene.name(number)}'s last turn."
            for number, seat in enumerate(table.seats)
            if seat.missed and not table.paused
        )
    )


def turn_line(table: Table, scene: Scene[Any], task: str) -> str:
    if table.paused and table.due_at:
        why = "Kamon cannot post in its channel" if table.delivery.blocked else "everyone is away"
        cure = (
            "Use `/games` to bring it elsewhere"
            if table.delivery.blocked
            else "Press any button to go on"
        )
        return f"⏸️ **Paused**: {why}. {cure}, or it closes {when(table.due_at)}."
    votes = (
        f"{len(table.clock.impatient)} of {len(presence.voters(table))} want the stand-in now"
        if table.clock.impatient
        else ""
    )
    return lines(f"**{scene.name(scene.view.to_move)}** to {task}", time_left(table), small(votes))


def time_left(table: Table) -> str:
    return small(f"A stand-in plays {when(table.clock.deadline)}") if table.clock.deadline else ""
