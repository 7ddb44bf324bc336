"""A whole position, and how each move changes it."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from engines.chance import by_lot, shuffled
from engines.contract import IllegalMove, Options, WithBoard
from engines.events import Event
from engines.kobayakawa import events, showdown
from engines.kobayakawa.board import STARTING_KAMONS, Board, Phase, stake
from engines.kobayakawa.moves import CARDS, Call, Discard, Move
from engines.kobayakawa.view import View
from engines.phrases import Phrase
from engines.seating import round_the_table, with_item, without

Hands = tuple[tuple[int, ...], ...]

_EXPECTED = {
    Phase.DRAW: Phrase("You must draw a card or replace the Kobayakawa."),
    Phase.DISCARD: Phrase("You must discard one of your two cards."),
    Phase.FIGHT: Phrase("You must fight or pass."),
    Phase.OVER: Phrase("The game is over."),
}


@dataclass(frozen=True)
class State(WithBoard[Move]):
    board: Board
    hands: Hands
    deck: tuple[int, ...]
    log: tuple[Event, ...]
    seed: bytes = field(repr=False)

    @property
    def mid_turn(self) -> bool:
        return self.board.phase is Phase.DISCARD

    def view(self, seat: int | None) -> View:
        return View(*self.known_to(seat))

    def view_with_draw(self, seat: int) -> View | None:
        """Return the seat's view with the card it is certain to draw, or None after its draw."""
        if seat not in (waiting := self.board.yet_to_draw):
            return None
        return replace(self.view(seat), hand=(*self.hands[seat], self.deck[waiting.index(seat)]))

    def play(self, move: Move) -> "State":
        seat = self.to_move
        if seat is None or move not in self.legal_moves():
            raise IllegalMove(_EXPECTED[self.board.phase])
        match move:
            case Call.DRAW:
                return self._draw(seat)
            case Discard(card):
                return self._discard(seat, card)
            case Call.REPLACE:
                return self._replace(seat)
            case Call.FIGHT:
                return self._fight(seat)
            case Call.PASS:
                return self._pass(seat)

    def _draw(self, seat: int) -> "State":
        board, card = replace(self.board, phase=Phase.DISCARD), self.deck[0]
        hands = with_item(self.hands, seat, (*self.hands[seat], card))
        happened = events.Drew(seat), events.Received(seat, card)
        return self._then(board, hands, self.deck[1:], *happened)

    def _discard(self, seat: int, card: int) -> "State":
        board = self._after_drawing(seat, discards=with_item(self.board.discards, seat, card))
        hands = with_item(self.hands, seat, without(self.hands[seat], card))
        return self._then(board, hands, self.deck, events.Discarded(seat, card))

    def _replace(self, seat: int) -> "State":
        old, new = self.board.kobayakawa, self.deck[0]
        board = self._after_drawing(seat, kobayakawa=new, replaced=(*self.board.replaced, old))
        return self._then(board, self.hands, self.deck[1:], events.Replaced(seat, old, new))

    def _after_drawing(self, seat: int, **changes: Any) -> Board:
        later = self.board.after(seat)
        phase, to_move = (Phase.DRAW, later[0]) if later else (Phase.FIGHT, self.board.order[0])
        return replace(self.board, phase=phase, to_move=to_move, **changes)

    def _fight(self, seat: int) -> "State":
        board, bid = self.board, self.board.bid(seat)
        board = replace(
            board,
            to_move=next(iter(board.after(seat)), None),
            kamons=with_item(board.kamons, seat, board.kamons[seat] - bid),
            pot=board.pot + bid,
            fighters=(*board.fighters, seat),
        )
        return self._then(board, self.hands, self.deck, events.Fought(seat, bid))

    def _pass(self, seat: int) -> "State":
        later = self.board.after(seat)
        board = replace(
            self.board, to_move=next(iter(later), None), passed=(*self.board.passed, seat)
        )
        if len(later) == 1 and not board.fighters:  # The last player wins without being asked.
            board = replace(board, to_move=None, fighters=later)
        return self._then(board, self.hands, self.deck, events.Passed(seat))

    def _then(self, board: Board, hands: Hands, deck: tuple[int, ...], *happened: Event) -> "State":
        """Return the next position, with the round paid out if nobody is left to declare."""
        state = State(board, hands, deck, (*self.log, *happened), self.seed)
        return state._pay_out() if board.to_move is None else state

    def _pay_out(self) -> "State":
        board = self.board
        fighters = tuple(showdown.Fighter(seat, self.hands[seat][0]) for seat in board.fighters)
        winner = showdown.winner(fighters, board.kobayakawa)
        kamons = with_item(board.kamons, winner, board.kamons[winner] + board.pot)
        shown = fighters if len(fighters) > 1 else ()
        log = (
            *self.log,
            events.RoundWon(board.round, winner, board.pot, board.kobayakawa, shown),
            *(events.WentOut(seat) for seat in board.order if not kamons[seat]),
        )
        if not board.rounds_to_come or sum(map(bool, kamons)) == 1:
            board = replace(board, phase=Phase.OVER, kamons=kamons, pot=0)
            return replace(self, board=board, log=log)
        return _deal(
            board.round + 1, winner, kamons, board.last_round, board.rounds, log, self.seed
        )


def set_up(players: int, seed: bytes, options: Options) -> State:
    starter, rounds = by_lot(players, seed, "start player"), options["rounds"]
    return _deal(1, starter, (STARTING_KAMONS,) * players, (0,) * players, rounds, (), seed)


def _deal(
    number: int,
    starter: int,
    kamons: tuple[int, ...],
    last_round: tuple[int, ...],
    rounds: int,
    log: tuple[Event, ...],
    seed: bytes,
) -> State:
    seats = range(len(kamons))
    order = tuple(seat for seat in round_the_table(starter, len(kamons)) if kamons[seat])
    cards = iter(shuffled(CARDS, seed, f"round {number}"))
    hands = tuple((next(cards),) if kamons[seat] else () for seat in seats)
    board = Board(
        round=number,
        rounds=rounds,
        phase=Phase.DRAW,
        to_move=starter,
        order=order,
        kamons=kamons,
        last_round=tuple(number if kamons[seat] else last_round[seat] for seat in seats),
        stock=sum(map(stake, range(rounds - number))),
        pot=stake(rounds - number),
        kobayakawa=next(cards),
        replaced=(),
        discards=(None,) * len(kamons),
    )
    dealt = (events.Dealt(seat, card) for seat in order for card in hands[seat])
    log = (*log, events.RoundBegan(number, board.kobayakawa), *dealt)
    return State(board, hands, tuple(cards), log, seed)


def imagine(view: View, rng: Random) -> State:
    board = view.board
    shown = dict(view.last_win.shown) if view.places and view.last_win else {}
    deck = [card for card in view.unseen if card not in shown.values()]
    rng.shuffle(deck)

    def hand(seat: int) -> tuple[int, ...]:
        if seat == view.seat:
            return view.hand
        if seat in shown:
            return (shown[seat],)
        if seat == board.to_move and board.phase is Phase.DISCARD:
            return (deck.pop(), deck.pop())
        return (deck.pop(),) if seat in board.order else ()

    hands = tuple(map(hand, range(len(board.kamons))))
    if view.committed:
        hands = with_item(hands, view.me, view.hand[:1])
        deck.insert(board.yet_to_draw.index(view.me), view.hand[1])
    return State(board, hands, tuple(deck), view.events, rng.randbytes(32))
