"""The hard computer: it deals out the rest of the round many times, and plays for first place.

It bluffs without being told to, whenever later players are likely enough to pass.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from engines.kobayakawa import reading, showdown
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import Call, Discard, Move
from engines.kobayakawa.standing import first_place_chance
from engines.kobayakawa.view import View
from engines.thinking import tempered

_WORLDS = 1500
_FOR_KAMONS = 0.002
_MODESTY = 0.8


class World(NamedTuple):
    """One guess at the hidden cards, the rivals' styles and the luck still to come."""

    weight: float
    cards: dict[int, int]
    wild: frozenset[int]
    deck: list[int]
    dice: list[float]  # Each seat has three fixed rolls, so every move meets the same luck.


def chances(view: View, rng: Random, effort: float, including: Sequence[Move]) -> dict[Move, float]:
    """Return the chance after every legal move, which covers any in `including`."""
    count = max(40, round(_WORLDS * effort * 3 / len(view.board.order)))
    guessing, kobayakawa = _Guessing(view, rng, count), view.board.kobayakawa
    match view.board.phase:
        case Phase.DRAW:
            values = guessing.draw_or_replace()
        case Phase.DISCARD:
            values = {
                Discard(gone): guessing.holding(kept, kobayakawa)
                for kept, gone in (view.hand, view.hand[::-1])
            }
        case _:
            values = guessing.fight_or_pass()
    return {move: tempered(value, _MODESTY) for move, value in values.items()}


class _Guessing:
    def __init__(self, view: View, rng: Random, count: int) -> None:
        self._view, self._board, self._me = view, view.board, view.me
        self._later = view.board.after(view.me)
        self._rivals = reading.read_rivals(view)
        self._worlds = [self._world(rng) for _ in range(count)]
        self._value = cache(self._value_of)

    def _world(self, rng: Random) -> World:
        deck, cards, wild, weight = self._view.unseen, {}, set(), 1.0
        for seat in self._board.order:
            if seat != self._me:
                rival = self._rivals[seat]
                likelihoods = [rival.likelihood(card) for card in deck]
                (cards[seat],) = rng.choices(deck, likelihoods)
                weight *= sum(likelihoods)
                deck.remove(cards[seat])
                if rng.random() < rival.wild_chance(cards[seat]):
                    wild.add(seat)
        rng.shuffle(deck)
        dice = [rng.random() for _ in range(3 * len(self._board.kamons))]
        return World(weight, cards, frozenset(wild), deck, dice)

    def fight_or_pass(self) -> dict[Move, float]:
        board, card = self._board, self._view.hand[0]
        total = fighting = passing = 0.0
        for world in self._worlds:
            fight, stay_out = self._from_my_turn(world, card, board.kobayakawa, board.fighters)
            total += world.weight
            fighting, passing = fighting + world.weight * fight, passing + world.weight * stay_out
        return {Call.FIGHT: fighting / total, Call.PASS: passing / total}

    def draw_or_replace(self) -> dict[Move, float]:
        (card,), kobayakawa = self._view.hand, self._board.kobayakawa
        total = sum(world.weight for world in self._worlds)
        drawing = replacing = 0.0
        for top in self._view.unseen:
            if worlds := [world for world in self._worlds if top in world.deck]:
                share = sum(world.weight / len(world.deck) for world in worlds) / total
                drawing += share * max(self.holding(kept, kobayakawa, top) for kept in (card, top))
                replacing += share * self.holding(card, top, top)
        return {Call.DRAW: drawing, Call.REPLACE: replacing}

    def holding(self, card: int, kobayakawa: int, top: int | None = None) -> float:
        """Return the viewer's chance of first place with this card, after drawing or replacing."""
        seen: dict[object, list[float]] = defaultdict(lambda: [0.0, 0.0])
        total = 0.0
        earlier = self._board.order[: self._board.order.index(self._me)]
        for world in self._worlds:
            if top is not None and top not in world.deck:
                continue
            then, final = self._later_draws(world, kobayakawa, top)
            fighters = self._declare(then, final, earlier, ())
            fight, stay_out = self._from_my_turn(then, card, final, fighters)
            sums = seen[final, len(fighters)]
            sums[0] += world.weight * fight
            sums[1] += world.weight * stay_out
            total += world.weight
        # Worlds that look alike to the viewer share one choice between fighting and passing.
        return sum(map(max, seen.values())) / total

    def _later_draws(self, world: World, kobayakawa: int, top: int | None) -> tuple[World, int]:
        cards, players = dict(world.cards), len(self._board.order)
        deck = (card for card in world.deck if card != top)
        for seat, new in zip(self._later, deck, strict=False):
            wild, held = seat in world.wild, cards[seat]
            if world.dice[3 * seat] >= (0.5 if wild else reading.draws(held, kobayakawa, players)):
                kobayakawa = new
            elif world.dice[3 * seat + 1] < (
                0.5 if wild else reading.keeps(new, held, kobayakawa, players)
            ):
                cards[seat] = new
        return World(world.weight, cards, world.wild, world.deck, world.dice), kobayakawa

    def _declare(
        self, world: World, kobayakawa: int, seats: Sequence[int], fighters: tuple[int, ...]
    ) -> tuple[int, ...]:
        order = self._board.order
        for seat in seats:
            later = len(order) - 1 - order.index(seat)
            chance = (
                1
                if seat in world.wild
                else reading.fights(world.cards[seat], kobayakawa, len(fighters), later)
            )
            if world.dice[3 * seat + 2] < chance:
                fighters += (seat,)
        return fighters

    def _from_my_turn(
        self, world: World, card: int, kobayakawa: int, fighters: tuple[int, ...]
    ) -> tuple[float, float]:
        """Return the viewer's chances of first place in this world after fighting and passing."""
        values = []
        for before in ((*fighters, self._me), fighters):
            final = self._declare(world, kobayakawa, self._later, before) or self._board.order[-1:]
            winner = showdown.winner(
                [showdown.Fighter(s, world.cards.get(s, card)) for s in final], kobayakawa
            )
            values.append(self._value(final, winner))
        return values[0], values[1]

    def _value_of(self, fighters: tuple[int, ...], winner: int) -> float:
        board = self._board
        kamons, pot = list(board.kamons), board.pot
        for seat in fighters:
            if seat not in board.fighters:
                kamons[seat], pot = kamons[seat] - board.bid(seat), pot + board.bid(seat)
        kamons[winner] += pot
        mine = kamons.pop(self._me)
        # Among equal chances of first place, as when it is out of reach, kamons still count.
        chance = first_place_chance((mine, *sorted(kamons)), 0, board.rounds_to_come)
        return (1 - _FOR_KAMONS) * chance + _FOR_KAMONS * mine / (mine + sum(kamons))
