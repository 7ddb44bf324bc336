"""A tournament's public messages."""

from collections.abc import Sequence

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, a_number, two_numbers
from bot.messages.blocks import Button, Buttons, Post, Tone, lines, small
from bot.messages.language import Language
from bot.messages.markup import channel_link, mentions, when
from bot.messages.words import shown_name
from bot.screens.pages import also_placed
from bot.screens.scenes import name_of
from bot.screens.timing import pace_label
from cogs.tournament import scoring, steps
from cogs.tournament.pictures import standings_picture
from data.delivery import Ping, Reason
from data.tournaments import Stage, Tournament
from engines.phrases import Phrase

# These two with a tournament, and a page.
STANDINGS = Verb("standings", two_numbers)
WATCH = Verb("watch", two_numbers)
# Each with the tournament's id.
ENTER = Verb("enter", a_number)
ASK_WITHDRAW = Verb("withdraw?", a_number)
MY_TABLE = Verb("my-table", a_number)
RUN_AGAIN = Verb("season", a_number)
TOURNAMENT_MORE = Verb("tournament", a_number)

_NAMED, _LEADERS = 8, 3
_ENDINGS = {
    Stage.CANCELLED: Phrase("This tournament was cancelled."),
    Stage.TOO_FEW: Phrase(
        "This tournament was cancelled, as too few had joined when sign-up closed."
    ),
}
_NEWS = {
    Reason.CANCELLED: Phrase("The tournament {tournament} has been cancelled."),
    Reason.REMOVED: Phrase("You were removed from the tournament {tournament}."),
    Reason.SEATS: Phrase("Sign-up is open for the tournament {tournament}."),
    Reason.INVITED: Phrase("You are invited to {tournament}, the next season. Press Join to play."),
    Reason.SILENT: Phrase(
        "You sit out the next round of {tournament}, as you missed your turns. "
        "Press Join to come back."
    ),
}


def heading(tournament: Tournament) -> str:
    return f"### 🏆 {shown_name(tournament.name)}"


def terms(tournament: Tournament, presenter: AnyPresenter) -> str:
    """List the terms. `presenter` is for the game that is being played, or is next."""
    say, each = presenter.say, tournament.games_each
    if tournament.varied:
        played = [say("A different game each round")]
    else:
        ((option, value),) = tournament.options.items()
        played = [presenter.title, say(presenter.option_labels[option][value])]
    games = say("{n} game each", "{n} games each", n=each)
    length = say("{n} round", "{n} rounds", n=each) if tournament.in_rounds else games
    return " · ".join((*played, length, pace_label(tournament.pace, say)))


def tournament_post(
    tournament: Tournament, presenter: AnyPresenter, pinged: Sequence[Ping] = ()
) -> Post:
    say, number, people = presenter.say, tournament.id, [ping.person for ping in pinged]
    facts = small(terms(tournament, presenter))
    if ending := _ENDINGS.get(tournament.stage):
        return Post(lines(heading(tournament), facts, say(ending)))
    more = Button(say("More"), TOURNAMENT_MORE(number))
    entering = [_join(tournament, say), Button(say("Leave"), ASK_WITHDRAW(number))]
    if tournament.stage is Stage.SIGN_UP:
        lead = tournament_ping(tournament, pinged, say).text if pinged else None
        text = lines(lead, heading(tournament), facts, _sign_up(tournament, say))
        return Post(text, presenter.cover(), [Buttons([*entering, more])], mentions=people)
    picture = standings_picture(tournament, presenter.cloth, say)
    standings = Button(say("Standings"), STANDINGS(number, 0))
    if tournament.stage is Stage.FINISHED:
        news = f"{mentions(people)} {_verdict(tournament, say)}".strip()
        again = Button(say("Run it again"), RUN_AGAIN(number), Tone.MAIN)
        return Post(
            lines(news, facts), picture, [Buttons([again, standings, more])], mentions=people
        )
    playing = []
    if tournament.in_rounds and not tournament.awaits_seating:
        playing += [
            Button(say("My table"), MY_TABLE(number), Tone.GOOD),
            Button(say("Watch"), WATCH(number, 0)),
        ]
    rest = [*(entering if tournament.has_more_rounds else []), more]
    text = lines(
        heading(tournament), facts, progress(tournament, presenter), _lead(tournament, say)
    )
    rows = [[*playing, standings], rest] if tournament.in_rounds else [[standings, more]]
    return Post(text, picture, list(map(Buttons, rows)))


