"""For each game: the components that a state holds, and those that came in the box."""


def kobayakawa(state, players):
    board = state.board
    cards = [*board.open_cards, *state.deck, *(card for hand in state.hands for card in hand)]
    kamons = sum(board.kamons) + board.stock + board.pot
    return (sorted(cards), kamons), (list(range(1, 16)), 4 * players + 8)


CENSUSES = {"kobayakawa": kobayakawa}
