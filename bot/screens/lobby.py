"""The public message of a table that has not started."""

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_number, a_text, no_payload
from bot.messages.blocks import (
    Block,
    Button,
    Buttons,
    Choice,
    Divider,
    Menu,
    Screen,
    Tone,
    lines,
    small,
)
from bot.messages.markup import mentions
from bot.messages.words import counted, span
from bot.screens.parts import rules_button, screen_for
from bot.screens.scenes import players_at
from bot.screens.timing import pace_description, pace_label
from bot.tables.lobby import LEVELS
from bot.tables.table import Table
from data.records import Pace


def _name_and_value(detail: str) -> tuple[str, str]:
    name, _, value = detail.partition("=")
    return name, value


JOIN = Verb("join", no_payload)
LEAVE = Verb("leave", no_payload)
START = Verb("start", no_payload)
CANCEL = Verb("cancel", no_payload)
ADD_COMPUTER = Verb("add", a_number)  # with how many the lobby showed
REMOVE_COMPUTER = Verb("drop", a_number)
REMOVE_PERSON = Verb("remove", a_number)
SET_OPTION = Verb("option", _name_and_value, separator="=")
SET_LEVEL = Verb("level", a_text)


def lobby_screen(table: Table, presenter: AnyPresenter, lead: str) -> Screen:
    counts, computers = table.game.player_counts, table.computers
    heading = f"### {presenter.title}\n{presenter.pitch}"
    turns = presenter.turns(max(len(table.seats), counts[0]), table.options)
    credit = small(
        f"By {presenter.designer} · {span(counts)} players · about "
        f"{round(turns, -1) or turns} turns"
    )
    guests = [guest for guest in table.invited if guest not in table.people]
    paces = [
        Choice(
            pace_label(pace),
            SET_OPTION("pace", pace),
            pace_description(pace),
            pace is table.pace,
        )
        for pace in Pace
    ]
    seating = [
        Button("Join", JOIN(), Tone.MAIN),
        Button("Leave", LEAVE()),
        Button("Start", START(), Tone.GOOD if len(table.seats) in counts else Tone.PLAIN),
    ]
    filling = [Button("Add computer", ADD_COMPUTER(computers))]
    if table.computers:
        filling.append(Button("Remove computer", REMOVE_COMPUTER(computers)))
    blocks: list[Block] = [
        presenter.cover(),
        lines(heading, credit),
        Divider(),
        _seats(table),
        small(lines(f"Invited: {mentions(guests)}" if guests else None, _readiness(table))),
        _level_menu(table),
        Menu("Pace", paces),
        *_option_menus(table, presenter),
        _removal_menu(table),
        Buttons(seating),
        Buttons([*filling, rules_button(presenter), Button("Cancel", CANCEL())]),
    ]
    return screen_for(table, presenter, blocks, lead)


def _seats(table: Table) -> str:
    host = table.seat_of(table.people[0])
    return "\n".join(
        f"{player.seat + 1}. {player.listing}{' · host' if player.seat == host else ''}"
        for player in players_at(table)
    )


def _readiness(table: Table) -> str:
    counts, seated = table.game.player_counts, len(table.seats)
    if seated < counts[0]:
        return f"Needs {counted(counts[0] - seated, 'more player')}: join, or add a computer."
    room = f"Room for {counts[-1] - seated} more" if seated < counts[-1] else "The table is full"
    return f"{room}. Anyone seated can press Start."


def _option_menus(table: Table, presenter: AnyPresenter) -> list[Menu]:
    return [
        Menu(
            name.capitalize(),
            [
                Choice(
                    label,
                    SET_OPTION(name, str(value)),
                    chosen=table.options[name] == value,
                )
                for value, label in labels.items()
            ],
        )
        for name, labels in presenter.option_labels.items()
    ]


def _level_menu(table: Table) -> Menu:
    levels = {seat.level for seat in table.seats if seat.person is None}
    choices = [
        Choice(
            f"{level.capitalize()} computers",
            SET_LEVEL(level),
            chosen=levels == {level},
        )
        for level in LEVELS
    ]
    return Menu("Computers", choices if levels else [])


def _removal_menu(table: Table) -> Menu:
    guests = [
        Choice(player.name or player.label, REMOVE_PERSON(seat.person))
        for player, seat in zip(players_at(table), table.seats, strict=True)
        if seat.person and seat.person in table.people[1:]
    ]
    return Menu("Host: remove a player", guests)
