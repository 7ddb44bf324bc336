"""A plan of Gunkimono in words. It is built on the same screens as a turn."""

from bot.messages.blocks import lines, small
from bot.messages.words import listed
from cogs.gunkimono import story
from engines.gunkimono import squares as sq
from engines.gunkimono.moves import Reward
from engines.gunkimono.plan import MOST_TURNS, Plan, Site, Turn
from engines.gunkimono.tiles import Troop
from engines.gunkimono.view import View


def prompt(view: View, current: Plan | None) -> str:
    if current is None or view.my_turn:
        return ""
    if len(current.turns) < MOST_TURNS:
        return "You can add an **alternative**."
    return "One more replaces your last."


def describe(view: View, current: Plan) -> str:
    first, *others = (_turn(view, turn) for turn in current.turns)
    return lines(first, *(f"**Or else:** {other}" for other in others))


def _turn(view: View, turn: Turn) -> str:
    gains = listed(map(story.gain, turn.score.rewards, turn.amounts))
    sentences = [
        f"Place {story.placement(turn.place)}, for at least {gains}.",
        story.support_cost(turn.place),
        story.banner_warning(_exhausted(view, turn)),
        *map(_site, turn.sites),
        _draw(turn),
    ]
    spoilt = turn.objection(view) and small("The board has spoilt this one.")
    return lines(" ".join(filter(None, sentences)), spoilt)


def _exhausted(view: View, turn: Turn) -> list[Troop]:
    army, top = view.board.armies[view.me], view.board.rules.banner_row
    halves = zip(turn.place.tile, turn.score.rewards, turn.amounts, strict=True)
    return [
        troop
        for (troop, _), reward, amount in halves
        if turn.banners and reward is Reward.HONOR and 0 < top - army.honor[troop] <= amount
    ]


def _site(site: Site) -> str:
    if site.square is None:
        return "Build no stronghold."
    return f"Build on {sq.name(site.square)}, to pay at least {site.pays}."


def _draw(turn: Turn) -> str:
    if len(turn.place.tile) == 1:
        return ""
    if turn.wanted is None:
        return "Draw from the stack."
    return f"Draw {story.bare_name(turn.wanted)} if it is still there."
