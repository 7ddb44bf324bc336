"""What a game's cog provides, so that shared code can show the game without knowing it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar, final

from bot.drawing.canvas import Canvas, Cloth
from bot.gamekit import controls, moments
from bot.gamekit.briefing import Briefing
from bot.gamekit.controls import Hand
from bot.gamekit.durations import Durations, read_durations
from bot.gamekit.lesson import Lesson
from bot.gamekit.picture_parts import OpenHand, Pieces, lid
from bot.gamekit.rules import RulesPage, read_rules
from bot.gamekit.scene import Scene
from bot.messages.actions import Action, UnknownControl
from bot.messages.blocks import Picture
from bot.messages.language import ENGLISH, Language
from engines.catalog import GAMES
from engines.contract import MalformedMove, OptionValue, ViewT
from engines.events import Event
from engines.phrases import Phrase

PlanT = TypeVar("PlanT")
DraftT = TypeVar("DraftT")  # a turn that its player has begun to choose, but not yet confirmed


class Aside(str):
    """A detail of the log's previous line, shown small beneath it."""


class Sequel(str):
    """A sentence that continues the previous line. A story tells such a line whole."""


class Presenter(ABC, Generic[ViewT, PlanT, DraftT]):
    """One game's words, pictures and controls, in one language.

    Every method is a pure function of its arguments, and runs off the event loop. A small game
    needs only the abstract ones.
    """

    game_id: str
    title: str
    designer: str
    pitch: Phrase
    objective: Phrase  # what a newcomer's hand says that they are playing for
    cloth: Cloth
    length: Phrase  # how long a game takes when everyone is at the table
    lesson: Lesson
    option_labels: Mapping[str, Mapping[OptionValue, Phrase]]  # by option, then by value
    goal = Phrase("Finish ahead of the computers.")  # in terms of the view's `scores`
    caveat: Phrase | None = None  # the lobby's word on how it differs from the game in the box
    cover_pieces: Pieces | None = None  # a static method
    long_story = False  # so much happens between two turns that it is told in small type
    endings: tuple[type[Event], ...] = ()  # these end a round, and each is shown as a `moment`
    log_only: tuple[type[Event], ...] = ()  # only the log tells these, as the picture shows them
    rules: Sequence[RulesPage]
    durations: Durations

    def __init_subclass__(cls) -> None:
        """Read `rules` and `durations` from the files that lie beside the subclass's module."""
        super().__init_subclass__()
        package = cls.__module__.rpartition(".")[0]
        cls.rules, cls.durations = read_rules(package), read_durations(package)

    def __init__(self, say: Language = ENGLISH) -> None:
        self.say = say

    def speaking(self, say: Language) -> Self:
        """Return this game's presenter for another language."""
        return type(self)(say)

    @property
    def player_counts(self) -> range:
        return GAMES[self.game_id].player_counts

    # The table

    @abstractmethod
    def picture(self, scene: Scene[ViewT]) -> Picture:
        """Draw the running game's table as a spectator sees it."""

    @abstractmethod
    def stage(self, view: ViewT) -> str:
        """Say how far the game has got, such as "Round 3 of 7"."""

    @abstractmethod
    def task(self, view: ViewT) -> Phrase:
        """Say what the player to move must do, such as "**{name}** to fight or pass"."""

    @abstractmethod
    def tell(self, event: Event, scene: Scene[ViewT]) -> str | None:
        """Return the event's line in the log, or None if it needs none."""

    @abstractmethod
    def score(self, view: ViewT, seat: int) -> str:
        """Return a player's result, as the final standings give it."""

    def cover(self) -> Picture:
        """Draw the lid of the game's box, for its lobby and for /help."""
        return lid(self.cloth, self.title, self.cover_pieces, self.say)

    def position(self, scene: Scene[ViewT]) -> str:
        """Describe what lies in the middle of the table, for those who use no pictures."""
        return ""

    def layout(self, scene: Scene[ViewT]) -> str:
        """Describe what is too long to read at every step, such as each square of a board."""
        return ""

    def seat_summaries(self, scene: Scene[ViewT]) -> Mapping[int, str]:
        """Describe what lies in front of each seat, in the order in which to list the seats."""
        return {seat: self.score(scene.view, seat) for seat in scene.seats}

    def briefing(self, scene: Scene[ViewT], reader: int | None) -> Briefing:
        """Say from a spectator's view how the game stands, for a ping to one seat or to several."""
        return Briefing(self.title)

    def tally(self, view: ViewT) -> Sequence[int] | None:
        """Return every seat's score for the replay's chart, or None if the game has no chart."""
        return None

    def sum_up(self, scene: Scene[ViewT], index: int) -> str | None:
        """Return an event's line in a screen's story. It may speak for `log_only` ones after it."""
        return self.tell(scene.view.events[index], scene)

    # The ends of rounds, and of the game

    def moment(self, scene: Scene[ViewT], ending: Any, /) -> Canvas:
        """Draw one of the `endings` among the view's events. `sum_up` gives its words.

        The first line of those must sum the round up, for someone who has slept through it.
        """
        return moments.stage(self.cloth, 0, self.title, "", "")

    def turning_point(self, view: ViewT) -> moments.TurningPoint | None:
        """Say where a finished game was decided."""
        return None

    # A player's hand

    @abstractmethod
    def hand(self, scene: Scene[ViewT], draft: DraftT | None, plan: PlanT | None, /) -> Hand:
        """Build a player's picture, prompt and moves. Out of turn the moves make a plan."""

    @abstractmethod
    def open_hand(self, view: ViewT) -> OpenHand:
        """Show all that the viewer holds in secret, for a replay and for the text display."""

    @abstractmethod
    def describe_plan(self, scene: Scene[ViewT], plan: PlanT, /) -> str:
        """Say all that the plan will do, and all that it will cost."""

    @abstractmethod
    def move_name(self, view: ViewT, move: Any) -> str:
        """Return a label that tells this move from every other move of the viewer's."""

    @abstractmethod
    def reason(self, view: ViewT, better: Any, worse: Any) -> str:
        """Give one fact that the viewer could know, and that speaks for the better move."""

    # Only for a game in which a turn takes several taps

    def read_draft(self, view: ViewT, text: str) -> DraftT | None:
        """Parse the text of a `draft` action, which comes from a click and so may be anything.

        Raises Refusal or MalformedMove if it is not a draft. Returns None if it is no longer
        needed, because the player's turn has arrived.
        """
        raise UnknownControl

    @final
    def draft_in(self, view: ViewT, text: str) -> DraftT | None:
        """Return the draft that a screen shows, or None for the plain hand. Raises Refusal."""
        try:
            return self.read_draft(view, text) if text else None
        except MalformedMove:
            raise UnknownControl from None

    def decided(self, view: ViewT, draft: DraftT) -> bool:
        """Return True if nothing is left to choose in the draft, so that it takes no hint."""
        return True

    def steps(self, view: ViewT, draft: DraftT) -> Sequence[Any]:
        """Return the moves that the draft holds so far, if a turn is confirmed as a whole."""
        return ()

    def control_for(self, scene: Scene[ViewT], draft: DraftT | None, move: Any) -> Action:
        """Return the action that plays this move, previews it, or adds it to the draft."""
        return controls.move(move)


AnyPresenter = Presenter[Any, Any, Any]
