"""Replies to the opponent's next move."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from bot.gamekit.controls import choose, draft
from bot.messages.actions import Action
from engines.elements import computer
from engines.elements.moves import Call
from engines.elements.plan import Otherwise, Plan
from engines.elements.view import View

_PARTICULAR_REPLIES = 3  # as many as a person would bother with


def taps(look: Callable[[], View], rng: Random) -> Iterator[Action]:
    """Its most frequent reply for any move, and a few exceptions, knocks first."""
    outcomes = look().outcomes()
    replies = {m: computer.choose(v, rng, careless=False) for m, v in outcomes.items()}
    if not replies:
        return
    ((usual, _),) = Counter(replies.values()).most_common(1)
    exceptions = sorted(
        (move for move, reply in replies.items() if reply != usual),
        key=lambda move: Call.KNOCK not in (replies[move], usual) or replies[move] is Call.GIVE_UP,
    )
    if usual is Call.GIVE_UP:
        yield draft(usual)
    yield choose(Plan(otherwise=Otherwise(usual)))
    for move in exceptions[:_PARTICULAR_REPLIES]:
        yield draft(f"if {move}")
        if replies[move] is Call.GIVE_UP:
            yield draft(f"if {move};give up")
        yield choose(Plan(replies=((outcomes[move].board.limit, replies[move]),)))
