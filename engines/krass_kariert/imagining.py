"""Dealing the unseen cards in a way that fits a view."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from random import Random

from engines.events import last_index
from engines.krass_kariert import events
from engines.krass_kariert.cards import DECK, Cards
from engines.krass_kariert.state import State
from engines.krass_kariert.view import View


def imagine(view: View, rng: Random) -> State:
    return next(imaginings(view, rng))


def imaginings(view: View, rng: Random) -> Iterator[State]:
    known = known_cards(view)
    drawn = () if view.drawn is None else (view.drawn,)
    seen = Counter(chain(view.board.gone, *view.board.reserves, *known, drawn))
    unseen = list((Counter(DECK) - seen).elements())
    while True:
        pile = rng.sample(unseen, len(unseen))
        hands = tuple(
            view.hand if seat == view.seat else _filled(cards, view.hand_sizes[seat], pile, rng)
            for seat, cards in enumerate(known)
        )
        state = State(view.board, hands, (*drawn, *pile), view.events, rng.randbytes(32))
        # Whoever is to move has a move, or they would be bust already.
        if state.to_move is None or state.legal_moves():
            yield state


def known_cards(view: View) -> list[Cards]:
    """Return each seat's known cards: the viewer's hand, and taken reserves not yet played."""
    held: list[Counter[int]] = [Counter() for _ in view.hand_sizes]
    start = last_index(view.events, events.RoundBegan)
    for event in view.events[start:]:
        match event:
            case events.TookReserve(seat, card):
                held[seat][card] += 1
            case events.Played(seat, cards):
                held[seat] -= Counter(cards)
    return [
        view.hand if seat == view.seat else tuple(cards.elements())
        for seat, cards in enumerate(held)
    ]


def _filled(known: Cards, size: int, pile: list[int], rng: Random) -> Cards:
    hand = [*known, *(pile.pop() for _ in range(size - len(known)))]
    rng.shuffle(hand)
    return tuple(hand)
