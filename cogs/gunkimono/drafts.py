"""An unfinished turn, and the text in which it travels in a control's id.

The text is the moves so far, joined by ";", and then perhaps a step that is not yet a move:

- `small` lists the small tiles, and `tile I1A2` marks some placements of a tile.
- `tile I1A2 in` asks for a column, `tile I1A2 in c` for a square, `tile I1A2 c4` for the other
  half's, and `tile I1A2 c4 d4` for a support.
- `group c4` asks where in that group to build, and `group` where on the whole board. Either may go
  on with `in c`.
"""

import re
from dataclasses import dataclass, replace

from bot.gamekit.controls import choose, draft, move
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Button, Tone
from engines.gunkimono import plan
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Score, parse
from engines.gunkimono.tiles import HALF_PATTERN, Tile, decoded
from engines.gunkimono.view import View

_UNFINISHED_STEP = re.compile(
    rf"(?P<step>tile (?P<tile>(?:{HALF_PATTERN}){{1,2}})|group|small)"
    rf"(?P<squares>(?: {sq.PATTERN}){{0,2}})(?P<within> in(?: (?P<column>[{sq.COLUMNS}]))?)?"
)


@dataclass(frozen=True)
class Turn:
    view: View
    boards: tuple[Board, ...]  # before each move, and after the last
    moves: tuple[Move, ...] = ()
    step: str = ""  # the first word of the step that is not yet a move
    tile: Tile | None = None
    squares: tuple[sq.Square, ...] = ()
    column: str | None = None  # empty while it is being chosen

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def complete(self) -> bool:
        return bool(self.moves) and self.board.phase in (Phase.PLACE, Phase.OVER)

    def then(self, step: object) -> Action:
        return self.with_steps(*self.moves, step)

    def upto(self, moves: int) -> Action:
        return self.with_steps(*self.moves[:moves])

    def with_steps(self, *steps: object) -> Action:
        return draft(";".join(map(str, steps)))

    def after(self, step: Place | Score | Build | Call) -> "Turn":
        return Turn(self.view, (*self.boards, self.board.after(step)[0]), (*self.moves, step))

    def confirm(self, *draw: Draw) -> Action:
        """Return the action that plays this turn, or that adds it to the plan if out of turn."""
        if self.view.my_turn:
            return move(*self.moves, *draw)
        wanted = self.board.row[draw[0].slot] if draw and draw[0].slot is not None else None
        return choose(plan.Turn.foreseen(self.boards[0], self.moves, wanted))

    def button(self, label: str, step: Place | Score | Build | Call, scene: Scene[View]) -> Button:
        """Make the button that adds a move. If nothing is left to choose, it ends the turn."""
        after = self.after(step)
        if after.complete and not (scene.previews and self.view.my_turn):
            return Button(f"{label} ✓", after.confirm(), Tone.GOOD)
        return Button(label, self.then(step), Tone.MAIN)


def read(view: View, text: str) -> Turn:
    turn = Turn(view, (view.as_if_my_turn().board,))
    steps = text.split(";") if text else []
    unfinished = _UNFINISHED_STEP.fullmatch(steps[-1]) if steps else None
    for made in map(parse, steps[:-1] if unfinished else steps):
        if isinstance(made, Draw) or (made is Call.PASS and not view.my_turn):
            raise UnknownControl  # a draw ends the turn, and a pass cannot be planned
        if turn.complete or turn.board.objection(view.hand, made):
            raise UnknownControl
        turn = turn.after(made)
    if unfinished is None:
        return turn
    return replace(
        turn,
        step=unfinished["step"].split()[0],
        tile=decoded(unfinished["tile"]) if unfinished["tile"] else None,
        squares=tuple(map(sq.named, unfinished["squares"].split())),
        column=unfinished["column"] or "" if unfinished["within"] else None,
    )
