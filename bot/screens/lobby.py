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
    Screen,
    Tone,
    lines,
    sentences,
    small,
)
from bot.messages.language import Language
from bot.messages.markup import mentions, when
from bot.messages.words import isolated, one_line, shown_name
from bot.screens import duration
from bot.screens.parts import rules_button, screen_for, seat_range
from bot.screens.scenes import players_at
from bot.screens.timing import pace_description, pace_label
from bot.tables import lobby
from bot.tables.lobby import LEVELS, expected_guests, open_seats, seats_to_offer, yet_to_agree
from bot.tables.table import Person, Table
from data.records import Pace, Seat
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
SECOND_TABLE = Verb("second", no_payload)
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
    length, say = table.game.length, presenter.say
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
        small(lines(_guests(table, say), _outlook(table, say))),
    )
    joinable = table.guild_id and (expected_guests(table) or not table.invitation_only)
    seating = [
        *([Button(say("Join"), JOIN(table.pace), Tone.MAIN)] if joinable else []),
        *([Button(say("Agree"), AGREE(table.pace), Tone.GOOD)] if yet_to_agree(table) else []),
        Button(say("Leave"), LEAVE()),
        Button(say("Start"), START(), Tone.GOOD, enabled=lobby.can_start(table)),
    ]
    if len(table.people) == 1 and lobby.lacking(table) and not expected_guests(table):
        seating.append(Button(say("Play the computers"), PLAY_ALONE()))
    filling = []
    if lobby.empty_seats(table):
        filling.append(Button(say("Add computer"), ADD_COMPUTER(table.computers)))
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
        Buttons([*seating, *_full_game(table, presenter)]),
        Buttons([*filling, rules_button(presenter), Button(say("Cancel"), CANCEL())]),
    ]
    title = f"{presenter.title} · {say('Rematch')}" if table.rematch_of else presenter.title
    text = lines(f"### {title}", say(presenter.pitch), small(credit), text)
    return Post(text, presenter.cover(), controls)


def no_room(table: Table, reason: Phrase, say: Language) -> Screen:
    second = Button(say("Open a second table"), SECOND_TABLE(), Tone.MAIN)
    return screen_for(table, [say(reason), Buttons([second])])


def chosen_already(table: Table, presenter: AnyPresenter, reader: Person, link: str) -> Screen:
    """Lead someone who wants one game to the lobby in which their group gathers for another."""
    say = presenter.say
    news = say(
        "Your group is already gathering for {game}: {link}\n"
        "For another game, its host must cancel that table first.",
        game=presenter.title,
        link=link,
    )
    joining = [Button(say("Join"), JOIN(table.pace), Tone.MAIN)]
    return screen_for(table, [news, Buttons(joining if lobby.can_join(table, reader) else [])])


def _full_game(table: Table, presenter: AnyPresenter) -> list[Button]:
    """Offer the rulebook's length at a tap, where the lobby has opened with a shorter one."""
    length = table.game.length
    if not table.option(length.name) == table.game.length_named("standard") != length.default:
        return []
    label = presenter.say(presenter.option_labels[length.name][length.default])
    return [Button(label, SET_OPTION(length.name, str(length.default)))]


def _seats(table: Table, say: Language) -> str:
    def line(player: Player, seat: Seat) -> str:
        person = seat.person
        remarks = (
            say("host") if person == table.people[0] else "",
            say("seated by Kamon") if seat.automatic else "",
            f"*{say('has yet to agree to this pace')}*" if person in yet_to_agree(table) else "",
        )
        return " · ".join((f"{player.seat + 1}. {player.listing}", *filter(None, remarks)))

    return lines(*map(line, players_at(table, say), table.seats))


def _guests(table: Table, say: Language) -> str:
    """List the guests by name, since a mention that does not ping may show as a number."""
    names = dict(table.guest_names)
    guests = [
        shown_name(names[guest]) if guest in names else mentions([guest])
        for guest in expected_guests(table)
    ]
    declined = list(map(shown_name, lobby.not_coming(table).values()))
    return lines(
        say("Invited: {names}", names=guests) if guests else None,
        say("Not coming: {names}", names=declined) if declined else None,
    )


def _outlook(table: Table, say: Language) -> str:
    """Say what the lobby waits for, and what it will do by itself."""
    if (at := table.clock.deadline) is None:
        return say(_readiness(table))
    return sentences(
        None if table.ready_since and lobby.can_start(table) else say(_readiness(table)),
        say("The game starts by itself {when}.", when=when(at)),
        say("Computers then take the seats that it needs.") if lobby.lacking(table) else None,
        say("It is then played at the slower pace.") if yet_to_agree(table) else None,
    )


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
    chosen = lobby.level_of_computers(table)
    levels = [
        Choice(say(_LEVELS[level]), SET_LEVEL(level), chosen=level is chosen)
        for level in (LEVELS if table.computers or chosen is not Level.NORMAL else ())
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