def tournament_ping(
    tournament: Tournament, pinged: Sequence[Ping], say: Language, *, direct: bool = False
) -> Post:
    reason, people = pinged[0].reason, [] if direct else [ping.person for ping in pinged]
    link, name = channel_link(tournament.guild_id, tournament.channel_id), tournament.name
    news = say(_NEWS[reason], tournament=shown_name(name)) if reason in _NEWS else None
    if reason is Reason.SEATS:
        return Post(f"<@&{people[0]}> {news} {link}", role=people[0])
    text = f"{news or _verdict(tournament, say)} {mentions(people)}".strip()
    if reason not in (Reason.INVITED, Reason.SILENT):
        return Post(text, mentions=people)
    if direct:  # one can join only in the server
        return Post(lines(text, link))
    return Post(text, None, [Buttons([_join(tournament, say)])], mentions=people)


def progress(tournament: Tournament, presenter: AnyPresenter) -> str:
    """Say how far a running tournament has got."""
    say, fixtures = presenter.say, tournament.fixtures
    left = sum(fixture.points is None for fixture in fixtures)
    if not tournament.in_rounds:
        return say(
            "Games finished: {over} of {games}. `/games` lists yours.",
            over=len(fixtures) - left,
            games=len(fixtures),
        )
    if tournament.awaits_seating:
        return say(
            "**Round {round} is {game}**, and starts {when}. You can join or leave until then.",
            round=tournament.round + 1,
            game=presenter.title,
            when=when(tournament.closes_at),
        )
    playing = say(
        "**Round {round} is {game}.** {n} table is playing.",
        "**Round {round} is {game}.** {n} tables are playing.",
        round=tournament.round,
        game=presenter.title,
        n=left,
    )
    ended = say("The organiser has made this the last round.") if tournament.ended_early else None
    return lines(playing, ended)


def _join(tournament: Tournament, say: Language) -> Button:
    return Button(say("Join"), ENTER(tournament.id), Tone.MAIN)


def _lead(tournament: Tournament, say: Language) -> str:
    scorers = [standing for standing in scoring.standings(tournament) if standing.points]
    if not (leaders := scorers[:_LEADERS]):
        return ""
    names = [shown_name(name_of(tournament.entrants[s.entrant], say), 16) for s in leaders]
    top = " · ".join(f"{name} **{s.points}**" for name, s in zip(names, leaders, strict=True))
    tied = sum(standing.rank == leaders[-1].rank for standing in scorers[_LEADERS:])
    return lines(say("In the lead: {top}", top=top), also_placed(leaders[-1].rank, tied, say))


def _sign_up(tournament: Tournament, say: Language) -> str:
    count, fewest = len(tournament.entrants), steps.fewest_entrants(tournament)
    latest = [shown_name(name_of(entrant, say), 16) for entrant in tournament.entrants[-_NAMED:]]
    who = Phrase("Latest: {names}") if count > _NAMED else Phrase("Joined: {names}")
    start = Phrase("Sign-up closes {when}. Then all of your games start at once.")
    if tournament.in_rounds:
        start = Phrase("The first round starts {when}. It is live, so be here then.")
    return lines(
        say(start, when=when(tournament.closes_at)),
        say("**{n} player** so far", "**{n} players** so far", n=count)
        if count >= fewest
        else say("Players: **{joined}**, and it takes {fewest}", joined=count, fewest=fewest),
        small(say(who, names=latest)) if latest else None,
    )


def _verdict(tournament: Tournament, say: Language) -> str:
    names = [shown_name(name_of(tournament.entrants[n], say)) for n in tournament.champions]
    match names:
        case []:
            news = Phrase("{tournament} is over, with no champion, as nobody has scored.")
        case [champion]:
            news = Phrase("{name} is the champion of {tournament}!", name=champion)
        case [_, _] | [_, _, _]:
            news = Phrase("{names} share the title of {tournament}!", names=names)
        case _:
            news = Phrase("{many} players share the title of {tournament}!", many=len(names))
    return f"🏆 {say(news, tournament=shown_name(tournament.name))}"
