"""Parts of more than one screen."""

from collections.abc import Sequence
from typing import Any

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Address, Verb, a_text, no_payload
from bot.messages.blocks import TEXT_LIMIT, Block, Button, Screen, length
from bot.tables.table import Table

PLAY = Verb("play", no_payload)
REPLAY = Verb("replay", no_payload)
RULES = Verb("rules", a_text)  # with the game's id
AS_TEXT = Verb("text", no_payload)


def address_of(table: Table) -> Address:
    return Address(table.id, len(table.moves))


def screen_for(
    table: Table, presenter: AnyPresenter, blocks: Sequence[Block], lead: str = ""
) -> Screen:
    return Screen(blocks, presenter.accent.rgb, address_of(table), lead)


def rules_button(presenter: AnyPresenter) -> Button:
    return Button("Rules", RULES(presenter.game_id))


def as_text_button(presenter: AnyPresenter, scene: Scene[Any]) -> list[Button]:
    return [Button("Board as text", AS_TEXT())] if presenter.in_full(scene) else []


def room_beside(*blocks: Block, limit: int = TEXT_LIMIT) -> int:
    """How much more text a message with these blocks, each on a line, can take."""
    return limit - sum(length(block) + 1 for block in blocks if isinstance(block, str))


def seat_list(table: Table, presenter: AnyPresenter, scene: Scene[Any]) -> str:
    return "\n".join(
        f"{'▸ ' if seat == scene.view.to_move else ''}{scene.players[seat].listing}"
        f" · {presenter.seat_summary(scene.view, seat)}{_remark(table, seat)}"
        for seat in presenter.seat_order(scene)
    )


def _remark(table: Table, seat: int) -> str:
    return " · *resigned, a computer plays*" if table.seats[seat].resigned else ""
