"""Whole turns of Gunkimono, as the events tell them: what each scored, and how the game turned."""

from collections.abc import Sequence
from itertools import takewhile

from bot.gamekit import moments
from bot.gamekit.moments import TurningPoint
from bot.gamekit.scene import Scene
from bot.messages.blocks import sentences
from bot.messages.language import Language
from cogs.gunkimono import names
from engines.events import Deed, Event
from engines.gunkimono.events import Built, Earned, SawBanner, Scored, TookBanner
from engines.gunkimono.moves import Reward
from engines.gunkimono.view import View
from engines.phrases import Phrase


def following(events: Sequence[Event], index: int) -> list[Event]:
    """Return the rest of the turn that begins with the event at this index."""
    return list(takewhile(lambda event: not isinstance(event, Deed), events[index + 1 :]))


def gained(turn: Sequence[Event], reward: Reward) -> int:
    """Add up a turn's honor, or its points with those of its strongholds."""
    gains = (n for e in turn if isinstance(e, Scored) for _, kind, n in e.gains if kind is reward)
    income = (e.income for e in turn if isinstance(e, Earned) and reward is Reward.POINTS)
    return sum(gains) + sum(income)


def scored(scene: Scene[View], seat: int, turn: Sequence[Event]) -> str:
    say, name = scene.say, scene.name(seat)
    gains = [names.gain(reward, n, say) for reward in Reward if (n := gained(turn, reward))]
    if not gains:
        return say("{name} scored nothing.", name=name)
    return say("{name} scored {gains}.", name=name, gains=gains)


def summary(scene: Scene[View], seat: int, turn: Sequence[Event]) -> str:
    say, banners = scene.say, sum(isinstance(event, TookBanner) for event in turn)
    built = any(isinstance(event, Built) for event in turn)
    if banners and built:
        feat = say(
            "**That won a banner and a stronghold.**",
            "**That won {n} banners and a stronghold.**",
            n=banners,
        )
    elif banners:
        feat = say("**That won a banner.**", "**That won {n} banners.**", n=banners)
    else:
        feat = say("**That won a stronghold.**") if built else ""
    return sentences(scored(scene, seat, turn), feat)


def new_banners(view: View, say: Language) -> str:
    """Give the value of any banner that the viewer's latest turn has taken."""
    own = [n for n, e in enumerate(view.events) if isinstance(e, Deed) and e.seat == view.seat]
    turn = following(view.events, own[-1]) if own else []
    if not (values := [event.value for event in turn if isinstance(event, SawBanner)]):
        return ""
    return say(
        "🚩 Your new banner is worth **{values}**.",
        "🚩 Your new banners are worth **{values}**.",
        values=values,
        n=len(values),
    )


def turning_point(view: View) -> TurningPoint | None:
    _, *course = view.points_by_turn()
    match moments.lead_taken(course, view.places):
        case winner, index if index == len(course) - 1:
            return TurningPoint(winner, Phrase("The banners put {name} ahead."))
        case winner, index:
            turn = index // len(view.places) + 1
            return TurningPoint(winner, Phrase("{name} took the lead in turn {turn}.", turn=turn))
    return None
