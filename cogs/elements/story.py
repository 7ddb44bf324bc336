"""Elements' events, in words."""

from bot.gamekit.briefing import Briefing, scores
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences, small
from bot.messages.language import Language
from engines.elements import events
from engines.elements.view import View
from engines.events import Deed, Event, last_of
from engines.phrases import Phrase

POINTS = Phrase("{n} point", "{n} points")
_OWN_KNOCKS = Phrase("You lost round {round}."), Phrase("You won round {round}!")
_KNOCKS = (
    Phrase("{name} knocked and lost round {round}."),
    Phrase("{name} knocked and won round {round}."),
)


def briefing(scene: Scene[View], reader: int | None) -> Briefing:
    board, say, news = scene.view.board, scene.say, ""
    match last_of(scene.view.events, (Deed,)):
        case events.Knocked(seat, number, winner=winner) if seat == reader:
            news = say(_OWN_KNOCKS[winner == seat], round=number)
        case events.GaveUp(seat, number) if seat == reader:
            news = say("You gave up round {round}.", round=number)
        case events.GaveUp(seat, number):
            news = say("{name} gave up round {round}.", name=scene.name(seat), round=number)
        case events.Knocked(seat, number, winner=winner):
            knock = _KNOCKS[winner == seat]
            news = say(knock, name=scene.name(seat), round=number)
    own = Phrase("You have {n} point, {name} {score}.", "You have {n} points, {name} {score}.")
    return Briefing(
        say("Elements, first to {goal}", goal=board.goal),
        scores(scene, board.scores, reader, own),
        news,
    )


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, name = scene.say, scene.name
    match event:
        case events.RoundBegan(number):
            return say("Round {round} was dealt.", round=number)
        case events.Dealt(_, hand):
            return Aside(say("You were dealt {cards}", cards=spaced(hand, say)))
        case events.Played(seat, card, limit):
            return say(
                "{name} played {card}: limit {limit}.", name=name(seat), card=card, limit=limit
            )
        case events.Took(seat, card, limit):
            return say(
                "{name} took {card}: limit {limit}.", name=name(seat), card=card, limit=limit
            )
        case events.DiscardedSix(seat):
            return say("{name} discarded a 6.", name=name(seat))
        case events.GaveUp(seat, number):
            return say(
                "**{loser} gave up round {round}**, and {winner} scored 1.",
                loser=name(seat),
                round=number,
                winner=name(1 - seat),
            )
        case events.Knocked():
            return _knocked(event, scene)
    return None


def why(knock: events.Knocked, say: Language) -> str:
    """Explain who won a knock, in a clause that is meant to follow a colon."""
    knocker, other = knock.total(knock.seat), knock.total(1 - knock.seat)
    if other > knock.limit:
        return say("{total} is over the limit of {limit}.", total=other, limit=knock.limit)
    if other == knocker:
        return say("the knocker loses a tie at {total}.", total=other)
    return say(
        "{higher} beats {lower} within the limit of {limit}.",
        higher=max(knocker, other),
        lower=min(knocker, other),
        limit=knock.limit,
    )


def spaced(cards: tuple[int, ...], say: Language) -> str:
    return " ".join(map(str, cards)) or say("nothing", context="no cards")


def _knocked(knock: events.Knocked, scene: Scene[View]) -> str:
    say = scene.say
    outcome = (
        Phrase("**{name} knocked and won round {round}**:")
        if knock.winner == knock.seat
        else Phrase("**{name} knocked and lost round {round}**:")
    )
    verdict = sentences(
        say(outcome, name=scene.name(knock.seat), round=knock.round),
        why(knock, say),
        say("{name} scored 2.", name=scene.name(knock.winner)),
    )
    return lines(verdict, *(small(_held(knock, s, scene)) for s in (knock.seat, 1 - knock.seat)))


def _held(knock: events.Knocked, seat: int, scene: Scene[View]) -> str:
    say, taken = scene.say, knock.taken[seat]
    words = (
        Phrase("{name} held {cards}, took {taken}: total {total}", taken=spaced(taken, say))
        if taken
        else Phrase("{name} held {cards}: total {total}")
    )
    cards = spaced(knock.hands[seat], say)
    return say(words, name=scene.name(seat), cards=cards, total=knock.total(seat))
