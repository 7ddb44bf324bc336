"""The engine's bitboards against a slow reading of the rulebook that shares no code with them."""

from random import Random

import pytest

from engines.catalog import GAMES
from engines.gunkimono.components import from_the_box
from tests.support.games import seed

GAME = GAMES["gunkimono"]
TROOPS = "IAPCS"
BOX = from_the_box()
TRACKS = BOX["tracks"]
SQUARES = [f"{column}{row}" for row in range(1, 9) for column in "abcdefg"]
NEIGHBOURS = {
    one: [
        other
        for other in SQUARES
        if abs(ord(one[0]) - ord(other[0])) + abs(int(one[1]) - int(other[1])) == 1
    ]
    for one in SQUARES
}


def group(top, square):
    found = [square]
    for member in found:
        found += [n for n in NEIGHBOURS[member] if top[n] == top[square] and n not in found]
    return found


class Naive:
    def __init__(self, players, honor):
        self.players, self.by_group = players, honor == "group"
        *self.rows, self.banner_row = TRACKS[honor][str(players)]
        self.top = {s: BOX["board"][int(s[1]) - 1]["abcdefg".index(s[0])] for s in SQUARES}
        self.height, self.icons = dict.fromkeys(SQUARES, 0), dict.fromkeys(SQUARES, 0)
        self.owner, self.placed = {}, []
        self.points = [0] * players
        self.honor = [dict.fromkeys(TROOPS, 0) for _ in range(players)]
        self.smalls = [set(TROOPS) for _ in range(players)]
        self.exhausted = [set() for _ in range(players)]

    def allows(self, covering):
        if any(
            square in self.owner or self.top[square] == troop for square, troop in covering.items()
        ):
            return False
        top = self.top | covering
        return len(self.owner) < 2 or all(
            len(self.owner.keys() & group(top, s)) < 2 for s in covering
        )

    def placements(self, seat, hand):
        for one in SQUARES:
            yield from (f"place {t}1 {one}" for t in self.smalls[seat] if self.allows({one: t}))
            for other in NEIGHBOURS[one]:
                step = abs(self.height[one] - self.height[other])
                endings = {0: [""], 1: [f" on {troop}" for troop in self.smalls[seat]]}.get(
                    step, []
                )
                for tile in hand:
                    if endings and self.allows({one: tile[0], other: tile[2]}):
                        yield from (f"place {tile} {one} {other}{ending}" for ending in endings)

    def sites(self):
        return [square for square in SQUARES if not self.owner.keys() & group(self.top, square)]

    def may_build(self, seat):
        earned = sum(all(n >= row for n in self.honor[seat].values()) for row in self.rows)
        return earned > list(self.owner.values()).count(seat) and bool(self.sites())

    def play(self, seat, notation):
        verb, *words = notation.split()
        if verb == "place":
            tile, self.placed = words[0], [word for word in words if word in SQUARES]
            self.smalls[seat] -= {tile[0]} if len(tile) == 2 else set(words[4:])
            height = max(self.height[square] for square in self.placed) + 1
            for square, troop, icons in zip(self.placed, tile[::2], tile[1::2], strict=True):
                self.top[square], self.icons[square], self.height[square] = (
                    troop,
                    int(icons),
                    height,
                )
        elif verb == "score":
            for square, reward in zip(self.placed, words, strict=True):
                self.score(seat, square, reward)
        elif verb == "build":
            self.owner[words[0]] = seat
        if verb == "decline" or (verb in ("score", "build", "pass") and not self.may_build(seat)):
            self.points[seat] += sum(
                len(group(self.top, s)) - 1 for s, o in self.owner.items() if o == seat
            )

    def score(self, seat, square, reward):
        troop, squares, honor = self.top[square], group(self.top, square), self.honor[seat]
        if troop in self.exhausted[seat]:
            return
        if reward == "points":
            self.points[seat] += 0 if self.owner.keys() & squares else len(squares)
            return
        honor[troop] += sum(self.icons[s] for s in (squares if self.by_group else [square]))
        if honor[troop] >= self.banner_row:
            honor[troop] = self.banner_row
            if sum(troop in taken for taken in self.exhausted) < (2 if self.players == 2 else 3):
                self.exhausted[seat].add(troop)


@pytest.mark.parametrize("honor", TRACKS)
@pytest.mark.parametrize("players", range(2, 6))
def test_placements_and_scores_match(players, honor):
    strongholds = 0
    for number in range(6):
        rng, naive = Random(number), Naive(players, honor)
        state = GAME.start(players, seed(number), honor=honor)
        while (seat := state.to_move) is not None:
            assert [army.points for army in state.board.armies] == naive.points
            offered = sorted(map(str, state.legal_moves()))
            if offered[0].startswith(("place", "pass")):
                hand = {"".join(f"{TROOPS[t]}{n}" for t, n in tile) for tile in state.hands[seat]}
                assert offered == (sorted(naive.placements(seat, hand)) or ["pass"])
            elif offered[0].startswith("build"):
                assert offered == [
                    *sorted(f"build {square}" for square in naive.sites()),
                    "decline",
                ]
            move = rng.choice(state.legal_moves())
            # Random play alone seldom earns a stronghold, so later games favour honor.
            if offered[0].startswith("score") and rng.random() < number / 3:
                move = GAME.parse_move(offered[0])
            naive.play(seat, str(move))
            state = state.play(move)
            assert [list(army.honor) for army in state.board.armies] == [
                list(h.values()) for h in naive.honor
            ]
        banners = state.view(None).banners
        assert list(map(len, banners)) == list(map(len, naive.exhausted))
        assert [
            a.points - sum(b) for a, b in zip(state.board.armies, banners, strict=True)
        ] == naive.points
        strongholds += len(naive.owner)
    assert strongholds
