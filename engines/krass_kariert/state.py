"""A whole position, and how each move changes it."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from engines.chance import by_lot, shuffled
from engines.contract import IllegalMove, Options, WithBoard
from engines.events import Deed, Event, last_of
from engines.krass_kariert import events
from engines.krass_kariert.board import Board, plays_from
from engines.krass_kariert.cards import DECK, Cards, hand_size, inserted
from engines.krass_kariert.events import Cause
from engines.krass_kariert.moves import Insert, Move, Play, Reserve
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View
from engines.phrases import Phrase
from engines.seating import round_the_table, with_item, without

RESERVES = 2


@dataclass(frozen=True)
class State(WithBoard[Move]):
    board: Board
    hands: tuple[Cards, ...]
    pile: Cards  # A drawn card stays first in the pile until it is placed.
    log: tuple[Event, ...]
    seed: bytes = field(repr=False)

    @property
    def mid_turn(self) -> bool:
        """True if the mover has just placed a drawn card, and now places another or leads."""
        latest = last_of(self.log, (Deed, events.RoundBegan))
        return self.to_move is not None and isinstance(latest, events.Inserted)

    def view(self, seat: int | None) -> View:
        drawn = self.pile[0] if self.board.to_draw and seat == self.to_move else None
        return View(*self.known_to(seat), hand_sizes=tuple(map(len, self.hands)), drawn=drawn)

    def play(self, move: Move) -> "State":
        seat = self.to_move
        if seat is None:
            raise IllegalMove(Phrase("The game is over."))
        board, hand = self.board, self.hands[seat]
        if objection := board.objection(seat, hand, move):
            raise IllegalMove(objection)
        match move:
            case Play(start, numbers):
                leads = 0 if board.trick.turns else board.trick.number
                played = events.Played(seat, hand[start : move.end], numbers, leads)
                return self._took_turn(played, move.leaves(hand), gone=board.gone + played.cards)
            case Reserve(card, gap):
                reserves = with_item(board.reserves, seat, without(board.reserves[seat], card))
                took = events.TookReserve(seat, card)
                return self._took_turn(took, inserted(hand, gap, card), reserves=reserves)
            case Insert(gap):
                hands = with_item(self.hands, seat, inserted(hand, gap, self.pile[0]))
                placed = State(
                    board, hands, self.pile[1:], (*self.log, events.Inserted(seat)), self.seed
                )
                return placed._draw_or_settle(board.to_draw - 1)

    def _took_turn(
        self, turn: events.Played | events.TookReserve, hand: Cards, **changes: Any
    ) -> "State":
        trick, hands = self.board.trick.then(turn), with_item(self.hands, turn.seat, hand)
        seat = next(iter(trick.yet_to_act), None)
        board = replace(self.board, trick=trick, to_move=seat, **changes)
        if seat is None:
            log = (*self.log, turn, events.TrickWon(trick.winner, trick.draws))
            return State(board, hands, self.pile, log, self.seed)._draw_or_settle(trick.draws)
        state = State(board, hands, self.pile, (*self.log, turn), self.seed)
        if not board.reserves[seat] and not plays_from(hands[seat], trick.to_beat):
            return state._lose_round(Cause.BUST, (seat,))
        return state

    def _draw_or_settle(self, to_draw: int) -> "State":
        board, winner = self.board, self.board.trick.winner
        if to_draw:
            log = (*self.log, events.Drew(winner, self.pile[0]))
            return replace(self, board=replace(board, to_move=winner, to_draw=to_draw), log=log)
        trick, hands = board.trick, self.hands
        holders = tuple(seat for seat in trick.order if hands[seat])
        if len(holders) == 1:
            return self._lose_round(Cause.LAST_WITH_CARDS, holders)
        if not holders:
            losers = tuple(play.seat for play in trick.plays if play.seat != winner)
            return self._lose_round(Cause.OUTPLAYED, losers)
        claims = (
            winner,
            *(play.seat for play in trick.combinations),
            *round_the_table(winner, len(hands)),
        )
        leader = next(seat for seat in claims if hands[seat])
        order = tuple(seat for seat in round_the_table(leader, len(hands)) if hands[seat])
        board = replace(board, trick=Trick(trick.number + 1, order), to_move=leader, to_draw=0)
        log = (*self.log, *(events.WentSafe(seat) for seat in trick.order if not hands[seat]))
        return State(board, hands, self.pile, log, self.seed)

    def _lose_round(self, cause: Cause, losers: tuple[int, ...]) -> "State":
        board = self.board
        beaten = tuple(seat for seat in losers if not board.lives[seat])
        lives = tuple(max(0, count - (seat in losers)) for seat, count in enumerate(board.lives))
        log = (*self.log, events.RoundLost(board.round, cause, losers, beaten))
        if beaten:
            board = replace(board, lives=lives, to_move=None, to_draw=0, beaten=beaten)
            return replace(self, board=board, log=log)
        return _deal(board.round + 1, losers[0], lives, log, self.seed)


def set_up(players: int, seed: bytes, options: Options) -> State:
    return _deal(1, by_lot(players, seed, "start player"), (options["lives"],) * players, (), seed)


def _deal(
    number: int, leader: int, lives: tuple[int, ...], log: tuple[Event, ...], seed: bytes
) -> State:
    players, cards = len(lives), iter(shuffled(DECK, seed, f"round {number}"))
    hands = tuple(tuple(islice(cards, hand_size(players))) for _ in lives)
    reserves = tuple(tuple(sorted(islice(cards, RESERVES))) for _ in lives)
    board = Board(number, lives, reserves, Trick(1, round_the_table(leader, players)), leader)
    log = (*log, events.RoundBegan(number, leader), *map(events.Dealt, range(players), hands))
    return State(board, hands, tuple(cards), log, seed)
