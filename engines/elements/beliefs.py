"""What the opponent may hold, supposing that they play roughly by `judgement`."""

from collections import Counter, defaultdict
from math import exp

from engines.elements import events, judgement
from engines.elements.board import DECK, Board, hand_after
from engines.elements.moves import PLAYS, Call, Move
from engines.elements.view import View
from engines.events import last_index

Hand = tuple[int, ...]
Belief = dict[Hand, float]

_SHARPNESS = 5.0  # how surely the opponent prefers a move that looks a point better
_SLIPS = 0.02


def believe(view: View) -> Belief:
    """The chance of each opposing hand, given how this round has gone."""
    start = last_index(view.events, events.RoundBegan)
    began, dealt, *deeds = view.events[start:]
    assert isinstance(began, events.RoundBegan)
    assert isinstance(dealt, events.Dealt)
    board = Board(view.board.goal, view.board.scores, began.round, began.starter)
    cards = tuple(sorted((Counter(DECK) - Counter(dealt.hand)).elements()))
    belief: Belief = dict(judgement.hands_from(cards, len(dealt.hand)))
    for deed in deeds:
        move: Move = Call.TAKE if isinstance(deed, events.Took) else Call.DISCARD
        move = PLAYS[deed.card] if isinstance(deed, events.Played) else move
        if board.to_move != view.seat:
            belief = replies(board, belief)[move]
        board = board.after(move)
    everything = sum(belief.values())
    return {hand: weight / everything for hand, weight in belief.items()}


def replies(board: Board, belief: Belief) -> dict[Move, Belief]:
    """For each move of the opponent's, the hands that they would be left with, and how likely."""
    seat = board.to_move
    assert seat is not None
    mine = judgement.totals_of(board, 1 - seat, Counter(DECK) - Counter(board.open_cards))
    appeal: dict[tuple[int, Move], float] = {}
    found: dict[Move, Belief] = defaultdict(dict)
    for hand, weight in belief.items():
        total, moves = board.total(seat, hand), board.moves_with(seat, hand)
        for move in moves:
            if (total, move) not in appeal:
                appeal[total, move] = exp(_SHARPNESS * judgement.worth(board, total, move, mine))
        everything = sum(appeal[total, move] for move in moves)
        for move in moves:
            chance = (1 - _SLIPS) * appeal[total, move] / everything + _SLIPS / len(moves)
            found[move][hand_after(hand, move)] = weight * chance
    return found


def totals_in(belief: Belief, board: Board, seat: int) -> judgement.Totals:
    totals: dict[int, float] = defaultdict(float)
    for hand, weight in belief.items():
        totals[board.total(seat, hand)] += weight
    return tuple(totals.items())
