"""What one seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines import contract
from engines.events import Deed
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.events import Earned, Scored
from engines.gunkimono.moves import Move, Reward
from engines.gunkimono.tiles import Tile


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    banners: tuple[tuple[int, ...] | None, ...]  # Values hidden from the viewer are None.

    def legal_moves(self) -> Sequence[Move]:
        return self.board.moves_with(self.hand) if self.my_turn else []

    def points_by_turn(self) -> list[tuple[int, ...]]:
        """Return everyone's points at the deal, after each turn, and at the end with banners."""
        points, course = [0] * len(self.hand_sizes), []
        for event in self.events:
            match event:
                case Deed():
                    course.append(tuple(points))
                case Scored(seat, gains):
                    points[seat] += sum(n for _, kind, n in gains if kind is Reward.POINTS)
                case Earned(seat, income):
                    points[seat] += income
        return [*course, tuple(points), tuple(army.points for army in self.board.armies)]

    def scores(self, seat: int) -> list[int]:
        """Return the seat's lead over its best rival at the start and after each round of turns."""
        *turns, final = self.points_by_turn()
        rounds = *turns[: -1 : len(final)], final
        return [points[seat] - max(points[:seat] + points[seat + 1 :]) for points in rounds]

    def as_if_my_turn(self) -> "View":
        """Return this view with the viewer to move, for trying out a turn ahead of time."""
        if self.my_turn:
            return self
        board = replace(self.board, seat=self.me, phase=Phase.PLACE)
        return replace(self, to_move=self.me, board=board)
