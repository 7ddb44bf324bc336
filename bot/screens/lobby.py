"""The public message of a table that has not started."""

from dataclasses import replace
from functools import partial

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player
from bot.messages.actions import UnknownControl, Verb, a_number, a_text, no_payload
from bot.messages.blocks import (
    Button,
    Buttons,
    Choice,
    Menu,
    Picked,
    Picker,
    Post,
    Tone,
    lines,
    small,
)
from bot.messages.language import Language
from bot.messages.markup import mentions, when
from bot.messages.words import isolated, one_line, shown_name
from bot.screens import duration
from bot.screens.parts import rules_button, seat_range
from bot.screens.scenes import players_at
from bot.screens.timing import pace_description, pace_label
from bot.tables import readiness
from bot.tables.lobby import LEVELS, expected_guests, open_seats, seats_to_offer, yet_to_agree
from bot.tables.table import Table
from data.records import Pace
from engines.contract import OptionValue
from engines.phrases import Phrase
from engines.thinking import Level


def _name_and_value(detail: str) -> tuple[str, str]:
    name, _, value = detail.partition("=")
    return name, value


def _a_pace(detail: str) -> tuple[Pace]:
    if detail not in tuple(Pace):
        raise UnknownControl
    return (Pace(detail),)


JOIN = Verb("join", _a_pace)  # with the pace that the lobby showed
AGREE = Verb("agree", _a_pace)
LEAVE = Verb("leave", no_payload)
START = Verb("start", no_payload)
CANCEL = Verb("cancel", no_payload)
ADD_COMPUTER = Verb("add", a_number)  # with how many the lobby showed
REMOVE_COMPUTER = Verb("drop", a_number)
PLAY_ALONE = Verb("alone", no_payload)
INVITE = Verb("invite", a_number)  # with a number that gives the picker a new identity
REMOVE_PERSON = Verb("remove", a_number)
SET_OPTION = Verb("option", _name_and_value, separator="=")
SET_LEVEL = Verb("level", a_text)

_LEVELS = {
    Level.EASY: Phrase("Easy computers"),
    Level.NORMAL: Phrase("Normal computers"),
    Level.HARD: Phrase("Hard computers"),
}


def lobby_post(table: Table, presenter: AnyPresenter) -> Post:
    counts, say = table.game.player_counts, presenter.say
    length = table.game.length
    facts = [say("By {designer}", designer=presenter.designer), seat_range(presenter)]
    if measured := duration.measured(table, presenter, table.option(length.name)):
        turns = round(measured.turns, -1) or measured.turns
        facts.append(say("about {n} turn", "about {n} turns", n=turns))
    credit = lines(" · ".join(facts), say(presenter.caveat or ""))
    settings = _settings(table, presenter)
    text = lines(
        " · ".join(choice.label for choice in settings if choice.chosen),
        small(_other_length(table, presenter)),
        f"{_seats(table, say)}\n",  # the blank line ends the list
        small(lines(_guests(table, say), say(_readiness(table)))),
    )
    ready = len(table.seats) in counts and not yet_to_agree(table)
    seating = [
        Button(say("Join"), JOIN(table.pace), Tone.MAIN),
        *([Button(say("Agree"), AGREE(table.pace), Tone.GOOD)] if yet_to_agree(table) else []),
        Button(say("Leave"), LEAVE()),
        Button(say("Start"), START(), Tone.GOOD if ready else Tone.PLAIN),
    ]
    alone = [play_alone_button(say)] if lacks_company(table) else []
    filling = [Button(say("Add computer"), ADD_COMPUTER(table.computers))]
    if table.computers:
        filling.append(Button(say("Remove computer"), REMOVE_COMPUTER(table.computers)))
    # A classic message has five rows, so all settings share one menu, which can select only one.
    choices = [
        replace(c, description=say("✓ Chosen") if c.chosen else c.description, chosen=False)
        for c in settings
    ]
    inviting = Picker(Picked.PEOPLE, say("Host: invite people"), INVITE(len(table.invited)))
    controls: list[Buttons | Menu | Picker] = [
        *([inviting] if table.guild_id and seats_to_offer(table) else []),
        Menu(say("Change a setting"), choices),
        _removal_menu(table, say),
        Buttons([*seating, *alone, *_full_game(table, presenter)]),
        Buttons([*filling, rules_button(presenter), Button(say("Cancel"), CANCEL())]),
    ]
    text = lines(f"### {presenter.title}", say(presenter.pitch), small(credit), text)
    return Post(text, presenter.cover(), controls)


def lacks_company(table: Table) -> bool:
    return len(table.people) == 1 and len(table.seats) < table.game.player_counts[0]


def play_alone_button(say: Language, tone: Tone = Tone.PLAIN) -> Button:
    return Button(say("Play the computers"), PLAY_ALONE(), tone)


