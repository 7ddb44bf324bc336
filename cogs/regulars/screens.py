"""What Keep me playing shows."""

from collections.abc import Sequence

from bot.messages.actions import Verb, no_payload, two_numbers
from bot.messages.blocks import Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens.parts import Offer
from engines.phrases import Phrase

MOST_TABLES, SILENT_DAYS = 3, 14

OPEN = Verb("regular", no_payload)
KEEP = Verb("regular-keep", two_numbers)  # a bit for each game in the catalog, and how many tables

OFFER = Offer(Phrase("Keep me playing"), OPEN())


def choices_screen(titles: Sequence[str], games: int, tables: int, say: Language) -> Screen:
    def button(label: str, chosen: bool, games: int, tables: int) -> Button:
        tone = Tone.MAIN if chosen else Tone.PLAIN
        return Button(f"✓ {label}" if chosen else label, KEEP(games, tables), tone, bool(games))

    how = say(
        "Whenever you have too few tables here, Kamon seats you in an open lobby at day pace, "
        "or opens one. You are not pinged before the deal."
    )
    ending = say(
        "It pauses for `/away`. It ends if you miss a game, or press nothing for {days} days.",
        days=SILENT_DAYS,
    )
    liked = [button(t, bool(games >> n & 1), games ^ 1 << n, tables) for n, t in enumerate(titles)]
    counts = [button(str(n or say("Off")), n == tables, games, n) for n in range(MOST_TABLES + 1)]
    state = say("**It is on.**") if tables else say("Choose a number to turn it on.")
    top = lines(f"### {say('Keep me playing')}", how, say("**Which games?**"))
    question = say("**How many tables at once?**")
    return Screen([top, Buttons(liked), question, Buttons(counts), lines(state, small(ending))])


def farewell(say: Language, missed: bool) -> str:
    if missed:
        return say("Keep me playing has ended, as you missed a game. `/tables` turns it on again.")
    return say(
        "Keep me playing has ended, as you have pressed nothing for {days} days. "
        "`/tables` turns it on again.",
        days=SILENT_DAYS,
    )
