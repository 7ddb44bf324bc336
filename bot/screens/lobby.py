"""The public message of a table that has not started."""

from collections.abc import Iterator
from dataclasses import replace

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import UnknownControl, Verb, a_number, a_text, no_payload
from bot.messages.blocks import (
    Button,
    Buttons,
    Choice,
    Menu,
    Post,
    Tone,
    lines,
    small,
)
from bot.messages.markup import mentions, when
from bot.messages.words import counted, isolated, listed, one_line, shown_name, span
from bot.screens import duration
from bot.screens.parts import rules_button
from bot.screens.scenes import players_at
from bot.screens.timing import pace_description, pace_label
from bot.tables import readiness
from bot.tables.lobby import LEVELS, expected_guests, open_seats, yet_to_agree
from bot.tables.table import Table
from data.records import Pace
from engines.contract import OptionValue


def _name_and_value(detail: str) -> tuple[str, str]:
    name, _, value = detail.partition("=")
    return name, value


def _a_pace(detail: str) -> tuple[Pace]:
    if detail not in tuple(Pace):
        raise UnknownControl
    return (Pace(detail),)


def _perhaps_a_pace(detail: str) -> tuple[Pace | None]:
    return _a_pace(detail) if detail else (None,)


JOIN = Verb("join", _perhaps_a_pace)  # with the pace that the lobby showed
AGREE = Verb("agree", _a_pace)
LEAVE = Verb("leave", no_payload)
START = Verb("start", no_payload)
CANCEL = Verb("cancel", no_payload)
ADD_COMPUTER = Verb("add", a_number)  # with how many the lobby showed
REMOVE_COMPUTER = Verb("drop", a_number)
REMOVE_PERSON = Verb("remove", a_number)
SET_OPTION = Verb("option", _name_and_value, separator="=")
SET_LEVEL = Verb("level", a_text)


def lobby_posts(table: Table, presenter: AnyPresenter) -> Iterator[Post]:
    """From the fullest down. A crowded lobby has done its advertising."""
    counts = table.game.player_counts
    length = table.game.length
    turns = duration.measured(table, presenter, table.option(length.name)).turns
    roughly = round(turns, -1) or turns
    credit = f"By {presenter.designer} · {span(counts)} players · about {roughly} turns"
    settings = _settings(table, presenter)
    text = lines(
        " · ".join(choice.label for choice in settings if choice.chosen),
        small(_other_length(table, presenter)),
        f"{_seats(table)}\n",  # the blank line ends the list
        small(lines(_guests(table), _readiness(table))),
    )
    ready = len(table.seats) in counts and not yet_to_agree(table)
    seating = [
        Button("Join", JOIN(table.pace), Tone.MAIN),
        *([Button("Agree", AGREE(table.pace), Tone.GOOD)] if yet_to_agree(table) else []),
        Button("Leave", LEAVE()),
        Button("Start", START(), Tone.GOOD if ready else Tone.PLAIN),
    ]
    filling = [Button("Add computer", ADD_COMPUTER(table.computers))]
    if table.computers:
        filling.append(Button("Remove computer", REMOVE_COMPUTER(table.computers)))
    # A classic message has five rows, so all settings share one menu, which can select only one.
    choices = [
        replace(c, description="✓ Chosen" if c.chosen else c.description, chosen=False)
        for c in settings
    ]
    controls: list[Buttons | Menu] = [
        Menu("Change a setting", choices, table.delivery.revision),
        _removal_menu(table),
        Buttons(seating),
        Buttons([*filling, rules_button(presenter), Button("Cancel", CANCEL())]),
    ]
    heading = f"### {presenter.title}"
    yield Post(lines(heading, presenter.pitch, small(credit), text), presenter.cover(), controls)
    for cover in (presenter.cover(), None):
        yield Post(lines(heading, small(credit), text), cover, controls)


def _seats(table: Table) -> str:
    remarks = dict.fromkeys(yet_to_agree(table), " · *has yet to agree to this pace*")
    remarks[table.people[0]] = " · host" + remarks.get(table.people[0], "")
    return "\n".join(
        f"{player.seat + 1}. {player.listing}{remarks.get(seat.person or 0, '')}"
        for player, seat in zip(players_at(table), table.seats, strict=True)
    )


def _guests(table: Table) -> str:
    """By name, since a mention that does not ping may show as a number."""
    names = dict(table.guest_names)
    guests = [
        shown_name(names[guest]) if guest in names else mentions([guest])
        for guest in expected_guests(table)
    ]
    return f"Invited: {listed(guests)}" if guests else ""


def _readiness(table: Table) -> str:
    counts, seated = table.game.player_counts, len(table.seats)
    if seated < counts[0]:
        if not open_seats(table):
            return "The seats are reserved for guests. The host can add a computer instead."
        return f"Needs {counted(counts[0] - seated, 'more player')}: join, or add a computer."
    if yet_to_agree(table):
        return "The game can start once everyone who joined at a slower pace has pressed Agree."
    if at := readiness.starts_at(table):
        return f"The game starts by itself {when(at)}, or when a player presses Start."
    if seated == counts[-1] and not (expected_guests(table) and table.computers):
        return "The table is full. Anyone seated can press Start."
    if expected_guests(table):
        return "The guests' seats are reserved. The host can start without them."
    return f"Room for {counts[-1] - seated} more. Anyone seated can press Start."


def _settings(table: Table, presenter: AnyPresenter) -> list[Choice]:
    paces = [
        Choice(
            pace_label(pace), SET_OPTION("pace", pace), pace_description(pace), pace is table.pace
        )
        for pace in Pace
    ]
    options = [
        Choice(
            _with_duration(table, presenter, name, value, label),
            SET_OPTION(name, str(value)),
            chosen=table.option(name) == value,
        )
        for name, labels in presenter.option_labels.items()
        for value, label in labels.items()
    ]
    seated = {seat.level for seat in table.seats if seat.person is None}
    levels = [
        Choice(f"{level.capitalize()} computers", SET_LEVEL(level), chosen=seated == {level})
        for level in (LEVELS if seated else ())
    ]
    seats = [
        Choice("Invitation only", SET_OPTION("seats", "invited"), chosen=table.invitation_only),
        Choice("Open to anyone", SET_OPTION("seats", "open")),
    ]
    return paces + options + levels + (seats if table.invited or table.invitation_only else [])


def _with_duration(
    table: Table, presenter: AnyPresenter, name: str, value: OptionValue, label: str
) -> str:
    if name != table.game.length.name:
        return label
    return f"{label}, {duration.estimate(table, presenter, value)}"


def _other_length(table: Table, presenter: AnyPresenter) -> str:
    length = table.game.length
    if table.option(length.name) == length.values[0]:
        return f"The full game takes {duration.estimate(table, presenter, length.default)}."
    return f"The short game takes {duration.estimate(table, presenter, length.values[0])}."


def _removal_menu(table: Table) -> Menu:
    guests = [
        Choice(player.plain, REMOVE_PERSON(seat.person))
        for player, seat in zip(players_at(table), table.seats, strict=True)
        if seat.person and seat.person in table.people[1:]
    ]
    names = dict(table.guest_names)
    guests += [
        Choice(isolated(one_line(names[guest])), REMOVE_PERSON(guest), "Withdraw the invitation")
        for guest in expected_guests(table)
        if guest in names
    ]
    return Menu("Host: remove a player", guests, table.delivery.revision)
