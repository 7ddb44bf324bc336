"""What a ping says. Its first line is all that a phone's notification shows."""

from collections.abc import Sequence
from itertools import groupby

from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Button, Buttons, Post, Tone, lines, small
from bot.messages.markup import channel_link, mentions, without_bold
from bot.screens import narration, result
from bot.screens.lobby import AGREE, JOIN, START
from bot.screens.parts import PLAY, REPLAY, REVIEW, address_of, game_name
from bot.screens.scenes import players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables.notifications import standing
from bot.tables.table import Table
from data.records import Blocked, Pace, Ping, Reason

_PAUSES: dict[Blocked | None, str] = {
    Blocked.GONE: "Its channel is gone. Use `/games` in another channel to bring it there.",
    Blocked.FORBIDDEN: (
        "Kamon cannot post the table. Ask a moderator to allow it Send Messages and Attach Files "
        "in that channel, and the game will go on by itself."
    ),
    Blocked.REFUSED: "Discord refuses its message. Kamon keeps trying, and `/games` can move it.",
}


def short_ping(table: Table, presenter: AnyPresenter, pings: Sequence[Ping]) -> Post:
    text, people = headlines(table, presenter, pings), [ping.person for ping in pings]
    return Post(text, None, [_answer(table, pings[0].reason)], address_of(table), people)


def direct_ping(table: Table, presenter: AnyPresenter, pings: Sequence[Ping]) -> Post:
    ((person, reason),) = pings
    text = lines(
        news(table, presenter, reason, [person]), channel_link(table.guild_id, table.channel_id)
    )
    # A seat can be taken only in the table's own server.
    controls = [] if reason is Reason.INVITED else [_answer(table, reason)]
    return Post(text, None, controls, address_of(table))


def role_ping(table: Table, presenter: AnyPresenter, role_id: int) -> Post:
    link = channel_link(table.guild_id, table.channel_id)
    text = f"<@&{role_id}> Seats are open for {game_name(table, presenter, ())}. {link}"
    return Post(text, role=role_id)


def headlines(table: Table, presenter: AnyPresenter, pings: Sequence[Ping]) -> str:
    """A line for each kind of ping that still stands. A round's line is for its first turn too."""
    found, current = [], standing(table, pings)
    if any(ping.reason is Reason.ROUND for ping in current):
        current = tuple(
            ping._replace(reason=Reason.ROUND) if ping.reason is Reason.TURN else ping
            for ping in current
        )
    in_order = sorted(current, key=lambda ping: list(Reason).index(ping.reason))
    for reason, group in groupby(in_order, lambda ping: ping.reason):
        people = [ping.person for ping in group]
        found.append(f"{mentions(people)} {news(table, presenter, reason, people)}")
    return lines(*found)


def earlier_mentions(table: Table, pings: Sequence[Ping], headlined: Sequence[Ping]) -> str:
    """An edit that left a mention out would mark it as read."""
    current = {ping.person for ping in standing(table, headlined)}
    people = [ping.person for ping in pings if ping.person not in current]
    return small(f"Pinged earlier: {mentions(people)}") if people else ""


def news(table: Table, presenter: AnyPresenter, reason: Reason, people: Sequence[int]) -> str:
    """The game, the opponents, what happened and what to do."""
    title, players = presenter.title, players_at(table)
    reader = table.seat_of(people[0]) if len(people) == 1 else None
    game = game_name(table, presenter, people)
    match reason:
        case Reason.TURN | Reason.REMINDER:
            opening = (
                f"Your turn in {game}."
                if reason is Reason.TURN
                else f"Reminder: it is still your turn in {game}."
            )
            scene = scene_at(table, None)
            sentences = [
                opening,
                narration.headline(presenter, scene, reader)
                or ("" if table.moves else "The game has begun."),
                presenter.instruction(scene.view),
            ]
        case Reason.ROUND:
            scene = scene_at(table, None)
            sentences = [
                presenter.announcement(scene.view, game),
                narration.headline(presenter, scene, table.to_move),
                f"It is {scene.name(scene.view.to_move)}'s turn.",
                "Press Play to decide now.",
            ]
        case Reason.RESULT:
            sentences = [
                f"Your game of {game} has finished.",
                result.verdict(result.credited_scene(table)),
                "Press Review to see where it was decided.",
            ]
        case Reason.PACE:
            host = players[table.require_seat(table.people[0])].text
            sentences = [
                f"{host} wants a faster pace for {game}.",
                f"{pace_label(table.pace)}.",
                "Press Agree, or leave the table.",
            ]
        case Reason.INVITED:
            sentences = [f"You are invited to {game}.", "Press Join on the table to take a seat."]
        case Reason.HOSTING:
            sentences = [f"Your table of {title} is open.", "Press Start when everyone has joined."]
        case Reason.READY:
            by_itself = "Press Start, or it starts by itself in ten minutes."
            sentences = [
                f"Your table of {game} is ready.",
                "Press Start." if table.pace is Pace.LIVE else by_itself,
            ]
        case Reason.PAUSED:
            sentences = [f"Your game of {game} is paused.", _PAUSES.get(table.delivery.blocked, "")]
    return without_bold(" ".join(filter(None, sentences)))


def _answer(table: Table, reason: Reason) -> Buttons:
    match reason:
        case Reason.INVITED:
            return Buttons([Button("Join", JOIN(table.pace), Tone.MAIN)])
        case Reason.PACE:
            return Buttons([Button("Agree", AGREE(table.pace), Tone.MAIN)])
        case Reason.READY:
            return Buttons([Button("Start", START(), Tone.GOOD)])
        case Reason.RESULT:
            return Buttons([Button("Review", REVIEW(), Tone.MAIN), Button("Replay", REPLAY())])
    return Buttons([Button("Play", PLAY(), Tone.MAIN)] if table.state else [])
