"""Krass Kariert's events, in words."""

from bot.gamekit.briefing import Briefing
from bot.gamekit.presenter import Aside, Sequel
from bot.gamekit.scene import Scene
from cogs.krass_kariert import loss
from cogs.krass_kariert.names import briefly, combination, spaced
from engines.events import Deed, Event, last_of
from engines.krass_kariert import events
from engines.krass_kariert.naming import card_named
from engines.krass_kariert.view import View


def briefing(scene: Scene[View], reader: int | None) -> Briefing:
    game = scene.say("Krass Kariert, round {round}", round=scene.view.board.round)
    return Briefing(game, _standing(scene, reader), _news(scene, reader))


def _standing(scene: Scene[View], reader: int | None) -> str:
    sizes, lives, say = scene.view.hand_sizes, scene.view.board.lives, scene.say
    if reader is None:
        fewest = min(size for size in sizes if size) if any(sizes) else 0
        if sizes.count(fewest) > 1:
            return ""
        name = scene.name(sizes.index(fewest))
        return say("{name} has {n} card left.", "{name} has {n} cards left.", name=name, n=fewest)
    cards = say("{n} card", "{n} cards", n=sizes[reader])
    if not scene.view.board.has_lives:
        return say("You have {cards}.", cards=cards)
    if not lives[reader]:
        return say("You have {cards} and no life to spare.", cards=cards)
    return say(
        "You have {cards} and {n} life.",
        "You have {cards} and {n} lives.",
        cards=cards,
        n=lives[reader],
    )


def _news(scene: Scene[View], reader: int | None) -> str:
    board, say = scene.view.board, scene.say
    if board.to_draw and board.trick.winner == reader:
        return say("You won the trick, and must draw {draws}.", draws=board.to_draw)
    if board.trick.combinations and not board.to_draw:
        best = board.trick.combinations[0]
        seat, play = best.seat, combination(best.numbers, best.numbers, say)
        return say("{name}'s {play} is the one to beat.", name=scene.name(seat), play=play)
    match last_of(scene.view.events, (Deed, events.RoundLost)):
        case events.RoundLost(number, _, losers) if reader in losers:
            return say("You lost round {round}.", round=number)
        case events.RoundLost(number, _, losers):
            names = [scene.name(seat) for seat in losers]
            return say(
                "{names} lost round {round}.",
                "{names} lost round {round}.",
                names=names,
                round=number,
                n=len(names),
            )
    leads = not board.trick.turns and board.to_move == reader
    return say("You are first to play.") if leads else ""


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, about = scene.say, scene.about
    match event:
        case events.RoundBegan(number):
            return say("Round {round} was dealt.", round=number)
        case events.Dealt(_, hand):
            return Aside(say("You were dealt {cards}", cards=spaced(hand, say)))
        case events.Played(seat, cards, numbers, leads) if leads:
            play = briefly(cards, numbers, say)
            return about(
                seat,
                "**Trick {trick}:** {name} led {play}.",
                "**Trick {trick}:** You led {play}.",
                trick=leads,
                play=play,
            )
        case events.RoundLost():
            return loss.words(scene, event)
    return Sequel(_later_in_trick(event, scene))


def _later_in_trick(event: Event, scene: Scene[View]) -> str:
    say, about = scene.say, scene.about
    match event:
        case events.Played(seat, cards, numbers):
            play = briefly(cards, numbers, say)
            return about(seat, "{name} played {play}.", "You played {play}.", play=play)
        case events.TookReserve(seat, card):
            name = card_named(card)
            return about(seat, "{name} took reserve {card}.", "You took reserve {card}.", card=name)
        case events.TrickWon(seat, draws) if draws:
            return about(
                seat,
                "{name} won the trick, and must draw {n}.",
                "You won the trick, and must draw {n}.",
                n=draws,
            )
        case events.TrickWon(seat):
            return about(seat, "{name} won the trick.", "You won the trick.")
        case events.Drew(_, card):
            return say("You drew {card}.", context="may be no number", card=card_named(card))
        case events.WentSafe(seat):
            return about(
                seat,
                "**{name} is safe**, with no cards left.",
                "**You are safe**, with no cards left.",
            )
    return ""
