"""All that a screen or picture is given: one view, who sits where, and the reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self

from bot.drawing.lettering import Face, Size, appearance, drawable, face_for, shortened
from bot.messages.language import ENGLISH, Language
from bot.messages.words import isolated, literal
from engines.contract import ViewT
from engines.seating import with_item

NAME_WIDTH = 178  # every picture has at least this many px for a name


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    computer: bool = False
    numbered: bool = False  # True if the seat's number is needed to tell the name from others
    say: Language = ENGLISH
    left: bool = False
    played: bool = True

    @property
    def text(self) -> str:
        """The player's name, escaped for markdown."""
        return self._numbered(isolated(literal(self.name)))

    @property
    def plain(self) -> str:
        """The player's name for places that render no markdown, such as labels and alt text."""
        return self._numbered(isolated(self.name))

    @property
    def drawn(self) -> str:
        """The player's name in characters that a picture can show."""
        name = drawable(self.name)
        return self._numbered(name) if name else self.say("Seat {number}", number=self.seat + 1)

    @property
    def drawn_briefly(self) -> str:
        """The same, shortened to fit in a sentence."""
        return shortened(self.drawn, face_for(self.drawn, Face.SANS), Size.BODY, NAME_WIDTH)

    @property
    def listing(self) -> str:
        return f"{'🤖 ' if self.computer else ''}**{self.text}**"

    def score_or_status(self, score: str) -> str:
        """Return the score, or say instead that this player left or never played."""
        if not self.played:
            return self.say("did not play")
        return self.say("left", context="a player who left the game") if self.left else score

    def _numbered(self, name: str) -> str:
        """Put any seat number first, so that it survives when a picture shortens the name."""
        return f"{self.seat + 1}·{name}" if self.numbered else name


def told_apart(players: Sequence[Player]) -> tuple[Player, ...]:
    """Give seat numbers to the players whose names look alike or cannot be drawn."""
    players = [replace(player, numbered=drawable(player.name) is None) for player in players]
    for _ in range(2):  # a numbered name may look like another player's real one
        looks = [appearance(player.drawn, NAME_WIDTH) for player in players]
        players = [
            replace(player, numbered=True) if looks.count(look) > 1 else player
            for player, look in zip(players, looks, strict=True)
        ]
    return tuple(players)


class Handover(NamedTuple):
    """The moment at which a newcomer took over a player's seat."""

    events_before: int  # how many of the view's events had happened by then
    leaver: Player


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    view: ViewT
    players: tuple[Player, ...]
    say: Language
    handovers: tuple[Handover, ...] = ()  # oldest first
    brief: bool = False  # the screen is short of room, so a picture should leave out what it can
    crowded: bool = False  # it is short of room, so buttons that only save a tap should go
    previews: bool = False  # the viewer wants to confirm each move

    def as_at(self, event: int) -> Self:
        """Return this scene with the players who were seated when that event happened."""
        players = self.players
        for events_before, leaver in reversed(self.handovers):
            if event < events_before:
                players = with_item(players, leaver.seat, leaver)
        return self if players is self.players else replace(self, players=players)

    def name(self, seat: int) -> str:
        return self.players[seat].text

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def seats_starting_with(self, order: Sequence[int]) -> list[int]:
        return [*order, *(seat for seat in self.seats if seat not in order)]

    @property
    def ranking(self) -> list[int]:
        """The seats of a finished game, best first."""
        return sorted(self.seats, key=self.view.places.__getitem__)
