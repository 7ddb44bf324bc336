"""What a ping says. Its first line is all that a phone's notification shows."""

from collections.abc import Sequence
from itertools import groupby

from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Button, Buttons, Post, Tone, lines, sentences, small
from bot.messages.language import Language
from bot.messages.markup import channel_link, mentions, without_bold
from bot.screens import narration, result
from bot.screens.lobby import AGREE, JOIN, START
from bot.screens.parts import PLAY, REPLAY, Offer, address_of, game_name
from bot.screens.scenes import players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables import history
from bot.tables.notifications import standing
from bot.tables.table import Table
from data.records import Blocked, Pace, Ping, Reason
from engines.phrases import Phrase

_PAUSES: dict[Blocked | None, Phrase] = {
    Blocked.GONE: Phrase("Its channel is gone. Use `/games` in another channel to bring it there."),
    Blocked.FORBIDDEN: Phrase(
        "Kamon cannot post the table. Ask a moderator to allow it Send Messages and Attach Files "
        "in that channel, and the game will go on by itself."
    ),
    Blocked.REFUSED: Phrase(
        "Discord refuses its message. Kamon keeps trying, and `/games` can move it."
    ),
}


def short_ping(
    table: Table, presenter: AnyPresenter, pings: Sequence[Ping], offers: Sequence[Offer] = ()
) -> Post:
    text, people = headlines(table, presenter, pings, offers), [ping.person for ping in pings]
    return Post(
        text,
        None,
        [_answer(table, pings[0].reason, offers, presenter.say)],
        address_of(table),
        people,
    )


def direct_ping(
    table: Table, presenter: AnyPresenter, pings: Sequence[Ping], offers: Sequence[Offer] = ()
) -> Post:
    ((person, reason),) = pings
    text = lines(
        news(table, presenter, reason, [person], offers),
        channel_link(table.guild_id, table.channel_id),
    )
    # A seat can be taken only in the table's own server.
    controls = [] if reason is Reason.INVITED else [_answer(table, reason, offers, presenter.say)]
    return Post(text, None, controls, address_of(table))


def role_ping(table: Table, presenter: AnyPresenter, role_id: int) -> Post:
    link = channel_link(table.guild_id, table.channel_id)
    text = presenter.say("Seats are open for {game}.", game=game_name(table, presenter, ()))
    return Post(f"<@&{role_id}> {text} {link}", role=role_id)


def headlines(
    table: Table, presenter: AnyPresenter, pings: Sequence[Ping], offers: Sequence[Offer] = ()
) -> str:
    """Write a line for each kind of ping that still stands."""
    found, current = [], standing(table, pings)
    if any(ping.reason is Reason.ROUND for ping in current):
        current = tuple(
            ping._replace(reason=Reason.ROUND) if ping.reason is Reason.TURN else ping
            for ping in current
        )
    in_order = sorted(current, key=lambda ping: list(Reason).index(ping.reason))
    for reason, group in groupby(in_order, lambda ping: ping.reason):
        people = [ping.person for ping in group]
        found.append(f"{mentions(people)} {news(table, presenter, reason, people, offers)}")
    return lines(*found)


def earlier_mentions(
    table: Table, pings: Sequence[Ping], headlined: Sequence[Ping], say: Language
) -> str:
    """Repeat the other mentions, since an edit that left one out would mark it as read."""
    current = {ping.person for ping in standing(table, headlined)}
    people = [ping.person for ping in pings if ping.person not in current]
    return small(say("Pinged earlier: {people}", people=mentions(people))) if people else ""


def news(
    table: Table,
    presenter: AnyPresenter,
    reason: Reason,
    people: Sequence[int],
    offers: Sequence[Offer],
) -> str:
    """Write a ping's line: the game, the opponents, what happened and what to do."""
    say, game = presenter.say, game_name(table, presenter, people)
    reader = table.seat_of(people[0]) if len(people) == 1 else None
    match reason:
        case Reason.TURN | Reason.REMINDER:
            opening = (
                say("Your turn in {game}.", game=game)
                if reason is Reason.TURN
                else say("Reminder: it is still your turn in {game}.", game=game)
            )
            scene = scene_at(table, None, say)
            told = [
                opening,
                narration.headline(presenter, scene, reader)
                or ("" if table.moves else say("The game has begun.")),
                say(presenter.task(scene.view).instruction),
            ]
        case Reason.ROUND:
            scene = scene_at(table, None, say)
            told = [
                presenter.announcement(scene.view, game),
                narration.headline(presenter, scene, table.to_move),
                say("It is {name}'s turn.", name=scene.name(scene.view.to_move)),
                say("Press Play to decide now."),
            ]
        case Reason.RESULT if history.is_over(table):
            told = [
                say("Your game of {game} has finished.", game=game),
                result.verdict(table, say),
                result.ending(table, say)
                or sentences(*(say(o.prompt) for o in offers if o.prompt)),
            ]
        case Reason.RESULT:
            told = [say("Your table of {game} has closed.", game=game), result.ending(table, say)]
        case Reason.PACE:
            host = players_at(table, say)[table.require_seat(table.people[0])].text
            told = [
                say(
                    "{host} wants a faster pace for {game}. {pace}. Press Agree, "
                    "or leave the table.",
                    host=host,
                    game=game,
                    pace=pace_label(table.pace, say),
                )
            ]
        case Reason.INVITED:
            told = [
                say("You are invited to {game}. Press Join on the table to take a seat.", game=game)
            ]
        case Reason.HOSTING:
            told = [
                say("Your table of {title} is open.", title=presenter.title),
                say("Press Start when everyone has joined."),
            ]
        case Reason.READY:
            by_itself = say("Press Start, or it starts by itself in ten minutes.")
            told = [
                say("Your table of {game} is ready.", game=game),
                say("Press Start.") if table.pace is Pace.LIVE else by_itself,
            ]
        case Reason.PAUSED:
            cause = _PAUSES.get(table.delivery.blocked)
            told = [say("Your game of {game} is paused.", game=game), say(cause) if cause else ""]
    return without_bold(sentences(*told))


def _answer(table: Table, reason: Reason, offers: Sequence[Offer], say: Language) -> Buttons:
    match reason:
        case Reason.INVITED:
            return Buttons([Button(say("Join"), JOIN(table.pace), Tone.MAIN)])
        case Reason.PACE:
            return Buttons([Button(say("Agree"), AGREE(table.pace), Tone.MAIN)])
        case Reason.READY:
            return Buttons([Button(say("Start"), START(), Tone.GOOD)])
        case Reason.RESULT if not history.is_over(table):
            return Buttons([])
        case Reason.RESULT:
            return Buttons(
                [*(o.button(say, Tone.MAIN) for o in offers), Button(say("Replay"), REPLAY())]
            )
    return Buttons([Button(say("Play"), PLAY(), Tone.MAIN)] if table.state else [])
