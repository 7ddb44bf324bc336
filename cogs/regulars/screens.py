"""What Keep me playing shows."""

from collections.abc import Sequence

from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import Verb, no_payload, two_numbers
from bot.messages.blocks import Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens.parts import Offer
from engines.phrases import Phrase

MOST_TABLES, SILENT_DAYS = 3, 14

OPEN = Verb("regular", no_payload)
STOP = Verb("regular-stop", no_payload)
# These have a bit for each game, in the catalog's order, and how many tables.
DRAFT = Verb("regular?", two_numbers)
KEEP = Verb("regular-keep", two_numbers)

OFFER = Offer(Phrase("Keep me playing"), OPEN())


def choices_screen(
    presenters: Sequence[AnyPresenter], games: int, tables: int, say: Language, *, on: bool
) -> Screen:
    """Show the choices. Once it is on, each tap is saved at once."""
    verb = KEEP if on else DRAFT

    def button(label: str, chosen: bool, games: int, tables: int) -> Button:
        tone = Tone.MAIN if chosen else Tone.PLAIN
        return Button(f"✓ {label}" if chosen else label, verb(games, tables), tone, bool(games))

    state = say("**It is on.**") if on else say("**It is off.**")
    how = say(
        "Whenever you have too few tables here, Kamon seats you in an open lobby at day pace, "
        "or opens one. You are not pinged before the deal."
    )
    ending = say(
        "It pauses for `/away`. It ends if you miss a game, or press nothing for {days} days.",
        days=SILENT_DAYS,
    )
    switch = Button(say("Keep me playing"), KEEP(games, tables), Tone.GOOD)
    return Screen(
        [
            lines(f"### {say('Keep me playing')}", state, how, say("**Which games?**")),
            Buttons(
                [
                    button(presenter.title, bool(games >> n & 1), games ^ 1 << n, tables)
                    for n, presenter in enumerate(presenters)
                ]
            ),
            say("**How many tables at once?**"),
            Buttons([button(str(n), n == tables, games, n) for n in range(1, MOST_TABLES + 1)]),
            small(ending),
            Buttons([Button(say("Turn it off"), STOP()) if on else switch]),
        ]
    )


def farewell(say: Language, missed: bool) -> str:
    if missed:
        return say("Keep me playing has ended, as you missed a game. `/tables` turns it on again.")
    return say(
        "Keep me playing has ended, as you have pressed nothing for {days} days. "
        "`/tables` turns it on again.",
        days=SILENT_DAYS,
    )
