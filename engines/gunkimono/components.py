"""The board, tile mix and tracks: read from `components.toml`, or from a stored game's copy."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any

from engines.gunkimono.tiles import HALF_PATTERN, LETTERS, Tile, decoded

HAND_SIZE = 3
ROW_SIZE = 3
WITH_END_TILE = 5
REMOVED = {2: 20, 3: 10, 4: 0, 5: 0}
SHORT_SHARE = 0.6  # The short game keeps this share of the stack and of each track.
BANNERS = (range(11, 16), range(6, 11), range(1, 6))  # A pile runs Dragon, Stork, Lotus.


@dataclass(frozen=True)
class Rules:
    """The components and settings that stay fixed throughout one game."""

    players: int
    printed: tuple[str, ...]
    tiles: tuple[Tile, ...]
    removed: int  # This many tiles stay out of the game, unseen.
    stronghold_rows: tuple[int, ...]
    banner_row: int
    honor_by_group: bool

    @property
    def banners_per_troop(self) -> int:
        return 2 if self.players == 2 else 3

    def shortened(self) -> "Rules":
        stack = len(self.tiles) - self.removed - HAND_SIZE * self.players - ROW_SIZE
        rows = (round(row * SHORT_SHARE) for row in (*self.stronghold_rows, self.banner_row))
        _, *strongholds, banner = accumulate(rows, lambda low, row: max(low + 1, row), initial=0)
        return replace(
            self,
            removed=self.removed + stack - round(stack * SHORT_SHARE),
            stronghold_rows=tuple(strongholds),
            banner_row=banner,
        )


@cache
def from_the_box() -> Mapping[str, Any]:
    return tomllib.loads((files(__package__) / "components.toml").read_text("utf-8"))


def rules(box: Mapping[str, Any], players: int, honor: str) -> Rules:
    *strongholds, banner = box["tracks"][honor][str(players)]
    tiles = tuple(tuple(sorted(decoded(text))) for text in box["tiles"])
    return Rules(
        players,
        tuple(box["board"]),
        tiles,
        REMOVED[players],
        tuple(strongholds),
        banner,
        honor == "group",
    )


def check(box: Any) -> None:
    """Raise ValueError, naming the part, unless a game can be played with these components."""
    for part, sound, need in (
        ("board", _sound_board, f"2 to 9 equal rows of 2 to 9 of the letters {LETTERS}"),
        ("tiles", _sound_tiles, "40 to 120 tiles such as I1A2, with two different troops"),
        ("tracks", _sound_tracks, "three rising numbers up to 40 for each option and player count"),
    ):
        try:
            ok = sound(box[part])
        except (KeyError, TypeError):
            ok = False
        if not ok:
            raise ValueError(f"Gunkimono's components: {part!r} must have {need}")


def _sound_board(rows: Any) -> bool:
    lettered = all(re.fullmatch(f"[{LETTERS}]{{2,9}}", row) for row in rows)
    return lettered and 2 <= len(rows) <= 9 and len(set(map(len, rows))) == 1


def _sound_tiles(tiles: Any) -> bool:
    large = re.compile(HALF_PATTERN * 2)
    return 40 <= len(tiles) <= 120 and all(large.fullmatch(t) and t[0] != t[2] for t in tiles)


def _sound_tracks(tracks: Any) -> bool:
    rows = [tracks[honor][str(players)] for honor in ("group", "tile") for players in REMOVED]
    whole = all(len(row) == 3 and all(type(n) is int for n in row) for row in rows)
    return whole and all(0 < first < second < banner <= 40 for first, second, banner in rows)
