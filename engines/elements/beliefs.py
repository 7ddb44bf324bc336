"""What the opponent may hold, going by their moves and by their style."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import log
from typing import NamedTuple

from engines.elements import events, judgement
from engines.elements.board import DECK, Board, hand_after
from engines.elements.moves import PLAYS, Call, Move, Play
from engines.elements.styles import Style, blend, plain, practised
from engines.elements.view import View
from engines.events import Event
from engines.thinking import logistic

Hand = tuple[int, ...]
Belief = dict[Hand, float]

_PLAIN_AT_FIRST = 0.35
_SHEDDING = (*PLAYS.values(), Call.DISCARD)
_CALLS: dict[type[Event], Move] = {
    events.Took: Call.TAKE,
    events.DiscardedSix: Call.DISCARD,
    events.Knocked: Call.KNOCK,
    events.GaveUp: Call.GIVE_UP,
}


class Round(NamedTuple):
    """One round as a single seat saw it."""

    seat: int
    dealt: Hand
    opening: Board
    moves: tuple[Move, ...] = ()
    shown: Hand | None = None  # A knock shows the opponent's hand.


def rounds_of(view: View) -> list[Round]:
    """Return the match's rounds as the viewer saw them. Earlier rounds are given a 0-0 score."""
    rounds: list[Round] = []
    for event in view.events:
        match event:
            case events.RoundBegan(number, starter):
                scores = view.board.scores if number == view.board.round else (0, 0)
                rounds.append(Round(view.me, (), Board(view.board.goal, scores, number, starter)))
            case events.Dealt(_, hand):
                rounds[-1] = rounds[-1]._replace(dealt=hand)
            case _:
                move = (
                    PLAYS[event.card] if isinstance(event, events.Played) else _CALLS[type(event)]
                )
                shown = event.hands[1 - view.me] if isinstance(event, events.Knocked) else None
                rounds[-1] = rounds[-1]._replace(moves=(*rounds[-1].moves, move), shown=shown)
    # In an imagined state, the other seat has no record of its deals.
    own = rounds[-1].moves[rounds[-1].opening.to_move != view.me :: 2]
    shed = [move.card if isinstance(move, Play) else 6 for move in own if move in _SHEDDING]
    latest = rounds.pop()._replace(dealt=tuple(sorted((*view.hand, *shed))))
    return [*(seen for seen in rounds if seen.dealt), latest]


def believe(view: View) -> Belief:
    """Return the chance of each hand that the opponent may hold, if they look one move ahead."""
    return _scaled(_weighed(rounds_of(view)[-1], plain), 1)


def read_opponent(view: View) -> tuple[Belief, Style]:
    """Return the chance of each opposing hand, and the style that their moves so far suggest."""
    rounds = rounds_of(view)
    plainness = logistic(log(_PLAIN_AT_FIRST / (1 - _PLAIN_AT_FIRST)) + sum(map(_evidence, rounds)))
    one = _scaled(_weighed(rounds[-1], plain), plainness)
    other = _scaled(_weighed(rounds[-1], practised), 1 - plainness)
    return {hand: one[hand] + other[hand] for hand in one}, blend(plainness)


@lru_cache(maxsize=256)
def _evidence(seen: Round) -> float:
    return log(sum(_weighed(seen, plain).values()) / sum(_weighed(seen, practised).values()))


def _weighed(seen: Round, style: Style) -> Belief:
    """Return each opposing hand, weighted by how likely it was to be dealt and played this way."""
    cards = tuple(sorted((Counter(DECK) - Counter(seen.dealt)).elements()))
    belief: Belief = dict(judgement.hands_from(cards, len(seen.dealt)))
    board, last = seen.opening, None
    for move in seen.moves:
        board = board.after(last) if last else board
        if board.to_move != seen.seat:
            belief = replies(board, last, belief, style)[move]
        last = move
    return belief if seen.shown is None else {seen.shown: belief[seen.shown]}


def _scaled(belief: Belief, mass: float) -> Belief:
    everything = sum(belief.values())
    return {hand: mass * weight / everything for hand, weight in belief.items()}


def replies(board: Board, last: Move | None, belief: Belief, style: Style) -> dict[Move, Belief]:
    """Return, for each move of the opponent's, the hands that it may leave and their weights."""
    seat = board.to_move
    assert seat is not None
    found: dict[Move, Belief] = defaultdict(dict)
    choosing, taken = style(board, last), sum(board.taken[seat])
    for hand, weight in belief.items():
        moves = board.moves_with(hand)
        for move, chance in zip(moves, choosing(sum(hand) + taken, moves), strict=True):
            found[move][hand_after(hand, move)] = weight * chance
    return found


def totals_in(belief: Belief, board: Board, seat: int) -> judgement.Totals:
    totals: dict[int, float] = defaultdict(float)
    taken = sum(board.taken[seat])
    for hand, weight in belief.items():
        totals[sum(hand) + taken] += weight
    return tuple(totals.items())
