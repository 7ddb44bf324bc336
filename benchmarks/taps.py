"""How many taps the normal computer's turns would take a person, with the hand already open."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.games import profile_of
from benchmarks.routes import route_to_moves
from benchmarks.waiting import computers_table
from bot.gamekit import controls
from bot.messages.blocks import Button
from bot.tables.table import Table
from engines.catalog import GAMES
from tests.support.screens import without_drawing

GAMES_EACH = 40


def turns(game_id: str, number: int) -> Iterator[tuple[Table, list[Button]]]:
    """Play a game by its buttons. Yield the table before each turn, and what was pressed in it."""
    table, rng = computers_table(game_id, number), Random(number)
    while (seat := table.to_move) is not None:
        before, pressed = table, list[Button]()
        while table.state and (not pressed or table.state.mid_turn):
            found = route_to_moves(table, _decision(table, rng))
            pressed += found
            table = controls.applied(table, seat + 1, len(table.moves), found[-1].action)
        yield before, pressed


def _decision(table: Table, rng: Random) -> list[str]:
    """Return the next move, or the whole turn in a game whose turns are made at once."""
    state, game, made = table.state, table.game, list[str]()
    while state and (not made or (state.mid_turn and profile_of(game.id).whole_turns)):
        made.append(str(move := game.computer_move(state.view(state.to_move), rng)))
        state = state.play(move)
    return made


def _counts(game_id: str, number: int) -> dict[str, list[int]]:
    counts, kind_of = defaultdict(list), profile_of(game_id).kind_of_turn
    with without_drawing():
        for table, pressed in turns(game_id, number):
            for kind in {"every turn", kind_of(table.view(table.to_move), pressed)} - {""}:
                counts[kind].append(len(pressed))
    return counts


def main() -> None:
    print(f"Taps for a turn of the normal computer's, in {GAMES_EACH} games, with 95% intervals")
    with ProcessPoolExecutor() as pool:
        for game_id in GAMES:
            games = list(pool.map(partial(_counts, game_id), range(GAMES_EACH)))
            every = sum(len(game["every turn"]) for game in games)
            for kind in sorted({kind for game in games for kind in game}):
                taps = [count for game in games for count in game.get(kind, ())]
                print(
                    f"  {game_id:14} {kind:32} {fmean(taps):.2f} ± "
                    f"{1.96 * stdev(taps) / sqrt(len(taps)):.2f}, {len(taps) / every:.0%} of turns",
                    flush=True,
                )


if __name__ == "__main__":
    main()
