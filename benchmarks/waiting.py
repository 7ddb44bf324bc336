"""How many hours a game takes when people look in at random, with and without plans.

Four people (two in Elements) each look in every 30 minutes on average, whether pinged or not.
Whoever looks in makes every move that waits for them and then, with plans, plans what they can.
It all goes through the real table service and SQLite, on a simulated clock.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from bot.runtime.tables import Tables
from bot.tables import lobby, planning, turns
from bot.tables.hours import HOUR, MINUTE
from bot.tables.table import Person, Table
from data.database import Database
from data.records import Status
from data.store import Store
from engines.catalog import GAMES
from engines.contract import AnyGame
from engines.elements import plan as elements
from engines.elements.moves import Call
from engines.gunkimono import plan as gunkimono
from engines.gunkimono.moves import Place
from engines.kobayakawa import plan as kobayakawa
from engines.krass_kariert import plan as kariert
from engines.krass_kariert.board import plays_from
from engines.krass_kariert.computer import cost
from engines.krass_kariert.moves import Reserve
from tests.support.tables import table_service

GAMES_EACH = {"kobayakawa": 60, "elements": 60, "krass-kariert": 12, "gunkimono": 12}
TARGET_HOURS = 9

Planner = Callable[[AnyGame, Any, Random], object]


def _kobayakawa(game: AnyGame, view: Any, rng: Random) -> object:
    """Keep the higher card, and fight with 10 or more."""
    board = view.board
    if view.seat not in board.order or view.seat in board.fighters + board.passed:
        return ""
    return kobayakawa.Plan(kobayakawa.Drawing.KEEP_HIGHER, kobayakawa.Fighting.CARD_AT_LEAST, 10)


def _elements(game: AnyGame, view: Any, rng: Random) -> object:
    """What the computer would do now, unless the limit comes within reach."""
    move = game.computer_move(replace(view, to_move=view.seat), rng)
    return "" if move is Call.GIVE_UP else elements.Plan(move, highest=max(0, view.total - 1))


def _krass_kariert(game: AnyGame, view: Any, rng: Random) -> object:
    """The play and the reserve that are best for the hand's shape."""
    gaps = range(len(view.hand) + 1) if view.hand else ()
    reserves = [Reserve(card, gap) for card in view.board.reserves[view.seat] for gap in gaps]
    play = min(plays_from(view.hand, None), key=partial(cost, view), default=None)
    return kariert.Plan(play, min(reserves, key=partial(cost, view), default=None))


def _gunkimono(game: AnyGame, view: Any, rng: Random) -> object:
    """The turn that the computer would play now."""
    view = view.as_if_my_turn()
    place = game.computer_move(view, rng)
    if not isinstance(place, Place):
        return ""
    score = game.computer_move(replace(view, board=view.board.after(place)[0]), rng)
    return gunkimono.Plan.foreseen(view.board, place, score, None)


PLANNERS: dict[str, Planner] = dict(
    zip(GAMES_EACH, (_kobayakawa, _elements, _krass_kariert, _gunkimono), strict=True)
)


class Evening:
    def __init__(self, store: Store) -> None:
        self.now = 1e9
        self.tables: Tables = table_service(store, lambda: self.now)

    async def hours(self, game: AnyGame, rng: Random, planner: Planner | None) -> float:
        people = [Person(n, f"Person {n}") for n in range(1, min(4, game.player_counts[-1]) + 1)]

        def prepare(table: Table) -> Table:
            for person in people[1:]:
                table = lobby.join(table, person)
            return lobby.start(replace(table, seed=rng.randbytes(32)), people[0].id)

        table, began = await self.tables.open(game.id, people[0], 1, 1, prepare), self.now
        while table.status is Status.PLAYING:
            self.now += rng.expovariate(len(people) / (30 * MINUTE))
            table = await self._look_in(table, rng.choice(people).id, rng, planner)
        return (self.now - began) / HOUR

    async def _look_in(
        self, table: Table, person: int, rng: Random, planner: Planner | None
    ) -> Table:
        seat = table.require_seat(person)
        while table.status is Status.PLAYING and table.to_move == seat:
            move = str(table.game.computer_move(table.view(seat), rng))
            step = partial(
                turns.play, user_id=person, moves_seen=len(table.moves), notations=[move]
            )
            table = await self.tables.change(table.id, step)
        if planner and table.status is Status.PLAYING:
            text = str(planner(table.game, table.view(seat), rng))
            table = await self.tables.change(
                table.id,
                partial(planning.plan, user_id=person, moves_seen=len(table.moves), text=text),
            )
        return table


async def report() -> None:
    print(
        "Hours a game takes: median, and 90th percentile (Kobayakawa's target: "
        f"{TARGET_HOURS} with plans)"
    )
    with TemporaryDirectory() as folder:
        database = await Database.open(Path(folder, "waiting.sqlite3"))
        try:
            evening = Evening(Store(database))
            for game_id, games in GAMES_EACH.items():
                figures = []
                for planner in (None, PLANNERS[game_id]):
                    hours = [
                        await evening.hours(GAMES[game_id], Random(n), planner)
                        for n in range(games)
                    ]
                    figures.append(f"{median(hours):5.1f} ({quantiles(hours, n=10)[-1]:5.1f})")
                print(
                    f"  {game_id:14} without plans {figures[0]}, with plans {figures[1]}, "
                    f"{games} games"
                )
        finally:
            await database.close()


def main() -> None:
    asyncio.run(report())


if __name__ == "__main__":
    main()
