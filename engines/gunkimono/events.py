"""What happens in a game of Gunkimono."""

from dataclasses import dataclass
from typing import NamedTuple

from engines.events import Deed, Event, Secret
from engines.gunkimono.moves import Place, Reward
from engines.gunkimono.tiles import Tile, Troop


@dataclass(frozen=True)
class Dealt(Secret):
    hand: tuple[Tile, ...]


class Shift(NamedTuple):
    """A change in what one stronghold pays."""

    owner: int
    before: int
    after: int


@dataclass(frozen=True)
class Placed(Deed):
    place: Place
    shifts: tuple[Shift, ...] = ()


@dataclass(frozen=True)
class Passed(Deed):
    pass


@dataclass(frozen=True)
class LaterStep(Event):
    """A step after a turn's first. It is no Deed, so a player's last Deed starts their turn."""

    seat: int


@dataclass(frozen=True)
class Scored(LaterStep):
    gains: tuple[tuple[Troop, Reward, int], ...]


@dataclass(frozen=True)
class TookBanner(LaterStep):
    troop: Troop
    depth: int  # The Dragon is 0, the Stork is 1 and the Lotus is 2.


@dataclass(frozen=True)
class SawBanner(Secret):
    value: int


@dataclass(frozen=True)
class Built(LaterStep):
    square: int


@dataclass(frozen=True)
class Earned(LaterStep):
    income: int


@dataclass(frozen=True)
class Drew(LaterStep):
    tile: Tile | None  # The tile is None if it was drawn from the stack.


@dataclass(frozen=True)
class SawTile(Secret):
    tile: Tile


@dataclass(frozen=True)
class Ended(Event):
    by_end_tile: bool
    banners: tuple[tuple[int, ...], ...]  # These are the values of each seat's banners.
