"""Krass Kariert's cards and events, in words."""

from bot.gamekit.briefing import Briefing
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import sentences
from bot.messages.language import Language
from engines.events import Deed, Event, last_of
from engines.krass_kariert import events
from engines.krass_kariert.cards import DRAW, NAMES, STOP, Cards, Kind, X, strength
from engines.krass_kariert.view import View
from engines.phrases import Phrase

_SPECIALS = {STOP: Phrase("Stop", context="the card"), DRAW: Phrase("Draw", context="the card")}
_KINDS = {
    Kind.SINGLE: Phrase("Single {numbers}"),
    Kind.RUN_OF_TWO: Phrase("Run {numbers}"),
    Kind.PAIR: Phrase("Pair {numbers}"),
    Kind.RUN_OF_THREE: Phrase("Run {numbers}"),
    Kind.THREE_OF_A_KIND: Phrase("Triple {numbers}"),
}
_LOSSES = {
    events.Cause.BUST: Phrase(
        "**{names} went bust** in round {round}, with no play and no reserve."
    ),
    events.Cause.LAST_WITH_CARDS: Phrase("**{names} was last with cards** in round {round}."),
    events.Cause.OUTPLAYED: Phrase(
        "**{names} lost the last trick** in round {round}.",
        "**{names} lost the last trick** in round {round}.",
    ),
}


def card_name(card: int, say: Language) -> str:
    return say(_SPECIALS[card]) if card in _SPECIALS else NAMES[card]


def spaced(cards: Cards, say: Language, between: str = " ") -> str:
    return between.join(card_name(card, say) for card in cards)


def combination(cards: Cards, numbers: Cards, say: Language) -> str:
    """Name a combination as a player would: "Run 8-10-9", "Pair 5-5 (X as 5)" or "Stop"."""
    power = strength(numbers)
    if power is None:
        return card_name(cards[0], say)
    name = say(_KINDS[power.kind], numbers="-".join(map(str, numbers)))
    named = [number for card, number in zip(cards, numbers, strict=True) if card == X]
    return say("{play} (X as {numbers})", play=name, numbers=named) if named else name


def fate(view: View, seat: int, say: Language) -> str:
    return say("wins") if view.places[seat] == 1 else say("loses")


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
    if scene.view.board.round == 1 and not any(lives):  # a game of one round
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
    say, name = scene.say, scene.name
    match event:
        case events.RoundBegan(number):
            return say("Round {round} was dealt.", round=number)
        case events.Dealt(_, hand):
            return Aside(say("You were dealt {cards}", cards=spaced(hand, say)))
        case events.Played(seat, cards, numbers, leads) if leads:
            play = combination(cards, numbers, say)
            return say(
                "**Trick {trick}:** {name} led {play}.", trick=leads, name=name(seat), play=play
            )
        case events.Played(seat, cards, numbers):
            play = combination(cards, numbers, say)
            return say("{name} played {play}.", name=name(seat), play=play)
        case events.TookReserve(seat, card):
            return say("{name} took reserve {card}.", name=name(seat), card=card_name(card, say))
        case events.TrickWon(seat, draws) if draws:
            return say("{name} won the trick, and must draw {draws}.", name=name(seat), draws=draws)
        case events.TrickWon(seat):
            return say("{name} won the trick.", name=name(seat))
        case events.Drew(_, card):
            return say("You drew {card}.", context="may be no number", card=card_name(card, say))
        case events.WentSafe(seat):
            return say("**{name} is safe**, with no cards left.", name=name(seat))
        case events.RoundLost():
            return _round_lost(event, scene)
    return None


def _round_lost(loss: events.RoundLost, scene: Scene[View]) -> str:
    say, losers = scene.say, [scene.name(seat) for seat in loss.losers]
    what = say(_LOSSES[loss.cause], names=losers, n=len(losers), round=loss.round)
    if not loss.beaten:
        cost = say("That costs **a life**.", "That costs **a life** each.", n=len(losers))
        return f"💔 {sentences(what, cost)}"
    end = say(
        "{names} had no life to give, so **everyone else wins**.",
        "{names} had no life to give, so **everyone else wins**.",
        names=[scene.name(seat) for seat in loss.beaten],
        n=len(loss.beaten),
    )
    return f"💥 {sentences(what, end)}"
