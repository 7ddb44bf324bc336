"""What lies in front of one player."""

from dataclasses import dataclass

from engines.gunkimono.tiles import TROOPS, Troop


@dataclass(frozen=True)
class Army:
    points: int = 0
    honor: tuple[int, ...] = (0,) * len(TROOPS)
    smalls: tuple[Troop, ...] = TROOPS
    strongholds: tuple[int, ...] = ()
    banners: tuple[tuple[Troop, int], ...] = ()  # each with its depth in that troop's pile

    def exhausted(self, troop: Troop) -> bool:
        return any(taken == troop for taken, _ in self.banners)
