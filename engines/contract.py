"""The interface that every game implements for the rest of Kamon."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, cast, final

from engines.events import Event, seen_by
from engines.phrases import Phrase
from engines.plans import Plan
from engines.thinking import Level

OptionValue = int | str
Options = Mapping[str, Any]

MoveT = TypeVar("MoveT")
_Known = tuple[int | None, int | None, tuple[int, ...], tuple[Event, ...], Any, Any]


class MalformedMove(ValueError):
    """The text is not in the game's notation."""


class IllegalMove(ValueError):
    """The rules do not allow the move here. The message says why, in English."""

    def __init__(self, reason: Phrase | str = "", *details: object) -> None:
        super().__init__(str(reason), *details)
        self.reason = reason if isinstance(reason, Phrase) else Phrase(reason)


@dataclass(frozen=True)
class View(ABC, Generic[MoveT]):
    """What one seat knows. `seat` is None for a spectator."""

    seat: int | None
    to_move: int | None
    places: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def me(self) -> int:
        assert self.seat is not None, "a spectator has no seat"
        return self.seat

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.to_move

    def still_in(self, seat: int) -> bool:
        """Return False if the seat is out of the game and will never move again."""
        return True

    @property
    def leads(self) -> int:
        """How many tricks have been led since the deal."""
        return 0

    def has_to_decide(self, seat: int) -> bool:
        """Return True if the latest deal or lead left the seat a decision, which is no secret."""
        return self.still_in(seat)

    def scores(self, seat: int) -> list[int]:
        """Return a seat's score in a finished game, at the first deal and after each round."""
        return [0, sum(place > self.places[seat] for place in self.places)]

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """Return the moves that the viewer may make, which is none unless it is their turn."""


ViewT = TypeVar("ViewT", bound=View[Any])
ViewT_co = TypeVar("ViewT_co", bound=View[Any], covariant=True)


class State(Protocol[MoveT, ViewT_co]):
    """An immutable position of a game, including everything that is hidden from the players."""

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, or None once the game is over. Seats count from 0."""

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place once the game is over, and empty before. 1 is best; ties share."""

    @property
    def round(self) -> int:
        """The number of the current round, which rises with each fresh deal."""

    @property
    def mid_turn(self) -> bool:
        """Whether the next decision continues the turn that the last move was part of."""

    def legal_moves(self) -> Sequence[MoveT]:
        """Return the moves allowed in the next decision. One turn may take several decisions."""

    def play(self, move: MoveT) -> Self:
        """Return the position after the move. Raises IllegalMove."""

    def view(self, seat: int | None) -> ViewT_co: ...


class WithBoard(Generic[MoveT]):
    """A base for a state whose `board` holds all that is public, and lists a hand's moves."""

    board: Any
    hands: tuple[Any, ...]
    log: tuple[Event, ...]

    @property
    def to_move(self) -> int | None:
        return cast("int | None", self.board.to_move)

    @property
    def places(self) -> tuple[int, ...]:
        return tuple(self.board.places)

    @property
    def round(self) -> int:
        return int(self.board.round)

    def legal_moves(self) -> Sequence[MoveT]:
        seat = self.board.to_move
        return [] if seat is None else self.board.moves_with(self.hands[seat])

    def known_to(self, seat: int | None) -> _Known:
        """Return the fields that every game's view begins with, up to its board and hand."""
        hand = () if seat is None else self.hands[seat]
        return seat, self.to_move, self.places, seen_by(seat, self.log), self.board, hand


@dataclass(frozen=True)
class Option:
    """A variation of the rules that a table settles before it starts."""

    name: str
    values: tuple[OptionValue, ...]
    default: OptionValue


class QuickGame(NamedTuple):
    """The size of game that one person plays against computers in about five minutes."""

    players: int
    length: OptionValue


