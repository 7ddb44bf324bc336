"""An unfinished turn, and the text in which it travels in a control's id.

The text is the moves so far, joined by ";", and then perhaps a step that is not yet a move:
`tile I1A2`, `tile I1A2 c4`, `squares c4 d4` that several tiles fit, `group c4` on the way to
building there, or `group` for the lone squares. A leading `*` marks a placement that was reached in
one step, so that Back is one step too. `honor` shows the honor tracks.
"""

import re
from dataclasses import dataclass, replace

from bot.gamekit.controls import choose, draft, move
from bot.messages.actions import Action, UnknownControl
from engines.contract import MalformedMove
from engines.gunkimono import plan
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Call, Draw, Move, Place, parse
from engines.gunkimono.tiles import HALF_PATTERN, Tile, decoded
from engines.gunkimono.view import View

_SHORTCUT = "*"
_UNFINISHED_STEP = re.compile(
    rf"(?P<step>tile (?P<tile>(?:{HALF_PATTERN}){{1,2}})|group|squares|honor)"
    rf"(?P<squares>(?: {sq.PATTERN}){{0,2}})"
)


@dataclass(frozen=True)
class Turn:
    view: View
    boards: tuple[Board, ...]  # before each move, and after the last
    moves: tuple[Move, ...] = ()
    by_shortcut: bool = False
    step: str = ""  # the first word of the step that is not yet a move
    tile: Tile | None = None
    squares: tuple[sq.Square, ...] = ()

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
        return draft(_SHORTCUT * self.by_shortcut + ";".join(map(str, steps)))

    def confirm(self, *draw: Draw) -> Action:
        """Return the action that plays this turn, or that adds it to the plan if out of turn."""
        if self.view.my_turn:
            return move(*self.moves, *draw)
        wanted = self.board.row[draw[0].slot] if draw and draw[0].slot is not None else None
        return choose(plan.Turn.foreseen(self.boards[0], self.moves, wanted))


def shortcut(place: Place) -> str:
    return f"{_SHORTCUT}{place}"


def read(view: View, text: str) -> Turn:
    turn = Turn(view, (view.as_if_my_turn().board,), by_shortcut=text.startswith(_SHORTCUT))
    steps = text.removeprefix(_SHORTCUT).split(";") if text else []
    unfinished = _UNFINISHED_STEP.fullmatch(steps[-1]) if steps else None
    for step in steps[:-1] if unfinished else steps:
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
        boards = *turn.boards, turn.board.after(made)[0]
        turn = replace(turn, boards=boards, moves=(*turn.moves, made))
    if unfinished is None:
        return turn
    return replace(
        turn,
        step=unfinished["step"].split()[0],
        tile=decoded(unfinished["tile"]) if unfinished["tile"] else None,
        squares=tuple(map(sq.named, unfinished["squares"].split())),
    )
