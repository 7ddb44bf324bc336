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


# The later steps of a turn are not Deeds, so a player's last Deed marks the start of their turn.


@dataclass(frozen=True)
class Scored(Event):
    seat: int
    gains: tuple[tuple[Troop, Reward, int], ...]


@dataclass(frozen=True)
class TookBanner(Event):
    seat: int
    troop: Troop
    depth: int  # The Dragon is 0, the Stork is 1 and the Lotus is 2.


@dataclass(frozen=True)
class SawBanner(Secret):
    value: int


@dataclass(frozen=True)
class Built(Event):
    seat: int
    square: int


@dataclass(frozen=True)
class Earned(Event):
    seat: int
    income: int


@dataclass(frozen=True)
class Drew(Event):
    seat: int
    tile: Tile | None  # The tile is None if it was drawn from the stack.


@dataclass(frozen=True)
class SawTile(Secret):
    tile: Tile


@dataclass(frozen=True)
class Ended(Event):
    by_end_tile: bool
    banners: tuple[tuple[int, ...], ...]  # These are the values of each seat's banners.
