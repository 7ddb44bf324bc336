"""From a table, which holds every secret, to the scene that one person may be shown."""

from typing import Any

from bot.gamekit.scene import Player, Scene
from bot.messages.words import one_line
from bot.tables.table import Table


def players_at(table: Table) -> tuple[Player, ...]:
    names = [one_line(seat.name) for seat in table.seats]
    return tuple(
        # The number goes first, where a picture that shortens the name still shows it.
        Player(n, f"{n + 1}·{name}" if names.count(name) > 1 else name, seat.person is None)
        for n, (name, seat) in enumerate(zip(names, table.seats, strict=True))
    )


def scene_at(table: Table, seat: int | None) -> Scene[Any]:
    return Scene(table.view(seat), players_at(table))
