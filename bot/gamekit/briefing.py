"""How a game stands, in the few words that a phone's notification has room for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.gamekit.scene import Scene
from engines.phrases import Phrase


class Briefing(NamedTuple):
    game: str  # with how far it has got, such as "Kobayakawa, round 5 of 7"
    standing: str = ""  # such as "You have 3 kamons, Dario 9."
    news: str = ""  # what has just happened, if the log's latest line would not do


def scores(scene: Scene[Any], figures: Sequence[int], reader: int | None, own: Phrase) -> str:
    """Name the leader, or set the reader against their best rival.

    `own` has the reader's figure as {n}, and the rival's {name} and {score}.
    """
    best = max((seat for seat in scene.seats if seat != reader), key=figures.__getitem__)
    name, score = scene.name(best), figures[best]
    if reader is not None:
        return scene.say(own, n=figures[reader], name=name, score=score) if any(figures) else ""
    if figures.count(score) > 1:
        return ""
    return scene.say("{name} leads with {score}.", name=name, score=score)
