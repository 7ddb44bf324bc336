"""Elements' events, in words."""

from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from engines.elements import events
from engines.elements.view import View
from engines.events import Event


def tell(event: Event, scene: Scene[View]) -> str | None:
    match event:
        case events.RoundBegan(number):
            return f"Round {number} was dealt."
        case events.Dealt(_, hand):
            return Aside(f"You were dealt {spaced(hand)}")
        case events.Played(seat, card, limit):
            return f"{scene.name(seat)} played {card}: limit {limit}."
        case events.Took(seat, card, limit):
            return f"{scene.name(seat)} took {card}: limit {limit}."
        case events.DiscardedSix(seat):
            return f"{scene.name(seat)} discarded a 6."
        case events.GaveUp(seat, number):
            loser, winner = scene.name(seat), scene.name(1 - seat)
            return f"**{loser} gave up round {number}**, and {winner} scored 1."
        case events.Knocked():
            return _knocked(event, scene)
    return None


def why(knock: events.Knocked) -> str:
    knocker, other = knock.total(knock.seat), knock.total(1 - knock.seat)
    if other > knock.limit:
        return f"{other} is over the limit of {knock.limit}"
    if other == knocker:
        return f"the knocker loses a tie at {other}"
    return f"{max(knocker, other)} beats {min(knocker, other)} within the limit of {knock.limit}"


def spaced(cards: tuple[int, ...]) -> str:
    return " ".join(map(str, cards)) or "nothing"


def _knocked(knock: events.Knocked, scene: Scene[View]) -> str:
    def holding(seat: int) -> str:
        taken = f", took {spaced(knock.taken[seat])}" if knock.taken[seat] else ""
        held = spaced(knock.hands[seat])
        return f"-# {scene.name(seat)} held {held}{taken}: total {knock.total(seat)}"

    outcome = "won" if knock.winner == knock.seat else "lost"
    return (
        f"**{scene.name(knock.seat)} knocked and {outcome} round {knock.round}**: {why(knock)}. "
        f"{scene.name(knock.winner)} scored 2.\n{holding(knock.seat)}\n{holding(1 - knock.seat)}"
    )
