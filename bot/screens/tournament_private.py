"""A tournament's private screens: the whole standings, More, and its questions."""

from collections.abc import Sequence
from functools import partial

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Action, Verb, a_number, two_numbers
from bot.messages.blocks import Block, Button, Buttons, Picked, Picker, Screen, Tone, lines, small
from bot.messages.words import counted, shown_name
from bot.screens.dialogs import DISMISS
from bot.screens.pages import Pages
from bot.screens.parts import rules_button, table_link
from bot.screens.tournament import ASK_WITHDRAW, heading
from bot.tables.table import Table
from bot.tournaments import scoring, steps
from data.records import Pace
from data.tournament_records import Stage, Tournament

STANDINGS_AT = Verb("standings-at", two_numbers)  # a tournament, and a page
# Each with the tournament's id.
WITHDRAW = Verb("withdraw", a_number)
START_NOW = Verb("start-tournament", a_number)
ASK_REMOVE = Verb("expel?", a_number)
REMOVE = Verb("expel", two_numbers)  # and the person
ASK_CALL_OFF = Verb("call-off?", a_number)
CALL_OFF = Verb("call-off", a_number)

_PER_PAGE = 7
_SCORING = (
    f"You get {scoring.AHEAD} points for each player whom you beat, and {scoring.LEVEL} for each "
    "tie. Resigning or missing most turns scores nothing."
)
_TIE_BREAKS = "Ties go to more wins, then to opponents with more points, and are otherwise shared."
_NO_WAITING = "Quiet hours stop your clock, but `/away` does not."
_LIVE = "This one is live, so be here when it starts. Nothing stops your clock."


def standings_screen(
    tournament: Tournament, presenter: AnyPresenter, reader: int, page: int, tables: Sequence[Table]
) -> Screen:
    """`tables` are the reader's."""
    standings, own = scoring.standings(tournament), steps.entrant_of(tournament, reader)
    pages = Pages(len(standings), _PER_PAGE, page)
    names = [entrant.name for entrant in tournament.entrants]
    rows = [
        lines(
            f"**{s.rank}** · {shown_name(names[s.entrant], 16)} · **{s.points}**",
            small(f"{s.played} played · {s.wins} won · opponents {s.opponents_points}"),
        )
        for s in pages.of(standings)
    ]
    mine = next((s for s in standings if s.entrant == own), None)
    links = " · ".join(f"[{(t.fixture or 0) + 1}]({table_link(t)})" for t in tables)
    blocks: list[Block] = [
        lines(pages.heading("Standings"), *rows),
        lines(
            mine and f"You are number {mine.rank}, with {counted(mine.points, 'point')}.",
            links and f"Your tables: {links}",
        ),
        pages.buttons(partial(STANDINGS_AT, tournament.id)),
    ]
    return Screen(blocks, presenter.accent.rgb)


def more_screen(
    tournament: Tournament, presenter: AnyPresenter, reader: int, *, in_charge: bool
) -> Screen:
    """It offers only what its reader may do."""
    number, managing = tournament.id, in_charge and tournament.is_open
    clocks = _LIVE if tournament.pace is Pace.LIVE else _NO_WAITING
    buttons = [rules_button(presenter)]
    if tournament.stage is Stage.RUNNING and steps.entrant_of(tournament, reader) is not None:
        buttons.append(Button("Withdraw", ASK_WITHDRAW(number)))
    blocks: list[Block] = [
        lines(heading(tournament), _SCORING, small(lines(_TIE_BREAKS, clocks))),
        Buttons(buttons),
    ]
    if managing:
        starting = (
            [Button("Start now", START_NOW(number), Tone.GOOD)]
            if tournament.stage is Stage.SIGN_UP
            else []
        )
        blocks += [
            Picker(Picked.PERSON, "Remove a player", ASK_REMOVE(number)),
            Buttons([*starting, Button("Cancel tournament", ASK_CALL_OFF(number))]),
        ]
    return Screen(blocks, presenter.accent.rgb)


def confirm_withdrawal(tournament: Tournament) -> Screen:
    question = f"**Withdraw from {shown_name(tournament.name)}?**"
    outcome = "You resign your games in it, leave its standings, and cannot come back."
    return _confirmation(lines(question, outcome), "Yes, withdraw", WITHDRAW(tournament.id))


def confirm_removal(tournament: Tournament, person: int) -> Screen:
    name = next(entrant.name for entrant in tournament.entrants if entrant.user_id == person)
    question = f"**Remove {shown_name(name)} from {shown_name(tournament.name)}?**"
    outcome = "They cannot come back, and computers play any games that they have in it."
    return _confirmation(
        lines(question, outcome), "Yes, remove them", REMOVE(tournament.id, person)
    )


def confirm_cancelling(tournament: Tournament) -> Screen:
    question = f"**Cancel {shown_name(tournament.name)}?**"
    outcome = "Its running games end with no result, and it has no champion."
    return _confirmation(lines(question, outcome), "Yes, cancel it", CALL_OFF(tournament.id))


def _confirmation(question: str, yes: str, action: Action) -> Screen:
    return Screen([question, Buttons([Button(yes, action, Tone.GRAVE), Button("No", DISMISS())])])
