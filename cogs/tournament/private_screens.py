"""A tournament's private screens: the whole standings, More, and its questions."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_number, two_numbers
from bot.messages.blocks import Block, Button, Buttons, Picked, Picker, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.messages.words import shown_name
from bot.screens.dialogs import yes_or_no
from bot.screens.pages import Pages, also_placed
from bot.screens.parts import go_to_link, rules_button, short_names, stage_of
from bot.screens.scenes import name_of
from bot.tables.table import Person, Table
from cogs.tournament import scoring, steps
from cogs.tournament.screens import ASK_WITHDRAW, WATCH, heading, progress
from data.records import Pace
from data.tournaments import Stage, Tournament
from engines.phrases import Phrase

STANDINGS_AT = Verb("standings-at", two_numbers)  # a tournament, and a page
# Each with the tournament's id.
WITHDRAW = Verb("withdraw", a_number)
START_NOW = Verb("start-tournament", a_number)
ASK_REMOVE = Verb("expel?", a_number)
REMOVE = Verb("expel", two_numbers)  # and the person
ASK_END_EARLY = Verb("last-round?", a_number)
END_EARLY = Verb("last-round", a_number)
ASK_CALL_OFF = Verb("call-off?", a_number)
CALL_OFF = Verb("call-off", a_number)

_PER_PAGE, WATCHED, _CHAMPIONS = 7, 5, 3
_SCORING = Phrase(
    "You get {ahead} points for each player whom you beat, and {level} for each tie. "
    "Leaving a game, or missing most of its turns, scores nothing.",
    ahead=scoring.AHEAD,
    level=scoring.LEVEL,
)
_TIE_BREAKS = Phrase(
    "Ties are broken by wins, then by opponents' points. Otherwise the place is shared."
)
_NO_WAITING = Phrase("Quiet hours stop your clock, but `/away` does not.")
_LIVE = Phrase("This one is live, so be here when it starts. Nothing stops your clock.")
_RECORD = Phrase("{played} played · {won} won · opponents {points}")
_QUESTIONS = {
    WITHDRAW.word: (
        Phrase("**Withdraw from {tournament}?**"),
        Phrase("You resign your games in it, leave its standings, and cannot come back."),
        Phrase("Yes, withdraw"),
    ),
    REMOVE.word: (
        Phrase("**Remove {name} from {tournament}?**"),
        Phrase("They lose their running games in it, and cannot come back."),
        Phrase("You then cannot play in it yourself."),
        Phrase("Yes, remove them"),
    ),
    END_EARLY.word: (
        Phrase("**End {tournament} early?**"),
        Phrase("Games that are running are played out. Then the standings are final."),
        Phrase("Yes, end it"),
    ),
    CALL_OFF.word: (
        Phrase("**Cancel {tournament}?**"),
        Phrase("Its running games end, and it has no champion."),
        Phrase("Yes, cancel it"),
    ),
}


def standings_screen(
    tournament: Tournament, say: Language, reader: int, page: int, tables: Mapping[int, str]
) -> Screen:
    """Show a page of the standings, with the links to the reader's tables by their numbers."""
    standings, own = scoring.standings(tournament), steps.entrant_of(tournament, reader)
    pages = Pages(len(standings), _PER_PAGE, page)
    names = [name_of(entrant, say) for entrant in tournament.entrants]
    rows = [
        lines(
            f"**{s.rank}** · {shown_name(names[s.entrant], 16)} · **{s.points}**",
            small(say(_RECORD, played=s.played, won=s.wins, points=s.opponents_points)),
        )
        for s in pages.of(standings)
    ]
    place = Phrase(
        "You are number {rank}, with {n} point.", "You are number {rank}, with {n} points."
    )
    mine = [say(place, rank=s.rank, n=s.points) for s in standings if s.entrant == own]
    links = " · ".join(f"[{number + 1}]({link})" for number, link in tables.items())
    top = lines(pages.heading(say("Standings"), say), *rows)
    yours = lines(*mine, links and say("Your tables: {links}", links=links))
    return Screen([top, yours, pages.buttons(partial(STANDINGS_AT, tournament.id), say)])


def champions(won: Sequence[Tournament], say: Language) -> str:
    """List the champions of the latest of these tournaments, for a leaderboard."""

    def line(tournament: Tournament) -> str:
        names = short_names([tournament.entrants[n] for n in tournament.champions[:4]], say)
        tied = also_placed(1, len(tournament.champions[4:]), say)
        return lines(f"🏆 {names} · {shown_name(tournament.name)}", tied)

    return lines(say("**Latest champions**"), *map(line, won[:_CHAMPIONS])) if won else ""


def watch_screen(
    tournament: Tournament,
    presenter: AnyPresenter,
    tables: Sequence[tuple[Table, str]],
    pages: Pages,
) -> Screen:
    """List the tables that are still playing, each with the link to it."""
    say = presenter.say
    rows = (
        lines(
            short_names(t.seats, say), small(f"{stage_of(t, presenter)} · {go_to_link(link, say)}")
        )
        for t, link in tables
    )
    state = (
        progress(tournament, presenter) if tournament.is_open else say("This tournament is over.")
    )
    turning = pages.buttons(partial(WATCH, tournament.id), say).buttons
    standings = Button(say("Standings"), STANDINGS_AT(tournament.id, 0))
    text = lines(pages.heading(say("Watch"), say), state, *rows)
    return Screen([text, Buttons([*turning, standings])])


def more_screen(
    tournament: Tournament, presenter: AnyPresenter, reader: int, manager: Person | None
) -> Screen:
    """Show a tournament's rules, and only the controls that its reader may use."""
    number, say, running = tournament.id, presenter.say, tournament.stage is Stage.RUNNING
    clocks = _LIVE if tournament.pace is Pace.LIVE else _NO_WAITING
    buttons = [rules_button(presenter)]
    if running and not tournament.in_rounds and steps.entrant_of(tournament, reader) is not None:
        buttons.append(Button(say("Withdraw"), ASK_WITHDRAW(number)))
    blocks: list[Block] = [
        lines(heading(tournament), say(_SCORING), small(lines(say(_TIE_BREAKS), say(clocks)))),
        Buttons(buttons),
    ]
    if manager is None or not tournament.is_open:
        return Screen(blocks)
    managing = [] if running else [Button(say("Start now"), START_NOW(number), Tone.GOOD)]
    if running and tournament.has_more_rounds:
        managing.append(Button(say("End the evening"), ASK_END_EARLY(number)))
    if not ((playing := steps.has_a_stake(tournament, manager)) and running):
        managing.append(Button(say("Cancel tournament"), ASK_CALL_OFF(number)))
    if not playing:
        blocks.append(Picker(Picked.PERSON, say("Remove a player"), ASK_REMOVE(number)))
    return Screen([*blocks, Buttons(managing)])


def question(action: Action, tournament: Tournament, say: Language, name: str = "") -> Screen:
    """Ask whether an action that cannot be undone is meant. `name` is whom it concerns."""
    *words, yes = _QUESTIONS[action.word]
    names = {"tournament": shown_name(tournament.name), "name": shown_name(name)}
    text = lines(*(say(sentence, **names) for sentence in words))
    return Screen([text, yes_or_no(say(yes), action, say("No"))])
