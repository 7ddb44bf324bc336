"""For each game: the components that a state holds, and those that came in the box."""


def kobayakawa(state, players):
    board = state.board
    cards = [*board.open_cards, *state.deck, *(card for hand in state.hands for card in hand)]
    kamons = sum(board.kamons) + board.stock + board.pot
    return (sorted(cards), kamons), (list(range(1, 16)), 4 * players + board.rounds + 1)


def elements(state, players):
    board = state.board
    cards = [*board.open_cards, *state.aside, *state.hands[0], *state.hands[1]]
    sizes = tuple(map(len, state.hands))
    return (sorted(cards), sizes), (sorted([1, 2, 3, 4, 5] * 2 + [6] * 6), board.hand_sizes)


def krass_kariert(state, players):
    board = state.board
    cards = sum([*state.hands, *board.reserves], board.gone + state.pile)
    return sorted(cards), sorted([*range(1, 13)] * 4 + [13, 14, 15] * 2)


def gunkimono(state, players):
    board = state.board
    tiles = sum(state.hands, board.laid + board.row + state.stack + state.removed)
    large = sorted(tile for tile in tiles if tile)
    smalls = sum(len(army.smalls) for army in board.armies)
    stacked = sum(height * level.bit_count() for height, level in enumerate(board.field.levels))
    banners = sorted(sum(state.banners, ()))
    counted = large, smalls + stacked - 2 * len(board.laid), banners, len(state.stack)
    box = (
        sorted(board.rules.tiles),
        5 * players,
        list(range(6 if players == 2 else 1, 16)),
        board.stack_size,
    )
    return counted, box


CENSUSES = {
    "gunkimono": gunkimono,
    "kobayakawa": kobayakawa,
    "elements": elements,
    "krass-kariert": krass_kariert,
}
