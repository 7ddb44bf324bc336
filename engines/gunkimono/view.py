"""What one seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines import contract
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Move
from engines.gunkimono.tiles import Tile


@dataclass(frozen=True)
class View(contract.View[Move]):
    board: Board
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    banners: tuple[tuple[int, ...] | None, ...]  # each seat's values, where the viewer knows them

    def legal_moves(self) -> Sequence[Move]:
        return self.board.moves_with(self.hand) if self.my_turn else []

    def as_if_my_turn(self) -> "View":
        """The present position with the viewer to place, for trying out a turn ahead of time."""
        if self.my_turn:
            return self
        board = replace(self.board, seat=self.me, phase=Phase.PLACE)
        return replace(self, to_move=self.me, board=board)
