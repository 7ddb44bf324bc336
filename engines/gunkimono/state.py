"""A whole position: the open Board, with the hands, the stack and the banners' values."""

from dataclasses import dataclass, field, replace
from itertools import islice

from engines.chance import by_lot, shuffled
from engines.contract import IllegalMove, WithBoard
from engines.events import Event
from engines.gunkimono import events
from engines.gunkimono.army import Army
from engines.gunkimono.board import Board, Phase
from engines.gunkimono.components import BANNERS, HAND_SIZE, ROW_SIZE, WITH_END_TILE, Rules
from engines.gunkimono.field import Field
from engines.gunkimono.moves import Draw, Move, Place
from engines.gunkimono.tiles import END, Tile
from engines.gunkimono.view import View
from engines.seating import with_item, without

Hands = tuple[tuple[Tile, ...], ...]


@dataclass(frozen=True)
class State(WithBoard[Move]):
    board: Board
    hands: Hands
    stack: tuple[Tile, ...] = field(repr=False)
    removed: tuple[Tile, ...] = field(repr=False)
    banners: tuple[tuple[int, ...], ...]  # The values are indexed by depth, then by troop.
    log: tuple[Event, ...]

    round = 1

    @property
    def mid_turn(self) -> bool:
        return self.board.phase not in (Phase.PLACE, Phase.OVER)

    def view(self, seat: int | None) -> View:
        banners = tuple(
            self._values(army) if owner == seat or self.to_move is None else None
            for owner, army in enumerate(self.board.armies)
        )
        return View(*self.known_to(seat), hand_sizes=tuple(map(len, self.hands)), banners=banners)

    def play(self, move: Move) -> "State":
        seat, hands = self.board.seat, self.hands
        if objection := self.board.objection(hands[seat], move):
            raise IllegalMove(objection)
        if isinstance(move, Draw):
            return self._draw(seat, move.slot)
        if isinstance(move, Place) and len(move.tile) == 2:
            hands = with_item(hands, seat, without(hands[seat], move.tile))
        board, happened = self.board.after(move)
        seen = (
            events.SawBanner(seat, self.banners[event.depth][event.troop])
            for event in happened
            if isinstance(event, events.TookBanner)
        )
        state = State(
            board, hands, self.stack, self.removed, self.banners, (*self.log, *happened, *seen)
        )
        return state._end(by_end_tile=False) if board.phase is Phase.OVER else state

    def _draw(self, seat: int, slot: int | None) -> "State":
        top, row = self.stack[0], self.board.row
        taken = top if slot is None else row[slot]
        if slot is not None:
            row = (*row[:slot], *([] if top == END else [top]), *row[slot + 1 :])
        log = (*self.log, events.Drew(seat, None if slot is None else taken))
        hands = self.hands
        if taken != END:
            hands = with_item(hands, seat, (*hands[seat], taken))
            log += (events.SawTile(seat, taken),) if slot is None else ()
        board = replace(self.board, row=row, stack_size=len(self.stack) - 1).next_turn()
        state = State(board, hands, self.stack[1:], self.removed, self.banners, log)
        return state._end(by_end_tile=True) if top == END else state

    def _end(self, *, by_end_tile: bool) -> "State":
        values = tuple(map(self._values, self.board.armies))
        armies = tuple(
            replace(army, points=army.points + sum(own))
            for army, own in zip(self.board.armies, values, strict=True)
        )
        board = replace(self.board, armies=armies, phase=Phase.OVER)
        return replace(self, board=board, log=(*self.log, events.Ended(by_end_tile, values)))

    def _values(self, army: Army) -> tuple[int, ...]:
        return tuple(self.banners[depth][troop] for troop, depth in army.banners)


def set_up(rules: Rules, seed: bytes) -> State:
    tiles = iter(shuffled(rules.tiles, seed, "tiles"))
    removed = tuple(islice(tiles, rules.removed))
    hands = tuple(tuple(islice(tiles, HAND_SIZE)) for _ in range(rules.players))
    row = tuple(islice(tiles, ROW_SIZE))
    last_stack = shuffled([*islice(tiles, WITH_END_TILE), END], seed, "last stack")
    stack = (*tiles, *last_stack)
    kinds = BANNERS[: rules.banners_per_troop]
    banners = tuple(
        shuffled(values, seed, f"banners {depth}") for depth, values in enumerate(kinds)
    )
    starter = by_lot(rules.players, seed, "start player")
    board = Board(
        rules, Field.printed(rules.printed), (Army(),) * rules.players, row, len(stack), starter
    )
    dealt = tuple(map(events.Dealt, range(rules.players), hands))
    return State(board, hands, stack, removed, banners, dealt)
