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
from engines.gunkimono.events import Built, Earned, Placed, SawBanner, Scored, Shift, TookBanner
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
    say = scene.say
    gains = [names.gain(reward, n, say) for reward in Reward if (n := gained(turn, reward))]
    if not gains:
        return scene.about(seat, "{name} scored nothing.", "You scored nothing.")
    return scene.about(seat, "{name} scored {gains}.", "You scored {gains}.", gains=gains)


def summary(scene: Scene[View], placed: Placed, turn: Sequence[Event]) -> str:
    """Tell a turn: what it did to the reader first, then to others, and then what it gained."""
    say, banners = scene.say, sum(isinstance(event, TookBanner) for event in turn)
    built = sum(isinstance(event, Built) for event in turn)
    shifts = sorted(placed.shifts, key=lambda shift: not scene.players[shift.owner].you)
    return sentences(
        *(shifted(scene, placed.seat, shift) for shift in shifts),
        scored(scene, placed.seat, turn),
        say("**That won a banner.**", "**That won {n} banners.**", n=banners) if banners else "",
        say("**That won a stronghold.**", "**That won {n} strongholds.**", n=built)
        if built
        else "",
    )


def shifted(scene: Scene[View], mover: int, shift: Shift) -> str:
    """Tell of a change to another player's stronghold, unless it only helps a third."""
    owner, before, after = shift
    if owner == mover or (after > before and not scene.players[owner].you):
        return ""
    if not scene.players[owner].you:
        return scene.about(
            mover,
            "{name} cut {owner}'s stronghold from {before} to {after}.",
            "You cut {owner}'s stronghold from {before} to {after}.",
            owner=scene.name(owner),
            before=before,
            after=after,
        )
    sentence = (
        Phrase("**{name} cut your stronghold from {before} to {after}.**")
        if after < before
        else Phrase("**{name} raised your stronghold from {before} to {after}.**")
    )
    return scene.say(sentence, name=scene.name(mover), before=before, after=after)


def worst_blow(scene: Scene[View], reader: int | None) -> str:
    """Tell the deepest cut to the reader's strongholds since their last turn, if there was one."""
    deeds = (event for event in reversed(scene.view.events) if isinstance(event, Deed))
    cuts = [
        (shift.before - shift.after, deed.seat, shift)
        for deed in takewhile(lambda deed: deed.seat != reader, deeds)
        if isinstance(deed, Placed)
        for shift in deed.shifts
        if shift.owner == reader and shift.after < shift.before
    ]
    return shifted(scene, *max(cuts)[1:]) if cuts else ""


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
            return TurningPoint(
                winner,
                Phrase("The banners put {name} ahead."),
                Phrase("The banners put you ahead."),
            )
        case winner, index:
            turn = index // len(view.places) + 1
            return TurningPoint(
                winner,
                Phrase("{name} took the lead in turn {turn}.", turn=turn),
                Phrase("You took the lead in turn {turn}.", turn=turn),
            )
    return None
