from collections import Counter
from dataclasses import replace

import pytest

from engines.catalog import GAMES
from engines.contract import IllegalMove
from engines.gunkimono.board import Phase
from engines.gunkimono.components import from_the_box
from engines.gunkimono.tiles import END, Troop, decoded
from tests.support.games import after, random_game, seed
from tests.support.gunkimono import position, troops

GAME = GAMES["gunkimono"]
PLAIN = """
    I0 A0 S0
    A0 S0 I0
"""
TWO_GROUPS = """
    P1. I0 A0 C0
    P0  S0 I0 C0
"""
EIGHT = """
    P0#0 P0 P0 P0 I0
    P0   P0 P0 P0 A0
"""


def play(state, *notations):
    return after(state, GAME, *notations)


def refused(state, notation, reason):
    assert GAME.parse_move(notation) not in list(state.legal_moves())
    with pytest.raises(IllegalMove, match=reason):
        play(state, notation)


def test_the_box():
    box = from_the_box()
    assert list(map(len, box["board"])) == [7] * 8
    assert set(Counter("".join(box["board"])).values()) <= {10, 11, 12}
    pairs = Counter(tile[0] + tile[2] for tile in box["tiles"])
    assert (len(pairs), set(pairs.values())) == (10, {6})
    assert Counter(tile[1] + tile[3] for tile in box["tiles"]) == {
        "11": 20,
        "12": 10,
        "21": 10,
        "22": 20,
    }


@pytest.mark.parametrize(
    ("players", "stack", "banners"), [(2, 32, 2), (3, 39, 3), (4, 46, 3), (5, 43, 3)]
)
def test_set_up(players, stack, banners):
    states = [GAME.start(players, seed(n)) for n in range(40)]
    assert {(len(s.stack), len(s.banners), len(s.board.row)) for s in states} == {
        (stack, banners, 3)
    }
    assert {s.stack.index(END) for s in states} == set(range(stack - 6, stack))
    assert [min(pile) for pile in states[0].banners] == [11, 6, 1][:banners]


def test_a_game_keeps_its_own_components_and_faulty_ones_are_named():
    options = GAME.full_options({})
    assert options["components"] == from_the_box()
    small = {**from_the_box(), "board": ["IAP", "PCS"]}
    *_, (final, _) = random_game(GAME, 2, 0, components=small)
    assert final.board.field.squares.bit_count() == 6
    for part, fault in (("board", ["IA", "I"]), ("tiles", ["I1I1"] * 60), ("tracks", {})):
        with pytest.raises(ValueError, match=part):
            GAME.start(2, seed(0), components={**from_the_box(), part: fault})


@pytest.mark.parametrize(
    ("choice", "points", "honor"),
    [
        ("points points", 6, (0, 0)),
        ("points honor", 3, (0, 1)),
        ("honor points", 3, (2, 0)),
        ("honor honor", 0, (2, 1)),
    ],
)
def test_each_half_scores_its_groups_size_or_its_icons(choice, points, honor):
    army = play(position(TWO_GROUPS), "place P1C1 b1 c1", f"score {choice}").board.armies[0]
    assert (army.points, army.honor[2:4]) == (points, honor)


def test_with_honor_by_tile_only_the_new_half_counts():
    state = play(
        position(TWO_GROUPS, "P1C2", honor="tile"), "place P1C2 b1 c1", "score honor honor"
    )
    assert state.board.armies[0].honor[2:4] == (1, 2)


def test_no_half_covers_its_own_troop_or_hangs_over_the_edge():
    state = position(TWO_GROUPS)
    refused(state, "place P1C1 a2 b2", "its own kind")
    refused(state, "place P1C1 c2 c3", "wholly on the board")
    refused(state, "place P1C1 b1 c2", "share an edge")
    refused(state, "place I1A1 b2 c2", "do not have that tile")


def test_a_difference_of_one_needs_a_support_and_of_two_is_illegal():
    picture = "I1. A0 S2."
    refused(position(picture), "place P1C1 a1 b1", "need a small tile")
    refused(position(picture), "place P1C1 b1 c1 on I", "differ in height by 2")
    refused(
        position(picture, mine={"smalls": ()}), "place P1C1 a1 b1 on I", "do not have that small"
    )
    refused(position(PLAIN), "place P1C1 a1 b1 on I", "takes no support")
    board = play(position(picture), "place P1C1 a1 b1 on C").board
    assert [board.field.height_at(square) for square in (0, 1)] == [2, 2]
    assert board.armies[0].smalls == troops("IAPS")


def test_a_small_tile_has_one_icon_and_is_not_replaced():
    state = play(position(TWO_GROUPS), "place P1 b1", "score honor")
    assert (state.to_move, state.board.armies[0].honor[2]) == (1, 2)
    assert state.board.armies[0].smalls == troops("IACS")


def test_a_stronghold_on_eight_pays_seven():
    state = play(position(EIGHT), "place S1 e1", "score honor")
    assert state.board.armies[0].points == 7


def test_adding_to_a_strongholds_group_scores_no_points_even_for_its_owner_but_does_score_honor():
    placed = play(position(EIGHT), "place P1 e1")
    assert play(placed, "score points").board.armies[0].points == 0 + 8
    assert play(placed, "score honor").board.armies[0].honor[2] == 1


def test_a_stronghold_cannot_be_covered_but_its_group_can_be_split():
    refused(position(EIGHT, "I1A1"), "place I1A1 a1 b1", "has a stronghold")
    assert play(position(EIGHT, "I1A1"), "place I1A1 b1 b2").board.income(0) == 1


