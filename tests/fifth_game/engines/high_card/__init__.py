"""High Card: everyone plays a card in turn, and the highest takes the trick.

The lead goes round the table, and each player's last card is left over.
"""

from dataclasses import dataclass, replace

from engines import contract, events, plans
from engines.chance import shuffled
from engines.phrases import Phrase
from engines.seating import ranked, with_item, without

DECK = range(1, 25)
NOTATIONS = {str(card): card for card in DECK}


@dataclass(frozen=True)
class Dealt(events.Secret):
    hand: tuple[int, ...]


@dataclass(frozen=True)
class Played(events.Deed):
    card: int


@dataclass(frozen=True)
class View(contract.View):
    hand: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    played: tuple[Played, ...]
    tricks: tuple[int, ...]

    @property
    def on_table(self):
        return [play.card for play in self.played[len(self.tricks) * sum(self.tricks) :]]

    def legal_moves(self):
        return self.hand if self.my_turn else ()


@dataclass(frozen=True)
class State:
    hands: tuple[tuple[int, ...], ...]
    played: tuple[Played, ...] = ()
    round = 1
    mid_turn = False

    @property
    def to_move(self):
        trick, turn = divmod(len(self.played), len(self.hands))
        return (trick + turn) % len(self.hands) if max(map(len, self.hands)) > 1 else None

    @property
    def tricks(self):
        seats = range(len(self.hands))
        whole = zip(*(self.played[seat :: len(seats)] for seat in seats), strict=False)
        winners = [max(trick, key=lambda play: play.card).seat for trick in whole]
        return tuple(map(winners.count, seats))

    @property
    def places(self):
        return ranked([(won,) for won in self.tricks]) if self.to_move is None else ()

    def legal_moves(self):
        return () if self.to_move is None else self.hands[self.to_move]

    def play(self, card):
        if card not in self.legal_moves():
            raise contract.IllegalMove(Phrase("You do not hold that card."))
        hands = with_item(self.hands, self.to_move, without(self.legal_moves(), card))
        return replace(self, hands=hands, played=(*self.played, Played(self.to_move, card)))

    def view(self, seat):
        hand, log = (), self.played
        if seat is not None:
            hand, gone = self.hands[seat], (play.card for play in log if play.seat == seat)
            log = (Dealt(seat, tuple(sorted((*hand, *gone)))), *log)
        sizes = tuple(map(len, self.hands))
        return View(seat, self.to_move, self.places, log, hand, sizes, self.played, self.tricks)


@dataclass(frozen=True)
class Plan(plans.Plan):
    card: int

    def __str__(self):
        return str(self.card)

    def follow(self, view):
        return self.card, None

    def plus(self, choice):
        return choice


class HighCard(contract.Game):
    id = "high-card"
    rules_version = 1
    player_counts = range(2, 4)
    length = contract.Option("tricks", (4, 5, 6), default=6)
    options = (length,)

    def set_up(self, players, seed, options):
        deck = shuffled(DECK, seed, "deal")[: players * (options["tricks"] + 1)]
        return State(tuple(tuple(sorted(deck[seat::players])) for seat in range(players)))

    def parse_move(self, text):
        if text not in NOTATIONS:
            raise contract.MalformedMove(text)
        return NOTATIONS[text]

    def parse_plan(self, text):
        if text not in NOTATIONS:
            raise plans.MalformedPlan(text)
        return Plan(NOTATIONS[text])

    def imagine(self, view, rng):
        unseen = sorted({*DECK} - {*view.hand} - {play.card for play in view.played})
        rng.shuffle(unseen)
        hands = (
            view.hand if seat == view.seat else tuple(sorted(unseen.pop() for _ in range(size)))
            for seat, size in enumerate(view.hand_sizes)
        )
        return State(tuple(hands), view.played)

    def quick_move(self, view, rng, *, careless):
        winning = (card for card in view.hand if card > max(view.on_table, default=0))
        return rng.choice(view.hand) if careless else next(winning, view.hand[0])

    def chances(self, view, rng, effort, including):
        deals = [self.imagine(view, rng) for _ in range(5 + int(100 * effort))]

        def share(state):
            while (seat := state.to_move) is not None:
                state = state.play(self.quick_move(state.view(seat), rng, careless=False))
            return self.win_share(state.places, view.me)

        return {c: sum(share(deal.play(c)) for deal in deals) / len(deals) for c in view.hand}
