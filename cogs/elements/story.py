"""Elements' events, in words."""

from bot.gamekit.briefing import Briefing, scores
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from cogs.elements import ending
from cogs.elements.ending import spaced
from engines.elements import events
from engines.elements.view import View
from engines.events import Deed, Event, last_of
from engines.phrases import Phrase

POINTS = Phrase("{n} point", "{n} points")
_OWN_KNOCKS = Phrase("You lost round {round}."), Phrase("You won round {round}!")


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
            knock = ending.KNOCKS[winner == seat]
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
        case events.GaveUp() | events.Knocked():
            return ending.words(scene, event)
    return None
