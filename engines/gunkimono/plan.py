"""A plan for a whole turn, which is played unless it now scores less or a better turn has opened.

In `place I1A2 c4 d4,score honor points,3 2,0,P1C1,e5=4 no` the numbers are what each half must
score and how many banners were foreseen. Then comes the tile to draw if it is still in the row, and
last, if any is offered, each stronghold's square and what it must pay, or `no` to decline. The
plan's outlook follows after a "|". A plan of an earlier release has none, and may have
alternatives, joined by ";".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from engines import plans
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.moves import Build, Call, Draw, Move, Place, Reward, Score, parse
from engines.gunkimono.outlook import Outlook
from engines.gunkimono.tiles import HALF_PATTERN, Tile, code, decoded
from engines.gunkimono.view import View
from engines.phrases import Phrase

_SITE = rf"(?:{sq.PATTERN}=[0-9]{{1,2}}|no)"
_NOTATION = re.compile(
    rf"([^,]+),([^,]+),([0-9]{{1,2}}(?: [0-9]{{1,2}})?),([0-2]),((?:{HALF_PATTERN}){{2}})?"
    rf"(?:,({_SITE}(?: {_SITE})?))?"
)


class Site(NamedTuple):
    """An answer to the offer of a stronghold."""

    square: sq.Square | None = None  # A square of None declines the stronghold.
    pays: int = 0

    @classmethod
    def parse(cls, text: str) -> "Site":
        square, _, pays = text.partition("=")
        return cls(sq.named(square), int(pays)) if pays else cls()

    def __str__(self) -> str:
        return "no" if self.square is None else f"{sq.name(self.square)}={self.pays}"

    @property
    def move(self) -> Build | Call:
        return Call.DECLINE if self.square is None else Build(self.square)


@dataclass(frozen=True)
class Turn:
    place: Place
    score: Score
    amounts: tuple[int, ...]
    banners: int
    wanted: Tile | None  # The player draws from the stack if this is None.
    sites: tuple[Site, ...] = ()

    @classmethod
    def foreseen(cls, board: Board, moves: Sequence[Move], wanted: Tile | None) -> Self:
        """Return a planned turn that expects what these moves would score on this board."""
        place, score, *building = moves
        assert isinstance(place, Place)
        assert isinstance(score, Score)
        halves = zip(board.yields(place), score.rewards, strict=True)
        after = board.after(place)[0].after(score)[0]
        return cls(
            place,
            score,
            tuple(half.amount(reward) for half, reward in halves),
            len(after.armies[board.seat].banners) - len(board.army.banners),
            wanted,
            tuple(
                Site(m.square, after.field.income_at(m.square)) if isinstance(m, Build) else Site()
                for m in building
            ),
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _NOTATION.fullmatch(text)
        place, score = (parse(match[1]), parse(match[2])) if match else (None, None)
        if match and isinstance(place, Place) and isinstance(score, Score):
            amounts = tuple(map(int, match[3].split()))
            if len(place.tile) == len(score.rewards) == len(amounts):
                wanted = decoded(match[5]) if match[5] else None
                sites = tuple(map(Site.parse, (match[6] or "").split()))
                return cls(place, score, amounts, int(match[4]), wanted, sites)
        raise plans.MalformedPlan(text)

    def __str__(self) -> str:
        amounts = " ".join(map(str, self.amounts))
        text = f"{self.place},{self.score},{amounts},{self.banners},{code(self.wanted or ())}"
        return f"{text},{' '.join(map(str, self.sites))}" if self.sites else text

    def objection(self, view: View) -> Phrase | None:
        """Return the reason why this turn could not be played as planned now, or None."""
        board = view.as_if_my_turn().board
        if objection := board.objection(view.hand, self.place):
            return objection
        now = self.foreseen(board, (self.place, self.score), self.wanted)
        for square, amount, least in zip(
            self.place.squares, now.amounts, self.amounts, strict=True
        ):
            if amount < least:
                return Phrase(
                    "{square} would now score {amount}, not {least}.",
                    square=sq.name(square),
                    amount=amount,
                    least=least,
                )
        rules, honor = board.rules, board.army.honor
        halves = zip(board.yields(self.place), self.score.rewards, self.amounts, strict=True)
        if now.banners > self.banners or any(
            half.banner and reward is Reward.HONOR and honor[half.troop] + least < rules.banner_row
            for half, reward, least in halves
        ):
            return Phrase("It would now take a banner, and exhaust that troop.")
        return self._objection_to_building(board.after(self.place)[0].after(self.score)[0])

    def _objection_to_building(self, board: Board) -> Phrase | None:
        for site in self.sites:
            if site.square is not None:
                if board.objection((), site.move):
                    return Phrase(
                        "A stronghold can no longer be built on {square}.",
                        square=sq.name(site.square),
                    )
                if (pays := board.field.income_at(site.square)) < site.pays:
                    return Phrase(
                        "The stronghold would now pay {pays}, not {least}.",
                        pays=pays,
                        least=site.pays,
                    )
            if board.phase is Phase.BUILD:
                board = board.after(site.move)[0]
        if board.phase is Phase.BUILD:
            return Phrase("It would earn a stronghold, whose place you must choose.")
        return None


@dataclass(frozen=True)
class Plan(plans.Plan[Move, View]):
    turns: tuple[Turn, ...]
    outlook: Outlook | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        turns, bar, outlook = text.partition("|")
        if bar and not re.fullmatch(r"[0-9]{1,3}( [0-9]{1,3}){7}", outlook):
            raise plans.MalformedPlan(text)
        return cls(
            tuple(map(Turn.parse, turns.split(";"))), Outlook.parse(outlook) if bar else None
        )

    def __str__(self) -> str:
        return ";".join(map(str, self.turns)) + (f"|{self.outlook}" if self.outlook else "")

    @property
    def offered(self) -> bool:
        return len(self.turns) == 1

    def plus(self, choice: Self) -> Self:
        return choice

    def chosen_on(self, view: View) -> Self:
        board, place = view.as_if_my_turn().board, self.turns[0].place
        legal = board.objection(view.hand, place) is None
        return replace(self, outlook=Outlook.of(board, view.hand, place) if legal else None)

    def remark(self, view: View) -> Phrase | None:
        if view.board.phase is Phase.DRAW and self.turns[0].wanted not in (None, *view.board.row):
            return Phrase("The tile that you wanted had left the row, so you drew from the stack.")
        return None

    def objection(self, view: View) -> Phrase | None:
        if view.my_turn and view.board.phase is not Phase.PLACE:
            return Phrase("Finish your turn first.")
        return None

    def follow(self, view: View) -> tuple[Move, Self | None]:
        board, turn = view.board, self.turns[0]
        move: Place | Score | Build | Call
        match board.phase:
            case Phase.PLACE:
                if obstacle := self.obstacle(view):
                    raise plans.PlanDropped(obstacle)
                turn = next(each for each in self.turns if not each.objection(view))
                move = turn.place
            case Phase.SCORE:
                move = turn.score
            case Phase.BUILD if not turn.sites:
                raise plans.PlanDropped(
                    Phrase("You have earned a stronghold that you had not planned for.")
                )
            case Phase.BUILD:
                move, turn = turn.sites[0].move, replace(turn, sites=turn.sites[1:])
            case _:
                in_row = turn.wanted in board.row
                return Draw(board.row.index(turn.wanted) if in_row else None), None
        goes_on = board.after(move)[0].to_move == view.seat
        return move, type(self)((turn,)) if goes_on else None

    def obstacle(self, view: View) -> Phrase | None:
        """Return the reason to ask the plan's owner again if their turn came now, or None."""
        if all(objections := [turn.objection(view) for turn in self.turns]):
            return objections[0]
        if self.outlook is None:
            return None
        now = Outlook.of(view.as_if_my_turn().board, view.hand, self.turns[0].place)
        return now.opening_since(self.outlook)
