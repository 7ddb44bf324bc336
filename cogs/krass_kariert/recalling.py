"""What a view's events tell of earlier tricks and rounds."""

from collections.abc import Sequence

from engines.events import Event
from engines.krass_kariert.events import Played, RoundLost, TookReserve
from engines.krass_kariert.trick import Trick
from engines.krass_kariert.view import View


def last_trick(events: Sequence[Event]) -> Trick:
    """Return the turns of the latest trick that has been led."""
    start = max(n for n, event in enumerate(events) if isinstance(event, Played) and event.leads)
    return Trick(0, (), tuple(e for e in events[start:] if isinstance(e, Played | TookReserve)))


def has_lives(view: View) -> bool:
    """False in a game of one round."""
    return view.board.round > 1 or any(view.board.lives)


def lives_after(view: View, loss: RoundLost, seat: int) -> int:
    later = (e for e in view.events if isinstance(e, RoundLost) and e.round > loss.round)
    return view.board.lives[seat] + sum(seat in e.losers and seat not in e.beaten for e in later)
