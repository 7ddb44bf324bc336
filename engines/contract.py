"""What every game promises to the rest of Kamon."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from engines.events import Event
from engines.phrases import Phrase
from engines.plans import Plan
from engines.thinking import Level

OptionValue = int | str
Options = Mapping[str, Any]

MoveT = TypeVar("MoveT")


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
        """False for a seat that will never move again."""
        return True

    @property
    def leads(self) -> int:
        """How many tricks have been led since the deal."""
        return 0

    def has_to_decide(self, seat: int) -> bool:
        """Whether the latest deal or lead has left that seat a decision. It is public."""
        return self.still_in(seat)

    def scores(self, seat: int) -> list[int]:
        """A finished game's score for a seat, at the deal and after each round."""
        return [0, sum(place > self.places[seat] for place in self.places)]

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """The viewer's moves: none unless it is their turn."""


ViewT = TypeVar("ViewT", bound=View[Any])
ViewT_co = TypeVar("ViewT_co", bound=View[Any], covariant=True)


class State(Protocol[MoveT, ViewT_co]):
    """A whole position, secrets included. It never changes."""

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, or None once the game is over. Seats count from 0."""

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place once the game is over, and empty before. 1 is best; ties share."""

    @property
    def round(self) -> int:
        """It rises with each fresh deal."""

    @property
    def mid_turn(self) -> bool:
        """Whether the next decision continues the turn that the last move was part of."""

    def legal_moves(self) -> Sequence[MoveT]:
        """One decision's moves. A turn with several decisions is several moves by one seat."""

    def play(self, move: MoveT) -> Self:
        """The position after the move. Raises IllegalMove."""

    def view(self, seat: int | None) -> ViewT_co: ...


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
    length: Option  # its first value is the short game, and its default the full one
    options: tuple[Option, ...]  # the length included
    indifference = 0.0  # hard picks at random among moves whose chances are this close

    def start(self, players: int, seed: bytes, **options: Any) -> State[MoveT, ViewT]:
        """The first position. All chance in the game follows from the seed."""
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
        """The "short" or "full" length, or for any other name the one that a lobby opens with."""
        return self.length.values[0] if name == "short" else self.length.default

    def quick_game(self) -> QuickGame:
        return QuickGame(self.player_counts[0], self.length.values[0])

    @abstractmethod
    def set_up(self, players: int, seed: bytes, options: Options) -> State[MoveT, ViewT]:
        """`start`, once its arguments are checked."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Read what `str(move)` wrote. Raises MalformedMove."""

    @abstractmethod
    def parse_plan(self, text: str) -> Plan[MoveT, ViewT]:
        """Read what `str(plan)` wrote. Raises MalformedPlan."""

    def committed_view(self, state: Any, seat: int, move: MoveT) -> ViewT | None:
        """What a seat may know once it is bound to make this move next, ahead of its turn.

        None unless the move is still to come, and binding oneself to it reveals something.
        """
        return None

    def preview(self, view: ViewT, steps: Sequence[MoveT]) -> State[MoveT, ViewT] | None:
        """What a turn's next step is chosen on, ahead of that turn and after these first steps.

        None unless turns are planned whole, on the board as it lies. Raises IllegalMove.
        """
        return None

    @abstractmethod
    def imagine(self, view: ViewT, rng: Random) -> State[MoveT, ViewT]:
        """A random whole position that would give this view."""

    def computer_move(
        self, view: ViewT, rng: Random, level: Level = Level.NORMAL, effort: float = 1
    ) -> MoveT:
        """A move for the viewer, whose turn it is. It depends on nothing but the arguments."""
        if level is Level.RANDOM:
            move: MoveT = rng.choice(view.legal_moves())
            return move
        if level is Level.HARD:
            chances = self.evaluate(view, rng, effort)
            return max(chances, key=lambda move: chances[move] + rng.uniform(0, self.indifference))
        return self.quick_move(view, rng, careless=level is Level.EASY)

    @abstractmethod
    def quick_move(self, view: ViewT, rng: Random, *, careless: bool) -> MoveT:
        """The normal computer's move, or the easy one's if `careless`."""

    def evaluate(
        self, view: ViewT, rng: Random, effort: float = 1, *including: MoveT
    ) -> dict[MoveT, float]:
        """Each sensible move and each one named, best first, with the viewer's chance after it.

        That is the chance of first place in the whole game, among players as good as hard. It
        counts work, not time, and an effort of 1 takes under a second. Raises IllegalMove.
        """
        if not view.my_turn:
            raise IllegalMove("It is not the viewer's turn.")
        for move in including:
            self.imagine(view, Random(0)).play(move)
        chances = self.chances(view, rng, effort, including)
        return {move: chances[move] for move in sorted(chances, key=lambda move: -chances[move])}

    def win_share(self, places: Sequence[int], seat: int) -> float:
        """What `evaluate` foretells. A shared win is split."""
        return (places[seat] == 1) / places.count(1)

    def fair_share(self, players: int) -> float:
        """Its mean among equals."""
        return fmean(self.win_share((2, *[1] * (players - 1)), seat) for seat in range(players))

    @abstractmethod
    def chances(
        self, view: ViewT, rng: Random, effort: float, including: Sequence[MoveT]
    ) -> Mapping[MoveT, float]:
        """`evaluate`, once its arguments are checked, and in any order."""


AnyGame = Game[Any, Any]
AnyState = State[Any, Any]
