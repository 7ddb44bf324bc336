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


def briefing(scene: Scene[View], reader: int | None) -> Briefing:
    board, say, news = scene.view.board, scene.say, ""
    if isinstance(last := last_of(scene.view.events, (Deed,)), events.Ending):
        news = ending.in_brief(scene, last)
    own = Phrase("You have {n} point, {name} {score}.", "You have {n} points, {name} {score}.")
    return Briefing(
        say("Elements, first to {goal}", goal=board.goal),
        scores(scene, board.scores, reader, own),
        news,
    )


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, about = scene.say, scene.about
    match event:
        case events.RoundBegan(number):
            return say("Round {round} was dealt.", round=number)
        case events.Dealt(_, hand):
            return Aside(say("You were dealt {cards}", cards=spaced(hand, say)))
        case events.Played(seat, card):
            return about(seat, "{name} played a {card}.", "You played a {card}.", card=card)
        case events.Took(seat, card):
            return about(seat, "{name} took the {card}.", "You took the {card}.", card=card)
        case events.DiscardedSix(seat):
            return about(seat, "{name} discarded a 6.", "You discarded a 6.")
        case events.Ending():
            return ending.words(scene, event)
    return None
