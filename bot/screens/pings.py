"""What a ping says. Its first line is all that a phone's notification shows."""

from collections.abc import Sequence

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action
from bot.messages.blocks import Button, Buttons, Post, Tone, lines, sentences
from bot.messages.language import Language
from bot.messages.markup import channel_link, mentions, without_bold
from bot.messages.words import shown_name
from bot.screens import narration, result
from bot.screens.lobby import ADD_COMPUTER, AGREE, JOIN, PLAY_ALONE, SET_OPTION, START
from bot.screens.parts import PLAY, REPLAY, Offer, address_of, game_name, slow_down_button
from bot.screens.scenes import SHORT_NAME, players_at, scene_at
from bot.screens.timing import pace_label
from bot.tables import history, lobby, waiting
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
    Reason.OUT: Phrase("You are out of {game}. Press Play to see your last round."),
    Reason.REMOVED: Phrase("You were removed from your game of {game}."),
}
_INVITATION = Phrase("You are invited to {game}. Press Join on the table to take a seat.")
_REMATCH = Phrase("You are invited to a rematch: {game}. Press Join on the table to take a seat.")
_FASTER = Phrase("{host} wants a faster pace for {game}. {pace}. Press Agree, or leave the table.")
_LAST_MINUTE = Phrase("One minute is left for your turn in {game}.")


def short_ping(
    table: Table, presenter: AnyPresenter, pings: Sequence[Ping], offers: Sequence[Offer] = ()
) -> Post:
    text, people = headlines(table, presenter, pings, offers), [ping.person for ping in pings]
    buttons = _answer(table, pings[0].reason, offers, presenter.say)
    return Post(text, None, [buttons], address_of(table), people)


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
        case Reason.OUT | Reason.REMOVED:
            told = [say(_OPENINGS[reason], game=game)]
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
            told = [say(_FASTER, host=host, game=game, pace=pace_label(table.pace, say))]
        case Reason.INVITED:
            game = game_name(table, presenter, people)
            told = [say(_REMATCH if table.rematch_of else _INVITATION, game=game)]
        case Reason.HOSTING:
            told = [
                say("Your table of {title} is open.", title=presenter.title),
                say("Press Start when everyone has joined."),
            ]
        case Reason.READY | Reason.EXPIRING | Reason.DECLINED:
            told = [_of_the_lobby(table, presenter, reason), say(_way_on(table)[0])]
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


def _of_the_lobby(table: Table, presenter: AnyPresenter, reason: Reason) -> str:
    say, game = presenter.say, game_name(table, presenter, table.people[:1])
    if reason is Reason.DECLINED:
        names = list(map(shown_name, lobby.not_coming(table).values()))
        return say(
            "{names} is not coming to your table of {title}.",
            "{names} are not coming to your table of {title}.",
            names=names,
            title=presenter.title,
            n=len(names),
        )
    if reason is Reason.READY:
        return say("Your table of {game} is ready.", game=game)
    if table.clock.deadline:
        return say("Your table of {title} will soon start by itself.", title=presenter.title)
    return say("Your table of {title} expires soon.", title=presenter.title)


def _way_on(table: Table) -> tuple[Phrase, Phrase, Action]:
    """Return the advice for a lobby's host, and the label and action of the button for it."""
    if lobby.yet_to_agree(table):
        advice = Phrase("To play now, go back to the slower pace.")
        return advice, Phrase("Slower pace"), SET_OPTION("pace", lobby.agreed_pace(table))
    if not lobby.lacking(table):
        soon = Phrase("Press Start, or it starts by itself in ten minutes.")
        counting = table.ready_since and table.clock.deadline
        return soon if counting else Phrase("Press Start."), Phrase("Start"), START()
    if len(table.people) == 1 and not lobby.expected_guests(table):
        advice = Phrase("Nobody has joined, but the computers will play.")
        return advice, Phrase("Play the computers"), PLAY_ALONE()
    advice = Phrase("Add a computer to play now.")
    return advice, Phrase("Add computer"), ADD_COMPUTER(table.computers)


def _answer(table: Table, reason: Reason, offers: Sequence[Offer], say: Language) -> Buttons:
    match reason:
        case Reason.INVITED:
            return Buttons([Button(say("Join"), JOIN(table.pace), Tone.MAIN)])
        case Reason.PACE:
            return Buttons([Button(say("Agree"), AGREE(table.pace), Tone.MAIN)])
        case Reason.REMINDER | Reason.STOOD_IN if waiting.can_slow_down(table):
            return Buttons([Button(say("Play"), PLAY(), Tone.MAIN), slow_down_button(say)])
        case Reason.READY | Reason.EXPIRING | Reason.DECLINED:
            _, label, action = _way_on(table)
            return Buttons([Button(say(label), action, Tone.GOOD)])
        case Reason.RESULT if not history.is_over(table):
            return Buttons([])
        case Reason.RESULT:
            return Buttons(
                [*(o.button(say, Tone.MAIN) for o in offers), Button(say("Replay"), REPLAY())]
            )
    playing = table.state and reason is not Reason.REMOVED
    return Buttons([Button(say("Play"), PLAY(), Tone.MAIN)] if playing else [])
