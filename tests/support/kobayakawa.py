from dataclasses import replace

from engines.catalog import GAMES
from tests.support.games import seed


def position():
    """Seats 0 to 2 hold 9, 12 and 2, the Kobayakawa is 8, and the deck begins 3, 4, 5."""
    state = GAMES["kobayakawa"].start(3, seed(0))
    board = replace(state.board, to_move=0, order=(0, 1, 2), kobayakawa=8)
    deck = 3, 4, 5, 1, 6, 7, 10, 11, 13, 14, 15
    return replace(state, board=board, hands=((9,), (12,), (2,)), deck=deck, log=state.log[:1])


def census(state, players):
    board = state.board
    cards = [*board.open_cards, *state.deck, *(card for hand in state.hands for card in hand)]
    kamons = sum(board.kamons) + board.stock + board.pot
    return (sorted(cards), kamons), (list(range(1, 16)), 4 * players + board.rounds + 1)
