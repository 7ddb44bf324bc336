"""What a game's cog provides, so that shared code can show the game without knowing it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit import controls
from bot.gamekit.durations import Durations
from bot.gamekit.lesson import Lesson
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.rules import RulesPage
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Block, Picture
from bot.messages.forms import Form
from bot.messages.language import ENGLISH, Language
from engines.catalog import GAMES
from engines.contract import OptionValue, ViewT
from engines.events import Event
from engines.phrases import Phrase

PlanT = TypeVar("PlanT")
DraftT = TypeVar("DraftT")  # a half-made turn


class Aside(str):
    """A detail of the log's previous line, shown small beneath it."""


class Presenter(ABC, Generic[ViewT, PlanT, DraftT]):
    """Every method is a pure function of its arguments, and runs off the event loop.

    An instance speaks one language, which it gives to the scenes that are made for it.
    """

    game_id: str
    title: str
    designer: str
    pitch: Phrase
    accent: Ink
    cloth: Cloth
    length: Phrase  # when everyone is at the table
    rules: Sequence[RulesPage]
    lesson: Lesson
    durations: Durations
    # For each of the game's options, how the lobby names each value.
    option_labels: Mapping[str, Mapping[OptionValue, Phrase]] = {}
    tallest = 660  # px that a screen may take on a phone
    # The latest event of these kinds stays on screen after newer ones have followed it.
    lasting: tuple[type[Event], ...] = ()
    log_only: tuple[type[Event], ...] = ()  # since the picture shows what these have brought

    def __init__(self, say: Language = ENGLISH) -> None:
        self.say = say

    def speaking(self, say: Language) -> Self:
        return type(self)(say)

    @property
    def player_counts(self) -> range:
        return GAMES[self.game_id].player_counts

    @abstractmethod
    def cover(self) -> Picture:
        """The box lid."""

    @abstractmethod
    def open_hand(self, view: ViewT) -> OpenHand:
        """The viewer's secrets, for a replay and for the text display."""

    def tally(self, view: ViewT) -> Sequence[int] | None:
        """Every seat's score, if it is worth a chart."""
        return None

    @abstractmethod
    def stage(self, view: ViewT) -> str:
        """How far the game has got, such as "Round 3 of 7"."""

    @abstractmethod
    def picture(self, scene: Scene[ViewT]) -> Picture:
        """What a spectator sees, running or finished."""

    def details(self, scene: Scene[ViewT]) -> Picture | None:
        """What that picture has no room for."""
        return None

    @abstractmethod
    def position(self, scene: Scene[ViewT]) -> str:
        """What lies in the middle of the table, in words."""

    @abstractmethod
    def seat_summary(self, view: ViewT, seat: int) -> str:
        """What lies in front of a player, in words."""

    @abstractmethod
    def score(self, view: ViewT, seat: int) -> str:
        """A player's result in the final standings."""

    @abstractmethod
    def task(self, view: ViewT) -> Phrase:
        """What the player to move must do, such as "**{name}** to fight or pass"."""

    @abstractmethod
    def instruction(self, view: ViewT) -> Phrase:
        """The same as a sentence to that player, for a ping. The view is a spectator's."""

    def announcement(self, view: ViewT, game: str) -> str:
        """The sentence that opens a round's ping. `game` is its title with its players."""
        return self.say("A new round of {game} has been dealt.", game=game)

    @abstractmethod
    def tell(self, event: Event, scene: Scene[ViewT]) -> str | None:
        """The event as a line of the log, or None if it needs none."""

    @abstractmethod
    def hand(
        self, scene: Scene[ViewT], draft: DraftT | None, plan: PlanT | None
    ) -> Sequence[Block]:
        """A player's pictures, cards and controls. Out of turn the same controls make a plan."""

    def read_draft(self, view: ViewT, text: str) -> DraftT | None:
        """The text comes from a click, so it may be anything. Raise Refusal if it is no draft.

        None is for one that the turn's arrival has made needless.
        """
        raise UnknownControl

    def confirmation(self, view: ViewT, draft: DraftT) -> Action | None:
        """What the draft's Confirm does, if its screen has nothing else to choose."""
        return None

    def draft_of_sketch(self, text: str) -> str:
        """The draft for a half-made plan on a button of release 0.1.0."""
        return ""

    @abstractmethod
    def describe_plan(self, scene: Scene[ViewT], plan: PlanT) -> str:
        """All that it will do, and all that it will cost."""

    def steps(self, view: ViewT, draft: DraftT) -> Sequence[Any]:
        """The moves that the draft has settled, in a game whose turns are confirmed whole."""
        return ()

    def control_for(self, view: ViewT, draft: DraftT | None, move: Any) -> Action:
        """What makes this move next."""
        return controls.move(move)

    @abstractmethod
    def move_name(self, view: ViewT, move: Any) -> str:
        """A label that tells it from every other move of the viewer's."""

    @abstractmethod
    def reason(self, view: ViewT, better: Any, worse: Any) -> str:
        """One fact that the viewer could know, and that speaks for the better move."""

    def seat_order(self, scene: Scene[ViewT]) -> Sequence[int]:
        """The order in which to list the players."""
        return scene.seats

    def form(self, view: ViewT, detail: str) -> Form:
        """The form that a `form` action opens."""
        raise UnknownControl

    def read_form(self, view: ViewT, answers: Mapping[str, str]) -> str:
        """The draft that a filled-in form asks for. Raise Refusal to say what is wrong with it."""
        raise UnknownControl


AnyPresenter = Presenter[Any, Any, Any]
