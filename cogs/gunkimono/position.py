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


def in_full(scene: Scene[View]) -> str:
    return lines(squares(scene.view.board, scene.say), armies(scene))


def squares(board: Board, say: Language) -> str:
    rows = groupby(sq.each(board.field.squares), lambda square: square // sq.STRIDE)
    return lines(
        say("Each square gives its troop and height, and a ^ for each stronghold icon."),
        *(", ".join(_square(board.field, square, say) for square in row) for _, row in rows),
    )


def armies(scene: Scene[View]) -> str:
    board, rules, say = scene.view.board, scene.view.board.rules, scene.say
    spare = [
        names.troop_with(troop, rules.banners_per_troop - board.banners_taken(troop), say)
        for troop in TROOPS
    ]
    return lines(
        say("**Row:** {tiles}", tiles=names.numbered(board.row, say)),
        say(
            "**Honor** earns strongholds at {rows}, and a banner at {top}.",
            rows=rules.stronghold_rows,
            top=rules.banner_row,
        ),
        say("**Banners left:** {banners}", banners=spare),
        *(f"**{scene.name(seat)}:** {_army(army, say)}" for seat, army in enumerate(board.armies)),
    )


def _square(field: Field, square: sq.Square, say: Language) -> str:
    height = say("stronghold") if field.fortified >> square & 1 else field.height_at(square)
    icons = "^" * field.icons_in(1 << square)
    return f"{sq.name(square)} {say(names.TROOP[field.troop_at(square)])} {height}{icons}"


def _army(army: Army, say: Language) -> str:
    facts = {
        Phrase("Honor: {items}."): [names.troop_with(t, army.honor[t], say) for t in TROOPS],
        Phrase("Small tiles: {items}."): [say(names.TROOP[troop]) for troop in army.smalls],
        Phrase("Strongholds: {items}."): list(map(sq.name, army.strongholds)),
        Phrase("Banners: {items}."): [
            say("{banner} of the {troop}", banner=names.BANNER[depth], troop=names.TROOP[troop])
            for troop, depth in army.banners
        ],
    }
    return sentences(*(say(fact, items=items) for fact, items in facts.items() if items))
