"""A plan of Gunkimono in words. It is built on the same screens as a turn."""

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences, small
from bot.messages.language import Language
from cogs.gunkimono import names
from engines.gunkimono import squares as sq
from engines.gunkimono.moves import Reward
from engines.gunkimono.plan import Plan, Site, Turn
from engines.gunkimono.tiles import Troop
from engines.gunkimono.view import View


def describe(scene: Scene[View], current: Plan) -> str:
    view, say = scene.view, scene.say
    first, *others = (_turn(view, turn, say) for turn in current.turns)
    spoilt = (
        small(say("The board has changed, so you will be asked again."))
        if current.obstacle(view)
        else None
    )
    return lines(first, *(say("**Or else:** {turn}", turn=other) for other in others), spoilt)


def _turn(view: View, turn: Turn, say: Language) -> str:
    halves = zip(turn.score.rewards, turn.amounts, strict=True)
    gains = [names.gain(reward, amount, say) for reward, amount in halves]
    return sentences(
        say(
            "Place {placement}, for at least {gains}.",
            placement=names.placement(turn.place, say),
            gains=gains,
        ),
        names.support_cost(turn.place, say),
        names.banner_warning(_exhausted(view, turn), say),
        *(_site(site, say) for site in turn.sites),
        _draw(turn, say),
    )


def _exhausted(view: View, turn: Turn) -> list[Troop]:
    army, top = view.board.armies[view.me], view.board.rules.banner_row
    halves = zip(turn.place.tile, turn.score.rewards, turn.amounts, strict=True)
    return [
        troop
        for (troop, _), reward, amount in halves
        if turn.banners and reward is Reward.HONOR and 0 < top - army.honor[troop] <= amount
    ]


def _site(site: Site, say: Language) -> str:
    if site.square is None:
        return say("Build no stronghold.")
    return say(
        "Build on {square}, to earn at least {pays}.", square=sq.name(site.square), pays=site.pays
    )


def _draw(turn: Turn, say: Language) -> str:
    if len(turn.place.tile) == 1:
        return ""
    if turn.wanted is None:
        return say("Draw from the stack.", context="a tile")
    return say("Draw {tile} if it is still there.", tile=names.bare_name(turn.wanted, say))