class Game(ABC, Generic[MoveT, ViewT]):
    """One game under one version of its rules."""

    id: str
    rules_version: int
    player_counts: range
    length: Option  # Its first value is the short game, and its default is the full game.
    options: tuple[Option, ...]  # The length is one of these options.
    indifference = 0.0  # The hard computer picks at random among chances this close together.

    def start(self, players: int, seed: bytes, **options: Any) -> State[MoveT, ViewT]:
        """Return the first position of a new game. All chance in the game follows from the seed."""
        if players not in self.player_counts:
            counts = ", ".join(map(str, self.player_counts))
            raise ValueError(f"{self.id} is for {counts} players, not {players}")
        if not isinstance(seed, bytes):
            raise TypeError(f"the seed must be bytes, not {type(seed).__name__}")
        return self.set_up(players, seed, self.full_options(options))

    def full_options(self, chosen: Options) -> dict[str, Any]:
        """Check the options and fill in the rest, so that a stored game needs no defaults."""
        full = {option.name: chosen.get(option.name, option.default) for option in self.options}
        if unknown := sorted(chosen.keys() - full.keys()):
            raise ValueError(f"{self.id} has no option {unknown[0]!r}")
        for option in self.options:
            value = full[option.name]
            if type(value) is not type(option.default) or value not in option.values:
                raise ValueError(f"{option.name} must be one of {option.values}, not {value!r}")
        return full

    def length_named(self, name: str) -> OptionValue:
        """Return the "short" or "full" length. Any other name gives a new lobby's length."""
        return self.length.values[0] if name == "short" else self.length.default

    @property
    def quick_game(self) -> QuickGame:
        return QuickGame(self.player_counts[0], self.length.values[0])

    @abstractmethod
    def set_up(self, players: int, seed: bytes, options: Options) -> State[MoveT, ViewT]:
        """Return the first position of a new game, given arguments that `start` has checked."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Return the move that `str(move)` wrote as this text. Raises MalformedMove."""

    @abstractmethod
    def parse_plan(self, text: str) -> Plan[MoveT, ViewT]:
        """Return the plan that `str(plan)` wrote as this. Raises MalformedPlan or MalformedMove."""

    def committed_view(self, state: Any, seat: int, move: MoveT) -> ViewT | None:
        """Return a seat's view after committing to a later move, or None if that shows nothing."""
        return None

    @abstractmethod
    def imagine(self, view: ViewT, rng: Random) -> State[MoveT, ViewT]:
        """Return a whole position that fits the view, with the hidden parts dealt at random."""

    def supposing(self, view: ViewT, notations: Sequence[str]) -> ViewT:
        """Return the view after the first steps of a turn. The steps must reveal nothing hidden."""
        state = self.imagine(view, Random(0))
        for notation in notations:
            state = state.play(self.parse_move(notation))
        return state.view(view.seat) if notations else view

    @final
    def computer_move(
        self, view: ViewT, rng: Random, level: Level = Level.NORMAL, effort: float = 1
    ) -> MoveT:
        """Return a computer's move on the viewer's turn. It depends only on the arguments."""
        if level is Level.RANDOM:
            move: MoveT = rng.choice(view.legal_moves())
            return move
        if level is Level.HARD:
            chances = self.evaluate(view, rng, effort)
            return max(chances, key=lambda move: chances[move] + rng.uniform(0, self.indifference))
        return self.quick_move(view, rng, careless=level is Level.EASY)

    @abstractmethod
    def quick_move(self, view: ViewT, rng: Random, *, careless: bool) -> MoveT:
        """Return the normal computer's move, or the easy computer's if `careless` is set."""

    def evaluate(
        self, view: ViewT, rng: Random, effort: float = 1, *including: MoveT
    ) -> dict[MoveT, float]:
        """Return the viewer's chance after each sensible move and each named move, best first.

        That is the chance of first place in the whole game, among hard computers. Effort measures
        work, not time, and an effort of 1 takes under a second. Raises IllegalMove.
        """
        if not view.my_turn:
            raise IllegalMove("It is not the viewer's turn.")
        for move in including:
            self.imagine(view, Random(0)).play(move)
        chances = self.chances(view, rng, effort, including)
        return {move: chances[move] for move in sorted(chances, key=lambda move: -chances[move])}

    def win_share(self, places: Sequence[int], seat: int) -> float:
        """Return 1 for an outright win, an equal fraction for a shared win, and 0 for a loss."""
        return (places[seat] == 1) / places.count(1)

    def fair_share(self, players: int) -> float:
        """Return the share of a win that each player can expect when all are equally strong."""
        return fmean(self.win_share((2, *[1] * (players - 1)), seat) for seat in range(players))

    @abstractmethod
    def chances(
        self, view: ViewT, rng: Random, effort: float, including: Sequence[MoveT]
    ) -> Mapping[MoveT, float]:
        """Return each move's chance of first place, unsorted, for `evaluate`'s checked input."""


AnyGame = Game[Any, Any]
AnyState = State[Any, Any]
