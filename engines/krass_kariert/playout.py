"""The rest of a round, played quickly with every seat as the normal computer.

This repeats the rules without their events and checks. A test checks that the two agree.
"""

from functools import lru_cache

from engines.krass_kariert.board import plays_from
from engines.krass_kariert.cards import DRAW, STOP, Cards, Strength, inserted, strength
from engines.krass_kariert.computer import CARD_DRAWN_COST, RESERVE_COST, play_cost
from engines.krass_kariert.shape import burden
from engines.krass_kariert.state import State
from engines.krass_kariert.trick import CARDS_PER_DRAW
from engines.seating import round_the_table, without

# An Option holds a play's cost, its strength, its first number and the hand that it leaves.
Option = tuple[float, Strength | None, int, Cards]


@lru_cache(maxsize=20_000)
def _options(hand: Cards) -> list[Option]:
    """Return every play in the hand with its cost and the cards that it leaves, cheapest first."""
    options = [
        (
            play_cost(left := play.leaves(hand), play.numbers),
            strength(play.numbers),
            play.numbers[0],
            left,
        )
        for play in plays_from(hand, None)
    ]
    return sorted(options, key=lambda option: option[0])


@lru_cache(maxsize=20_000)
def _best_gap(hand: Cards, card: int) -> tuple[float, Cards]:
    best = min((inserted(hand, gap, card) for gap in range(len(hand) + 1)), key=burden)
    return burden(best), best


class Playout:
    def __init__(self, state: State) -> None:
        board, trick = state.board, state.board.trick
        self.hands, self.reserves, self.pile = list(state.hands), list(board.reserves), state.pile
        self.waiting = [] if board.to_draw else list(trick.order[len(trick.turns) :])
        self.played = [play.seat for play in trick.plays]
        self.claims = [play.seat for play in trick.combinations]
        self.to_beat, self.draws = trick.to_beat, board.to_draw or trick.draws
        self.stopper = trick.winner if trick.stopped else None

    def losers(self) -> list[int]:
        hands, seats = self.hands, len(self.hands)
        while True:
            for seat in self.waiting:
                if not self._take_turn(seat):
                    return [seat]
                if self.stopper is not None:
                    break
            winner = (self.claims or self.played)[0] if self.stopper is None else self.stopper
            for card in self.pile[: self.draws]:
                hands[winner] = _best_gap(hands[winner], card)[1]
            holders = [seat for seat in range(seats) if hands[seat]]
            if len(holders) < 2:
                return holders or [seat for seat in self.played if seat != winner]
            leader = next(
                s for s in (winner, *self.claims, *round_the_table(winner, seats)) if hands[s]
            )
            self.waiting = [seat for seat in round_the_table(leader, seats) if hands[seat]]
            self.pile, self.played, self.claims = self.pile[self.draws :], [], []
            self.to_beat, self.draws, self.stopper = None, 0, None

    def _take_turn(self, seat: int) -> bool:
        """Make the seat's cheapest move, and return False if it has none and so is bust."""
        hand, to_beat, risk = self.hands[seat], self.to_beat, CARD_DRAWN_COST * self.draws
        least, chosen = float("inf"), None
        for option in _options(hand):
            cost, power = option[0], option[1]
            if cost >= least:
                break
            if power is None or to_beat is None or power > to_beat:
                cost += risk if power else 0
                if cost < least:
                    least, chosen = cost, option
        taken = None
        for card in self.reserves[seat] if self.played else ():
            cost, fuller = _best_gap(hand, card)
            if cost + RESERVE_COST < least:
                least, taken, self.hands[seat] = cost + RESERVE_COST, card, fuller
        if taken is not None:
            self.reserves[seat] = without(self.reserves[seat], taken)
        elif chosen is not None:
            self._play(seat, chosen)
        return least < float("inf")

    def _play(self, seat: int, option: Option) -> None:
        _, power, first, self.hands[seat] = option
        self.played.append(seat)
        if first == STOP:
            self.stopper = seat
        elif first == DRAW:
            self.draws += CARDS_PER_DRAW
        else:
            self.to_beat = power
            self.claims.insert(0, seat)
