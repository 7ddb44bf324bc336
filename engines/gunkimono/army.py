"""One player's points, honor, small tiles, strongholds and banners."""

from dataclasses import dataclass

from engines.gunkimono.tiles import TROOPS, Troop


@dataclass(frozen=True)
class Army:
    points: int = 0
    honor: tuple[int, ...] = (0,) * len(TROOPS)
    smalls: tuple[Troop, ...] = TROOPS
    strongholds: tuple[int, ...] = ()
    banners: tuple[tuple[Troop, int], ...] = ()  # Each banner is a troop and a depth in its pile.

    def exhausted(self, troop: Troop) -> bool:
        return any(taken == troop for taken, _ in self.banners)