def test_two_strongholds_may_not_be_joined_unless_the_other_half_cuts_one_off():
    state = position(
        """
        P0#0 I0 P0 P0#1
        A0   S0 I0 A0
        """
    )
    refused(state, "place P1C1 b1 b2", "join two groups")
    refused(state, "place P1 b1", "join two groups")
    assert GAME.parse_move("place P1C1 b1 c1") in list(state.legal_moves())


def test_a_stronghold_is_offered_when_all_five_markers_reach_its_row_and_pays_at_once():
    state = play(position(TWO_GROUPS, mine={"honor": (6, 6, 4, 6, 6)}), "place P1C1 b1 c1")
    assert play(state, "score points honor").board.phase is Phase.DRAW
    built = play(state, "score honor honor", "build a2").board
    assert (built.phase, built.armies[0].points) == (Phase.DRAW, 2)


def test_both_strongholds_may_be_built_in_one_turn_but_in_different_groups():
    state = play(
        position(TWO_GROUPS, mine={"honor": (10,) * 5}),
        "place P1C1 b1 c1",
        "score honor honor",
        "build a1",
    )
    refused(state, "build a2", "no stronghold")
    assert play(state, "build d1").board.armies[0].points == 4


def test_a_declined_stronghold_is_offered_again():
    state = play(
        position(PLAIN, mine={"honor": (6,) * 5}), "place P1 a1", "score points", "decline"
    )
    state = play(state, "place P1 c1", "score points", "place C1 a2", "score points")
    assert state.board.phase is Phase.BUILD


def test_the_banner_row_stops_the_marker_takes_a_secret_banner_and_exhausts_the_troop():
    state = play(
        position(TWO_GROUPS, mine={"honor": (0, 0, 15, 0, 0)}),
        "place P1C1 b1 c1",
        "score honor points",
        "draw 1",
    )
    assert state.board.armies[0].honor[2] == 16
    assert state.view(0).banners[0][0] in range(11, 16)
    assert state.view(1).banners[0] is None
    state = play(state, "place S1 d2", "score points", "place P1 b2", "score points")
    assert state.board.armies[0].points == 3


def test_with_no_banner_left_the_marker_just_stops():
    state = position(TWO_GROUPS, players=3, mine={"honor": (0, 0, 15, 0, 0)})
    first, *others = state.board.armies
    others = [
        replace(army, banners=((Troop.SPEARMEN, depth),)) for depth, army in enumerate(others)
    ]
    for players, banners in ((3, ((Troop.SPEARMEN, 2),)), (2, ())):
        board = replace(
            state.board, armies=(first, *others), rules=replace(state.board.rules, players=players)
        )
        army = play(
            replace(state, board=board), "place P1C1 b1 c1", "score honor points"
        ).board.armies[0]
        assert (army.honor[2], army.banners) == (16, banners)


def test_the_row_is_refilled_from_the_stack_and_a_blind_draw_is_secret():
    state = play(position(PLAIN), "place P1C1 a1 b1", "score points points")
    row, top = state.board.row, state.stack[0]
    assert (play(state, "draw 2").board.row, play(state, "draw 2").hands[0]) == (
        (row[0], top, row[2]),
        (row[1],),
    )
    other = replace(state, stack=state.stack[::-1][6:] + state.stack[-6:])
    assert play(state, "draw stack").hands[0] == (top,) != play(other, "draw stack").hands[0]
    assert play(state, "draw stack").view(1) == play(other, "draw stack").view(1)


@pytest.mark.parametrize("draw", ["draw 1", "draw stack"])
def test_the_end_tile_ends_the_game_at_once_and_banners_are_added(draw):
    state = position(PLAIN, stack=(END, decoded("I1A1")), mine={"banners": ((Troop.INFANTRY, 1),)})
    state = play(state, "place P1C1 a1 b1", "score points points", draw)
    assert state.board.armies[0].points == 2 + state.banners[1][0]
    assert (state.places, state.view(None).banners) == ((1, 2), ((state.banners[1][0],), ()))


def test_a_whole_round_of_passes_ends_the_game_and_passing_still_pays():
    state = position("P0#0 P0 I2.")
    armies = tuple(replace(army, smalls=()) for army in state.board.armies)
    refused(state, "pass", "only if none can be placed")
    state = replace(state, board=replace(state.board, armies=armies))
    assert list(map(str, state.legal_moves())) == ["pass"]
    assert play(state, "pass", "pass").places == (1, 2)


def test_a_tie_goes_to_the_most_banners_and_is_then_shared():
    board = replace(
        position(PLAIN, players=3, mine={"banners": ((Troop.INFANTRY, 0),)}).board, phase=Phase.OVER
    )
    assert board.places == (1, 2, 2)


@pytest.mark.parametrize("honor", ["group", "tile"])
@pytest.mark.parametrize("players", range(2, 6))
def test_the_short_game_keeps_half_the_stack_and_has_shorter_tracks(players, honor):
    short, full = (
        GAMES["gunkimono"].start(players, seed(0), stack=stack, honor=honor).board
        for stack in ("short", "full")
    )
    assert full.safe_draws / 2 <= short.safe_draws < full.safe_draws * 2 / 3
    assert 0 < short.rules.stronghold_rows[0] < short.rules.stronghold_rows[1]
    assert short.rules.stronghold_rows[1] < short.rules.banner_row < full.rules.banner_row
