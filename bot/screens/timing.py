"""A table's clock, in words."""

from typing import Any

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, small
from bot.messages.language import Language
from bot.messages.markup import date, when
from bot.messages.words import shown_name
from bot.screens.scenes import name_of
from bot.tables import waiting
from bot.tables.clock import ALLOWANCES, longest_pause
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Table
from data.records import Leaving, Pace
from engines.phrases import Phrase

_PACES = {
    Pace.LIVE: Phrase("Live: {time} a turn"),
    Pace.DAY: Phrase("Day: {time} a turn"),
    Pace.SLOW: Phrase("Slow: {time} a turn"),
}


def _duration(seconds: float, say: Language) -> str:
    if seconds >= HOUR:
        return say.duration(int(seconds // HOUR), "hour")
    return say.duration(int(seconds // MINUTE), "minute")


def pace_label(pace: Pace, say: Language) -> str:
    return say(_PACES[pace], time=_duration(ALLOWANCES[pace].turn, say))


def pace_description(pace: Pace, say: Language) -> str:
    if pace is Pace.LIVE:
        return say("For when everyone is here")
    return say("A reminder after {time}", time=_duration(ALLOWANCES[pace].reminder, say))


_GONE = {
    (Leaving.RESIGNED, False): Phrase("🤖 {name} plays on, as {leaver} has left."),
    (Leaving.REMOVED, False): Phrase("🤖 {name} plays on, as {leaver} was removed."),
    (Leaving.RESIGNED, True): Phrase(
        "🤖 {leaver} has left. You can take over from {name}, under More."
    ),
    (Leaving.REMOVED, True): Phrase(
        "🤖 {leaver} was removed. You can take over from {name}, under More."
    ),
}


def absences(table: Table, scene: Scene[Any]) -> str:
    found = ((_absence(table, seat, scene.say), scene.name(seat)) for seat in scene.seats)
    return lines(*(scene.say(absence, name=name) for absence, name in found if absence))


def _absence(table: Table, number: int, say: Language) -> Phrase | None:
    seat = table.seats[number]
    if leaver := table.leaver_of(number):
        gone = shown_name(name_of(leaver, say))
        free = table.terms.takeovers and not table.invitation_only
        return Phrase(_GONE[leaver.leaving, free].english, leaver=gone)
    if seat.vacation_until:
        until = date(seat.vacation_until)
        if table.absent(number):
            return Phrase("🏖️ {name} is away until {date}. A stand-in plays for them.", date=until)
        return Phrase("🏖️ {name} is away until {date}. Their clock is stopped.", date=until)
    if table.paused or seat.person is None:
        return None
    if table.away(number):
        return Phrase("💤 {name} is away. A stand-in plays until they press any button here.")
    stood_in = table.stood_in_for(seat.person)
    return Phrase("⏰ A stand-in played {name}'s last turn.") if stood_in else None


def pause(table: Table, say: Language) -> str:
    closing = when((table.paused_at or 0) + longest_pause(table))
    if table.blocked:
        return say(
            "⏸️ **Paused**: Kamon cannot post in its channel, and keeps trying. "
            "Use `/games` to bring it elsewhere, or it closes {when}.",
            when=closing,
        )
    return say(
        "⏸️ **Paused**: everyone is away. Press any button to go on, or it closes {when}.",
        when=closing,
    )


def turn_line(table: Table, scene: Scene[Any], task: Phrase) -> str:
    say = scene.say
    if table.paused:
        return pause(table, say)
    turn = say(task, name=scene.name(scene.view.to_move))
    asleep = table.timed and table.clock.asleep
    clock = small(say("The clock starts once they have been told")) if asleep else ""
    return lines(turn, clock or time_left(table, say), small(_votes_line(table, say)))


def _votes_line(table: Table, say: Language) -> str:
    if votes := len(table.clock.votes):
        return say(
            "Votes for the stand-in: {votes} of {voters}",
            votes=votes,
            voters=len(waiting.voters(table)),
        )
    if waiting.can_call_stand_in(table):
        return say("Under More, the others can call the stand-in")
    return ""


def time_left(table: Table, say: Language) -> str:
    if table.clock.deadline is None:
        return ""
    deadline = say("A stand-in plays {when}", when=when(table.clock.deadline))
    return small(f"{deadline} · {say('more time was given')}" if table.clock.extended else deadline)
