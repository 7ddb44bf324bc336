"""A half-built turn, as it travels in a control's id.

It is the turn's moves so far, joined by ";", and then perhaps a step that is not yet a move:
`tile I1A2`, `tile I1A2 c4`, or `group c4` on the way to building there.
"""

import re
from dataclasses import dataclass, replace

from bot.gamekit.controls import choose, draft, move
from bot.messages.actions import Action, UnknownControl
from engines.contract import MalformedMove
from engines.gunkimono import plan
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Call, Draw, Move, parse
from engines.gunkimono.tiles import HALF_PATTERN, Tile, decoded
from engines.gunkimono.view import View

_POINTING = re.compile(
    rf"(?:tile (?P<tile>(?:{HALF_PATTERN}){{1,2}})|group)(?: (?P<square>{sq.PATTERN}))?"
)


@dataclass(frozen=True)
class Turn:
    view: View
    boards: tuple[Board, ...]  # before each move, and after the last
    moves: tuple[Move, ...] = ()
    tile: Tile | None = None
    square: sq.Square | None = None

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def complete(self) -> bool:
        return bool(self.moves) and self.board.phase in (Phase.PLACE, Phase.OVER)

    def then(self, step: object) -> Action:
        return draft(";".join(map(str, (*self.moves, step))))

    def upto(self, moves: int) -> Action:
        return draft(";".join(map(str, self.moves[:moves])))

    def confirm(self, *draw: Draw) -> Action:
        """Play it, or out of turn add it to the plan."""
        if self.view.my_turn:
            return move(*self.moves, *draw)
        wanted = self.board.row[draw[0].slot] if draw and draw[0].slot is not None else None
        return choose(plan.Turn.foreseen(self.boards[0], self.moves, wanted))


def read(view: View, text: str) -> Turn:
    turn = Turn(view, (view.as_if_my_turn().board,))
    steps = text.split(";") if text else []
    pointing = _POINTING.fullmatch(steps[-1]) if steps else None
    for step in steps[:-1] if pointing else steps:
        try:
            made = parse(step)
        except MalformedMove:
            raise UnknownControl from None
        unplannable = made is Call.PASS and not view.my_turn
        if (
            isinstance(made, Draw)
            or unplannable
            or turn.complete
            or turn.board.objection(view.hand, made)
        ):
            raise UnknownControl
        turn = Turn(view, (*turn.boards, turn.board.after(made)[0]), (*turn.moves, made))
    if pointing is None:
        return turn
    tile, square = pointing["tile"], pointing["square"]
    return replace(
        turn, tile=decoded(tile) if tile else None, square=sq.named(square) if square else None
    )
