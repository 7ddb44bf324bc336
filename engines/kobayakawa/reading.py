"""The hard computer's estimates of its rivals' styles and cards.

A rival is either sensible, and plays much as the normal computer does, or wild, and draws at random
and nearly always fights. Their moves so far suggest which they are, and what they may hold.
"""

from dataclasses import dataclass
from functools import cache
from math import log

from engines.kobayakawa import computer, events
from engines.kobayakawa.moves import CARDS
from engines.kobayakawa.view import View
from engines.thinking import logistic

_WILD_AT_FIRST = 0.15
_WILD_FIGHTS = 0.98
_SLIPS = 0.03  # Even a sensible rival makes the unlikely choice this often.


def _others(*cards: int) -> list[int]:
    return [card for card in CARDS if card not in cards]


def _loosely(x: float) -> float:
    return _SLIPS + (1 - 2 * _SLIPS) * logistic(x)


@cache
def keeps(kept: int, discarded: int, kobayakawa: int, players: int) -> float:
    unseen = _others(kept, discarded, kobayakawa)
    mine, other = (computer.worth(card, kobayakawa, unseen, players) for card in (kept, discarded))
    return _loosely((mine - other) / 0.02)


@cache
def draws(card: int, kobayakawa: int, players: int) -> float:
    return _loosely(
        computer.gain_by_drawing(card, kobayakawa, _others(card, kobayakawa), players) / 0.02
    )


@cache
def fights(card: int, kobayakawa: int, fighters: int, later: int) -> float:
    return _loosely(
        computer.gain_by_fighting(card, kobayakawa, _others(card, kobayakawa), fighters, later)
        / 0.12
    )


@dataclass
class Rival:
    """The chance that a rival is wild, and how well their moves this round fit each card."""

    wildness: float
    if_sensible: dict[int, float]
    if_wild: float = 1

    def wild_chance(self, card: int) -> float:
        return self.wildness * self.if_wild / self.likelihood(card)

    def likelihood(self, card: int) -> float:
        return self.wildness * self.if_wild + (1 - self.wildness) * self.if_sensible[card]

    def next_round(self, cards: list[int]) -> "Rival":
        sensible = sum(self.if_sensible[card] for card in cards) / len(cards)
        odds = log(self.wildness * self.if_wild / ((1 - self.wildness) * sensible))
        return Rival(min(0.999, max(0.001, logistic(odds))), dict.fromkeys(CARDS, 1.0))


def read_rivals(view: View) -> list[Rival]:
    seats = len(view.board.kamons)
    rivals = [Rival(_WILD_AT_FIRST, dict.fromkeys(CARDS, 1.0)) for _ in range(seats)]
    players, kobayakawa, fighters, later = seats, 0, 0, 0
    for event in view.events:
        match event:
            case events.RoundBegan(_, kobayakawa):
                fighters, later = 0, players
            case events.Discarded(seat, gone):
                rivals[seat].if_wild *= 0.5 * 0.5
                for card in _others(gone, kobayakawa):
                    drew = (draws(card, kobayakawa, players) + draws(gone, kobayakawa, players)) / 2
                    rivals[seat].if_sensible[card] *= drew * keeps(card, gone, kobayakawa, players)
            case events.Replaced(seat, old, kobayakawa):
                rivals[seat].if_wild *= 0.5
                for card in _others(old):
                    rivals[seat].if_sensible[card] *= 1 - draws(card, old, players)
            case events.Fought(seat) | events.Passed(seat):
                fought, later = isinstance(event, events.Fought), later - 1
                rivals[seat].if_wild *= _WILD_FIGHTS if fought else 1 - _WILD_FIGHTS
                for card in _others(kobayakawa):
                    chance = fights(card, kobayakawa, fighters, later)
                    rivals[seat].if_sensible[card] *= chance if fought else 1 - chance
                fighters += fought
            case events.RoundWon(shown=shown):
                cards = dict(shown)
                rivals = [
                    rival.next_round(
                        [cards[seat]] if seat in cards else _others(kobayakawa, *cards.values())
                    )
                    for seat, rival in enumerate(rivals)
                ]
            case events.WentOut():
                players -= 1
    return rivals
