"""What a ping says. Its first line is all that a phone's notification shows."""

from collections.abc import Sequence

from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Button, Buttons, Post, Tone, lines, sentences
from bot.messages.language import Language
from bot.messages.markup import channel_link, mentions, without_bold
from bot.screens import narration, result
from bot.screens.lobby import ADD_COMPUTER, AGREE, JOIN, START, lacks_company, play_alone_button
from bot.screens.parts import PLAY, REPLAY, Offer, address_of, game_name, slow_down_button
from bot.screens.scenes import SHORT_NAME, players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables import history, waiting
from bot.tables.table import Table
from data.delivery import Ping, Reason
from data.records import Blocked, Pace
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

_OPENINGS = {
    Reason.TURN: Phrase("Your turn in {game}."),
    Reason.REMINDER: Phrase("Still your turn in {game}."),
    Reason.ROUND: Phrase("You can decide ahead in {game}."),
    Reason.STOOD_IN: Phrase("A stand-in played for you in {game}."),
}
_LAST_MINUTE = Phrase("One minute is left for your turn in {game}.")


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
    """Write a line for each kind of ping."""
    readers = {reason: [p.person for p in pings if p.reason is reason] for reason in Reason}
    return lines(
        *(
            f"{mentions(people)} {news(table, presenter, reason, people, offers)}"
            for reason, people in readers.items()
            if people
        )
    )


def news(
    table: Table,
    presenter: AnyPresenter,
    reason: Reason,
    people: Sequence[int],
    offers: Sequence[Offer],
) -> str:
    """Write a ping's line, which is about its readers."""
    say, game = presenter.say, presenter.title
    match reason:
        case Reason.TURN | Reason.REMINDER | Reason.ROUND | Reason.STOOD_IN:
            told = _of_the_game(table, presenter, reason, people)
        case Reason.OUT:
            told = [say("You are out of {game}. Press Play to see your last round.", game=game)]
        case Reason.REMOVED:
            told = [say("You were removed from your game of {game}.", game=game)]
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
            game = game_name(table, presenter, people)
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
                say("Your table of {game} is ready.", game=game_name(table, presenter, people)),
                say("Press Start.") if table.pace is Pace.LIVE else by_itself,
            ]
        case Reason.EXPIRING if lacks_company(table):
            told = [
                say("Your table of {title} expires soon.", title=game),
                say("Nobody has joined, but the computers will play."),
            ]
        case Reason.EXPIRING:
            told = [
                say("Your table of {title} expires soon.", title=game),
                say("Press Start.") if _can_start(table) else say("Add a computer to play now."),
            ]
        case Reason.PAUSED:
            cause = _PAUSES.get(table.blocked)
            told = [say("Your game of {game} is paused.", game=game), say(cause) if cause else ""]
    return without_bold(sentences(*told))


def _of_the_game(
    table: Table, presenter: AnyPresenter, reason: Reason, people: Sequence[int]
) -> list[str]:
    """Say why they are called, how the game stands and what has happened, as a spectator can."""
    say, reader = presenter.say, table.seat_of(people[0]) if len(people) == 1 else None
    scene = scene_at(table, None, say, SHORT_NAME).read_by(reader)
    game, standing, latest = presenter.briefing(scene, reader)
    last_minute = reason is Reason.REMINDER and table.pace is Pace.LIVE
    opening = say(_LAST_MINUTE if last_minute else _OPENINGS[reason], game=game)
    if reason is Reason.STOOD_IN:
        away = reader is not None and table.away(reader) and table.is_open
        return [opening, say("Press Play to come back.") if away else standing]
    if reason is Reason.TURN and table.stood_in_for(people[0]):
        standing = say("A stand-in played your last turn.")
    begun = "" if table.moves else say("The game has begun.")
    return [opening, standing, latest or narration.headline(presenter, scene, reader) or begun]


def _can_start(table: Table) -> bool:
    return len(table.seats) in table.game.player_counts


def _answer(table: Table, reason: Reason, offers: Sequence[Offer], say: Language) -> Buttons:
    match reason:
        case Reason.INVITED:
            return Buttons([Button(say("Join"), JOIN(table.pace), Tone.MAIN)])
        case Reason.PACE:
            return Buttons([Button(say("Agree"), AGREE(table.pace), Tone.MAIN)])
        case Reason.EXPIRING if lacks_company(table):
            return Buttons([play_alone_button(say, Tone.MAIN)])
        case Reason.EXPIRING if not _can_start(table):
            return Buttons([Button(say("Add computer"), ADD_COMPUTER(table.computers), Tone.MAIN)])
        case Reason.REMINDER | Reason.STOOD_IN if waiting.can_slow_down(table):
            return Buttons([Button(say("Play"), PLAY(), Tone.MAIN), slow_down_button(say)])
        case Reason.READY | Reason.EXPIRING:
            return Buttons([Button(say("Start"), START(), Tone.GOOD)])
        case Reason.RESULT if not history.is_over(table):
            return Buttons([])
        case Reason.RESULT:
            return Buttons(
                [*(o.button(say, Tone.MAIN) for o in offers), Button(say("Replay"), REPLAY())]
            )
    playing = table.state and reason is not Reason.REMOVED
    return Buttons([Button(say("Play"), PLAY(), Tone.MAIN)] if playing else [])