def _full_game(table: Table, presenter: AnyPresenter) -> list[Button]:
    """Offer the rulebook's length at a tap, where the lobby has opened with a shorter one."""
    length = table.game.length
    if not table.option(length.name) == table.game.length_named("standard") != length.default:
        return []
    label = presenter.say(presenter.option_labels[length.name][length.default])
    return [Button(label, SET_OPTION(length.name, str(length.default)))]


def _seats(table: Table, say: Language) -> str:
    def line(player: Player, person: int | None) -> str:
        remarks = (
            say("host") if person == table.people[0] else "",
            f"*{say('has yet to agree to this pace')}*" if person in yet_to_agree(table) else "",
        )
        return " · ".join((f"{player.seat + 1}. {player.listing}", *filter(None, remarks)))

    return lines(*map(line, players_at(table, say), (seat.person for seat in table.seats)))


def _guests(table: Table, say: Language) -> str:
    """List the guests by name, since a mention that does not ping may show as a number."""
    names = dict(table.guest_names)
    guests = [
        shown_name(names[guest]) if guest in names else mentions([guest])
        for guest in expected_guests(table)
    ]
    return say("Invited: {names}", names=guests) if guests else ""


def _readiness(table: Table) -> Phrase:
    counts, seated = table.game.player_counts, len(table.seats)
    if seated < counts[0]:
        if not open_seats(table):
            return Phrase(
                "The seats are reserved for guests. The host can invite people, or add a computer."
            )
        return Phrase(
            "Needs {n} more player: join, or add a computer.",
            "Needs {n} more players: join, or add a computer.",
            n=counts[0] - seated,
        )
    if yet_to_agree(table):
        return Phrase(
            "The game can start once everyone who joined at a slower pace has pressed Agree."
        )
    if at := readiness.starts_at(table):
        return Phrase(
            "The game starts by itself {when}, or when a player presses Start.", when=when(at)
        )
    if seated == counts[-1] and not (expected_guests(table) and table.computers):
        return Phrase("The table is full. Anyone seated can press Start.")
    if expected_guests(table):
        return Phrase("Each guest's seat is reserved. The host can start without them.")
    return Phrase(
        "Room for {seats} more. Anyone seated can press Start.", seats=counts[-1] - seated
    )


def _settings(table: Table, presenter: AnyPresenter) -> list[Choice]:
    say = presenter.say
    paces = [
        Choice(
            pace_label(pace, say),
            SET_OPTION("pace", pace),
            pace_description(pace, say),
            pace is table.pace,
        )
        for pace in Pace
    ]
    options = [
        Choice(
            _with_duration(table, presenter, name, value, say(label)),
            SET_OPTION(name, str(value)),
            chosen=table.option(name) == value,
        )
        for name, labels in presenter.option_labels.items()
        for value, label in labels.items()
    ]
    seated = {seat.level for seat in table.seats if seat.person is None}
    levels = [
        Choice(say(_LEVELS[level]), SET_LEVEL(level), chosen=seated == {level})
        for level in (LEVELS if seated else ())
    ]
    friendly = say("It is not rated, and everyone has Hint.")
    company = [
        Choice(say("Friendly"), SET_OPTION("friendly", "yes"), friendly, table.friendly),
        *([Choice(say("Rated"), SET_OPTION("friendly", "no"))] if table.friendly else []),
        Choice(
            say("Invitation only"), SET_OPTION("seats", "invited"), chosen=table.invitation_only
        ),
    ]
    if table.invitation_only:
        company.append(Choice(say("Open to anyone"), SET_OPTION("seats", "open")))
    return paces + options + levels + (company if table.guild_id else [])


def _with_duration(
    table: Table, presenter: AnyPresenter, name: str, value: OptionValue, label: str
) -> str:
    if name != table.game.length.name:
        return label
    time = duration.estimate(table, presenter, value)
    return presenter.say("{length}, about {time}", length=label, time=time) if time else label


def _other_length(table: Table, presenter: AnyPresenter) -> str:
    length, say = table.game.length, presenter.say
    estimate = partial(duration.estimate, table, presenter)
    if table.option(length.name) != length.default:
        time = estimate(length.default)
        return time and say("The full game takes about {time}.", time=time)
    time = estimate(length.values[0])
    return time and say("The short game takes about {time}.", time=time)


def _removal_menu(table: Table, say: Language) -> Menu:
    guests = [
        Choice(player.plain, REMOVE_PERSON(seat.person))
        for player, seat in zip(players_at(table, say), table.seats, strict=True)
        if seat.person and seat.person in table.people[1:]
    ]
    names = dict(table.guest_names)
    guests += [
        Choice(
            isolated(one_line(names[guest])), REMOVE_PERSON(guest), say("Withdraw the invitation")
        )
        for guest in expected_guests(table)
        if guest in names
    ]
    return Menu(say("Host: remove a player"), guests)
