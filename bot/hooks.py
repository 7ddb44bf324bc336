"""Where a feature plugs into the bot. Its cog appends functions to these lists as it is made."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord

from bot.runtime.restoring import Witness
from bot.runtime.tables import ResultHook
from bot.runtime.timer import Chore
from bot.screens.hand import HandMaker
from bot.screens.parts import Offer
from bot.tables.table import Person, Table
from data.records import Pace
from data.store import Store


class Hooks:
    def __init__(self) -> None:
        # A result has been decided. These run in the transaction that stores it, and may amend it.
        self.result: list[ResultHook] = []
        # A table has been saved. These may be called again for the same change.
        self.changed: list[Callable[[Table], None]] = []
        # The timer calls each at the start, and then when it has asked to be, or within six hours.
        self.due: list[Chore] = []
        # The same for heavy work ahead of need. Only `kamon run` has them called.
        self.ahead: list[Chore] = []
        # Someone has been answered who sits, or will, where others may wait for them at this pace.
        self.company: list[Callable[[discord.Interaction, Pace], Awaitable[None]]] = []
        # A button under More, and one beside a result. The second is given its reader, if any.
        self.more_button: list[Callable[[Table], Offer | None]] = []
        self.result_button: list[Callable[[Table, int | None], Offer | None]] = []
        # A button on the home screen, for the person who has opened it.
        self.home_button: list[Callable[[int], Offer]] = []
        # A button on a server's home screen, and under its `/tables`.
        self.server_button: list[Offer] = []
        # A way to begin playing at once, on the home screen and the demo's, and a page of `/setup`.
        self.play_button: list[Offer] = []
        self.setup_button: list[Offer] = []
        # True if someone who does not play at a private table may look at it.
        self.admits: list[Callable[[Table, discord.Interaction], Awaitable[bool]]] = []
        # What takes the place of a hand once its game is over. It is given the hand's server.
        self.finale: list[Callable[[Table, int | None], Awaitable[HandMaker | None]]] = []
        # True if a moderator has a stake in the table, though they may never have sat at it.
        self.has_a_stake: list[Callable[[Table, Person], Awaitable[bool]]] = []
        # Lines about a person for the one who asks for their statistics.
        self.honours: list[Callable[[discord.Interaction, int], Awaitable[str]]] = []
        # Lines for the one who asks for a game's leaderboard.
        self.champions: list[Callable[[discord.Interaction, str], Awaitable[str]]] = []
        # What the feature stores about a person, and deleting it. The second is given their
        # pseudonym too, and must be safe to repeat.
        self.export: list[Callable[[int], Awaitable[Mapping[str, Any]]]] = []
        self.forget: list[Callable[[int, int], Awaitable[None]]] = []
        self.people: list[Callable[[], Awaitable[set[int]]]] = []  # whom it may name, at no table
        # The database is a backup, and its tables have been rewound. The first are given the one
        # that it replaces, if any, before anything is taken from that. The second come last.
        self.rewound: list[Callable[[Store | None], Awaitable[None]]] = []
        self.restored: list[Callable[[Witness | None], Awaitable[None]]] = []
        self.stopping: list[Callable[[], Awaitable[None]]] = []

    def offers_with_result(self, table: Table, reader: int | None = None) -> list[Offer]:
        hooks = () if table.is_open else self.result_button
        return [offer for hook in hooks if (offer := hook(table, reader))]
