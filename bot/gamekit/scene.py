"""All that a screen or picture is given: one view, who sits where, and the reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self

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
    place: int | None = None  # in the result
    status: str = ""  # what the result says in place of their score
    you: bool = False  # the reader, on a private screen

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.status

    @property
    def text(self) -> str:
        """The player's name, escaped for markdown."""
        return self._numbered(isolated(literal(self.name)))

    @property
    def label(self) -> str:
        """The same for a list, in which the reader is "You"."""
        return self.say("You") if self.you else self.text

    @property
    def plain(self) -> str:
        """The label for places that render no markdown, such as buttons and alt text."""
        return self.say("You") if self.you else self._numbered(isolated(self.name))

    @property
    def drawn(self) -> str:
        """The label in characters that a picture can show."""
        if self.you:
            return self.say("You")
        name = drawable(self.name)
        return self._numbered(name) if name else self.say("Seat {number}", number=self.seat + 1)

    @property
    def drawn_briefly(self) -> str:
        """The same, shortened to fit in a sentence."""
        return shortened(self.drawn, face_for(self.drawn, Face.SANS), Size.BODY, NAME_WIDTH)

    @property
    def listing(self) -> str:
        return f"{'🤖 ' if self.computer else ''}**{self.label}**"

    def _numbered(self, name: str) -> str:
        """Put any seat number first, so that it survives when a picture shortens the name."""
        return f"{self.seat + 1}·{name}" if self.numbered else name


def told_apart(players: Sequence[Player]) -> tuple[Player, ...]:
    """Give seat numbers to the players whose names look alike, or like "You", or are not drawn."""
    players = [replace(player, numbered=drawable(player.name) is None) for player in players]
    you = [appearance(player.say("You"), NAME_WIDTH) for player in players[:1]]
    for _ in range(2):  # a numbered name may look like another player's real one
        looks = [appearance(player.drawn, NAME_WIDTH) for player in players]
        players = [
            replace(player, numbered=True) if (looks + you).count(look) > 1 else player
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
    previews: bool = False  # the viewer wants to confirm each move
    hinted: Any = None  # the move that a hint names, for a picture to show

    def as_at(self, event: int) -> Self:
        """Return this scene with the players who were seated when that event happened."""
        players = self.players
        for events_before, leaver in reversed(self.handovers):
            if event < events_before:
                players = with_item(players, leaver.seat, leaver)
        return self if players is self.players else replace(self, players=players)

    def read_by(self, seat: int | None) -> Self:
        """Return this scene as it is told to the player in that seat, if any."""
        return replace(self, players=tuple(replace(p, you=p.seat == seat) for p in self.players))

    def name(self, seat: int) -> str:
        return self.players[seat].text

    def about(self, seat: int, another: str, you: str, /, **fields: Any) -> str:
        """Say the first sentence with this player's {name}, or the second if they are reading."""
        return self.say(
            you if self.players[seat].you else another, **{"name": self.name(seat), **fields}
        )

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def seats_starting_with(self, order: Sequence[int]) -> list[int]:
        return [*order, *(seat for seat in self.seats if seat not in order)]
