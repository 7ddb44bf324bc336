"""The board, the row and every army, for those who cannot see the pictures."""

from itertools import groupby

from bot.gamekit.scene import Scene
from bot.messages.blocks import lines, sentences
from bot.messages.language import Language
from cogs.gunkimono import names
from engines.gunkimono import squares as sq
from engines.gunkimono.army import Army
from engines.gunkimono.board import Board
from engines.gunkimono.field import Field
from engines.gunkimono.tiles import TROOPS
from engines.gunkimono.view import View
from engines.phrases import Phrase


def last_tile(board: Board, say: Language) -> str:
    if board.last is None:
        return say("The battlefield.")
    return say("The last tile: {placement}.", placement=names.placement(board.last, say))


def honor_of(scene: Scene[View], board: Board, seat: int) -> str:
    army, say = board.armies[seat], scene.say
    honor = [names.troop_with(t, army.honor[t], say) + "🚩" * army.exhausted(t) for t in TROOPS]
    return scene.about(
        seat,
        "{name} has an income of {income}, and this honor: {items}.",
        "You have an income of {income}, and this honor: {items}.",
        income=board.income(seat),
        items=honor,
    )


def in_brief(scene: Scene[View]) -> str:
    board, say = scene.view.board, scene.say
    rows, top = board.rules.stronghold_rows, board.rules.banner_row
    return lines(
        say("**Row:** {tiles}", tiles=names.numbered(board.row, say)),
        *(honor_of(scene, board, seat) for seat in scene.seats),
        say("Strongholds come at {rows}, and a banner at {top}.", rows=rows, top=top),
    )


def in_full(scene: Scene[View]) -> str:
    board, rules, say = scene.view.board, scene.view.board.rules, scene.say
    spare = [
        names.troop_with(troop, rules.banners_per_troop - board.banners_taken(troop), say)
        for troop in TROOPS
    ]
    rows = groupby(sq.each(board.field.squares), lambda square: square // sq.STRIDE)
    return lines(
        say("**Banners left:** {banners}", banners=spare),
        *(
            f"**{scene.players[seat].label}:** {_army(army, say)}"
            for seat, army in enumerate(board.armies)
        ),
        say("Each square gives its troop, its height and its stronghold icons."),
        *("; ".join(_square(board.field, square, say) for square in row) for _, row in rows),
    )


def _square(field: Field, square: sq.Square, say: Language) -> str:
    height = say("stronghold") if field.fortified >> square & 1 else field.height_at(square)
    facts = f"{sq.name(square)} {say(names.TROOP[field.troop_at(square)])} {height}"
    icons = field.icons_in(1 << square)
    return f"{facts}, {say('{n} icon', '{n} icons', n=icons)}" if icons else facts


def _army(army: Army, say: Language) -> str:
    facts = {
        Phrase("Small tiles: {items}."): [say(names.TROOP[troop]) for troop in army.smalls],
        Phrase("Strongholds: {items}."): list(map(sq.name, army.strongholds)),
        Phrase("Banners: {items}."): [
            say("{banner} of the {troop}", banner=names.BANNER[depth], troop=names.TROOP[troop])
            for troop, depth in army.banners
        ],
    }
    return sentences(*(say(fact, items=items) for fact, items in facts.items() if items))
