from dataclasses import replace

from engines.catalog import GAMES
from engines.krass_kariert.cards import NAMES
from engines.krass_kariert.trick import Trick
from tests.support.games import seed


def cards(text):
    by_name = {name: card for card, name in NAMES.items()}
    return tuple(by_name[name] for name in text.split())


def position(*hands, pile="1 2 3 4 5 6", **board):
    """Seat 0 leads, and everyone has the reserves 4 and 8."""
    state, seats = GAMES["krass-kariert"].start(len(hands), seed(0)), tuple(range(len(hands)))
    board = {"to_move": 0, "trick": Trick(1, seats), "reserves": ((4, 8),) * len(seats)} | board
    return replace(
        state, board=replace(state.board, **board), hands=tuple(map(cards, hands)), pile=cards(pile)
    )


def census(state, players):
    board = state.board
    cards = sum([*state.hands, *board.reserves], board.gone + state.pile)
    return sorted(cards), sorted([*range(1, 13)] * 4 + [13, 14, 15] * 2)
