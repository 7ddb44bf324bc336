"""A whole position, and how each move changes it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from engines.chance import by_lot, shuffled
from engines.contract import IllegalMove, Options, WithBoard
from engines.elements import events
from engines.elements.board import DECK, HAND_SIZE, Board, hand_after
from engines.elements.moves import Call, Move
from engines.elements.view import View
from engines.events import Event
from engines.phrases import Phrase
from engines.seating import with_item

Hands = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class State(WithBoard[Move]):
    board: Board
    hands: Hands  # Each hand is sorted.
    aside: tuple[int, ...]
    log: tuple[Event, ...]
    seed: bytes = field(repr=False)

    mid_turn = False

    def view(self, seat: int | None) -> View:
        return View(*self.known_to(seat))

    def play(self, move: Move) -> "State":
        seat = self.to_move
        if seat is None:
            raise IllegalMove(Phrase("The game is over."))
        if move not in self.legal_moves():
            raise IllegalMove(self.board.objection(seat, self.hands[seat], move))
        if move is Call.KNOCK or move is Call.GIVE_UP:
            return self._score(self.board.ending(seat, move, self.hands))
        board = self.board.after(move)
        hands = with_item(self.hands, seat, hand_after(self.hands[seat], move))
        return self._then(board, hands, self.board.deed(move))

    def _score(self, ending: events.Ending) -> "State":
        board, winner = self.board, ending.winner
        scores = with_item(board.scores, winner, board.scores[winner] + ending.points)
        if scores[winner] >= board.goal:
            return self._then(replace(board, scores=scores, to_move=None), self.hands, ending)
        return _deal(
            Board(board.goal, scores, board.round + 1, winner), (*self.log, ending), self.seed
        )

    def _then(self, board: Board, hands: Hands, event: Event) -> "State":
        return State(board, hands, self.aside, (*self.log, event), self.seed)


def set_up(players: int, seed: bytes, options: Options) -> State:
    return _deal(
        Board(options["points"], (0, 0), 1, by_lot(players, seed, "start player")), (), seed
    )


def _deal(board: Board, log: tuple[Event, ...], seed: bytes) -> State:
    assert board.to_move is not None
    cards = shuffled(DECK, seed, f"round {board.round}")
    hands = tuple(sorted(cards[:HAND_SIZE])), tuple(sorted(cards[HAND_SIZE : 2 * HAND_SIZE]))
    log = (*log, events.RoundBegan(board.round, board.to_move), *map(events.Dealt, (0, 1), hands))
    return State(board, hands, cards[2 * HAND_SIZE :], log, seed)


def imagine(view: View, rng: Random) -> State:
    ending, unseen = view.last_ending, view.unseen
    known = {} if view.seat is None else {view.seat: view.hand}
    if view.places and isinstance(ending, events.Knocked):
        known = dict(enumerate(ending.hands))
        unseen = Counter(DECK) - Counter(view.board.open_cards + known[0] + known[1])
    cards = list(unseen.elements())
    rng.shuffle(cards)
    hands = tuple(
        known[seat] if seat in known else tuple(sorted(cards.pop() for _ in range(size)))
        for seat, size in enumerate(view.board.hand_sizes)
    )
    return State(view.board, hands, tuple(cards), view.events, rng.randbytes(32))
