"""Gunkimono's events, in words."""

from bot.gamekit.briefing import Briefing, scores
from bot.gamekit.presenter import Aside
from bot.gamekit.scene import Scene
from bot.messages.blocks import lines
from cogs.gunkimono import names, turns
from engines.events import Deed, Event, last_index, last_of
from engines.gunkimono import events
from engines.gunkimono import squares as sq
from engines.gunkimono.view import View
from engines.phrases import Phrase

_END_TILE = Phrase("**The end tile came up**, and the banners were revealed.")
_ALL_PASSED = Phrase("**Nobody could place**, and the banners were revealed.")


def briefing(scene: Scene[View], reader: int | None) -> Briefing:
    board, say, news = scene.view.board, scene.say, ""
    match last_of(scene.view.events, (Deed, events.TookBanner, events.Built)):
        case events.TookBanner(seat) | events.Built(seat) as feat if seat != reader:
            news = tell(feat, scene) or ""
        case events.Placed(seat) if seat != reader:
            turn = scene.view.events[last_index(scene.view.events, Deed) :]
            news = turns.scored(scene, seat, turn)
    game = (
        say("Gunkimono, {draws}+ draws left", draws=board.safe_draws + 1)
        if board.safe_draws
        else say("Gunkimono, nearly over")
    )
    own = Phrase("You have {n} point, {name} {score}.", "You have {n} points, {name} {score}.")
    standing = scores(scene, [army.points for army in board.armies], reader, own)
    if blow := turns.worst_blow(scene, reader):  # which comes first, as a phone cuts the rest off
        return Briefing(game, blow, standing)
    return Briefing(game, standing, news)


def tell(event: Event, scene: Scene[View]) -> str | None:
    say, about = scene.say, scene.about
    match event:
        case events.Dealt(_, hand):
            tiles = "; ".join(names.bare_name(tile, say) for tile in hand)
            return say("You were dealt {tiles}.", tiles=tiles)
        case events.Placed(seat, place):
            where = names.placement(place, say)
            if place.support is None:
                return about(seat, "{name} placed {where}.", "You placed {where}.", where=where)
            return about(
                seat,
                "{name} placed {where}, with a support.",
                "You placed {where}, with a support.",
                where=where,
            )
        case events.Passed(seat):
            return about(
                seat,
                "{name} could place nothing, and passed.",
                "You could place nothing, and passed.",
            )
        case events.Scored(_, gains):
            scored = [names.gain(reward, amount, say) for _, reward, amount in gains]
            return Aside(say("Scored {gains}", gains=scored))
        case events.TookBanner(seat, troop, depth):
            return about(
                seat,
                "**{name} took the {banner} banner** of the {troop}.",
                "**You took the {banner} banner** of the {troop}.",
                banner=names.BANNER[depth],
                troop=names.TROOP[troop],
            )
        case events.SawBanner(_, value):
            return Aside(say("Your banner is worth **{value}**", value=value))
        case events.Built(seat, square):
            return about(
                seat,
                "**{name} built a stronghold** on {square}.",
                "**You built a stronghold** on {square}.",
                square=sq.name(square),
            )
        case events.Earned(_, income):
            return Aside(say("Income {income}", income=income))
        case events.Drew(_, tile):
            return Aside(
                say("Drew {tile}", tile=names.bare_name(tile, say))
                if tile
                else say("Drew from the stack", context="a tile")
            )
        case events.SawTile(_, tile):
            return Aside(say("It was {tile}", tile=names.bare_name(tile, say)))
        case events.Ended(by_end_tile):
            return say(_END_TILE if by_end_tile else _ALL_PASSED)
    return None


def sum_up(scene: Scene[View], index: int) -> str | None:
    """Tell a whole turn in one line, as the picture shows where its tile lies."""
    match event := scene.view.events[index]:
        case events.Placed() as placed if rest := turns.following(scene.view.events, index):
            return turns.summary(scene, placed, rest)
        case events.Ended(_, banners):
            held = [
                f"{scene.players[seat].label} {' + '.join(map(str, values))}"
                for seat, values in enumerate(banners)
                if values
            ]
            worth = scene.say("They were worth: {banners}.", banners=held) if held else None
            return lines(tell(event, scene), worth)
    return tell(event, scene)
