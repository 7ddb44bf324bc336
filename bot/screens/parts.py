"""Parts of more than one screen."""

from collections.abc import Sequence
from typing import Any

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import TEXT_LIMIT, Block, Button, Screen
from bot.messages.words import listed
from bot.tables.table import Table

PLAY = Verb("play", no_payload)
RULES = Verb("rules", a_text)  # with the game's id
AS_TEXT = Verb("text", no_payload)

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def screen_for(
    table: Table, presenter: AnyPresenter, blocks: Sequence[Block], lead: str = ""
) -> Screen:
    return Screen(blocks, presenter.accent.rgb, Address(table.id, len(table.moves)), lead)


def rules_button(presenter: AnyPresenter) -> Button:
    return Button("Rules", RULES(presenter.game_id))


def as_text_button(presenter: AnyPresenter, scene: Scene[Any]) -> list[Button]:
    return [Button("Board as text", AS_TEXT())] if presenter.in_full(scene) else []


def room_beside(*blocks: Block) -> int:
    """How much more text a message with these blocks can take."""
    return TEXT_LIMIT - sum(
        len(block.encode("utf-16")) // 2 for block in blocks if isinstance(block, str)
    )


def seat_list(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> str:
    return "\n".join(
        f"{'▸ ' if seat == scene.view.to_move else ''}{scene.players[seat].listing}"
        f" · {presenter.seat_summary(scene.view, seat)}{_remark(table, seat)}"
        for seat in presenter.seat_order(scene)
    )


def standings(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> str:
    def line(seat: int) -> str:
        place = scene.view.places[seat]
        score = presenter.score(scene.view, seat) + _remark(table, seat)
        return f"{_MEDALS.get(place, f'{place}th')} {scene.players[seat].listing} · {score}"

    return "\n".join(map(line, scene.ranking))


def verdict(scene: Scene[Any]) -> str:
    winners = [scene.name(seat) for seat in scene.seats if scene.view.places[seat] == 1]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"


def _remark(table: Table, seat: int) -> str:
    return " · *resigned, a computer plays*" if table.seats[seat].resigned else ""
