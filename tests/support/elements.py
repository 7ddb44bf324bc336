def census(state, players):
    board = state.board
    cards = [*board.open_cards, *state.aside, *state.hands[0], *state.hands[1]]
    sizes = tuple(map(len, state.hands))
    return (sorted(cards), sizes), (sorted([1, 2, 3, 4, 5] * 2 + [6] * 6), board.hand_sizes)
