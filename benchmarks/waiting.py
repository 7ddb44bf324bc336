"""How long a game takes a group of friends, and what deciding ahead costs them in strength."""

import asyncio
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from benchmarks import friends
from benchmarks.friends import Group, Outcome
from benchmarks.games import profile_of
from bot.gamekit import controls
from bot.messages.actions import Action
from bot.tables import lobby, planning
from bot.tables.table import Table
from data.records import Mover, Seat, Status
from engines.arena import estimate, win_share
from engines.catalog import GAMES
from engines.chance import stream

FAIR_ENOUGH = 0.85


def outcomes(pool: Executor, group: Group, games: int) -> list[Outcome]:
    return list(pool.map(partial(_outcome, group), range(games)))


def _outcome(group: Group, seed: int) -> Outcome:
    return asyncio.run(friends.play(group, seed))


def computers_table(game_id: str, deal: int) -> Table:
    """Start a game for four, or as many as it seats. The person in seat `n` has the id `n + 1`."""
    game = GAMES[game_id]
    table = Table(
        id=0,
        game_id=game_id,
        rules_version=game.rules_version,
        options={},
        seed=stream(b"deciding ahead", f"deal {deal}", 32),
        guild_id=None,
        channel_id=0,
        opened_at=0,
        seats=tuple(Seat("Computer", seat + 1) for seat in range(min(4, game.player_counts[-1]))),
    )
    return lobby.start(table, 1)


def match(game_id: str, number: int, *, when_next: bool = False) -> tuple[float, float]:
    """The win share of one seat that decides as early as it can, and again only if asked.

    With it comes the share of its turns that were decided ahead. With `when_next` it decides only
    once the seat before it is to move.
    """
    game, planner = GAMES[game_id], profile_of(game_id).planner
    assert planner is not None
    players = min(4, game.player_counts[-1])
    deal, early = divmod(number, players)
    table, rng = computers_table(game_id, deal), Random(number)

    def tap(seat: int, action: Action) -> Table:
        return planning.with_plans_played(
            controls.applied(table, seat + 1, len(table.moves), action)
        )

    while table.status is Status.PLAYING:
        assert table.to_move is not None
        turns_away = (early - table.to_move) % players
        if (turns_away == 1 if when_next else turns_away) and not table.seats[early].plan:
            for action in planner(lambda: table.view(early), rng):  # noqa: B023
                table = tap(early, action)
        assert table.to_move is not None
        move = game.computer_move(table.view(table.to_move), rng)
        table = tap(table.to_move, controls.move(move))
    movers = [move.mover for move in table.moves if move.seat == early and move.ends_turn]
    return win_share(table.view(None).places, early), movers.count(Mover.PLAN) / len(movers)


def report_hours(pool: Executor) -> None:
    print("Medians for friends: hours / pings of whoever got most / posts")
    print(f"  {'':26}{'waiting':>18}{'deciding ahead':>18}   ignoring pings: waiting, ahead")
    groups = ((game_id, each) for game_id in GAMES for each in profile_of(game_id).friends)
    for game_id, (name, people, options, games, target) in groups:
        group, figures = Group(game_id, people, options), ""
        for answer_pings in (True, False):
            for decide_ahead in (False, True):
                habits = replace(group, decide_ahead=decide_ahead, answer_pings=answer_pings)
                hours, _, _, pings, posts = map(
                    median, zip(*outcomes(pool, habits, games), strict=True)
                )
                figures += f"{hours:8.1f} /{pings:3.0f} /{posts:4.0f}"
        print(f"  {name:26}{figures}   target {target} h, {games} games", flush=True)


def report_cost(pool: Executor) -> None:
    print(f"Win share of a computer that decides ahead, over a fair one (target {FAIR_ENOUGH})")
    for game_id, game in GAMES.items():
        if profile_of(game_id).planner is None:
            print(f"  {game_id:14} has no planner in benchmarks/games/")
            continue
        games, players = profile_of(game_id).planning_games, min(4, game.player_counts[-1])
        for when_next in (False, True)[: players - 1]:
            play = partial(match, game_id, when_next=when_next)
            wins, ahead = zip(*pool.map(play, range(games), chunksize=10), strict=True)
            mean, low, high = (figure * players for figure in estimate(wins, players))
            print(
                f"  {game_id:14} {'when next' if when_next else 'at once':10} "
                f"{mean:.2f} ({low:.2f}–{high:.2f}), "
                f"{sum(ahead) / games:.1%} of its turns ahead, {games} games",
                flush=True,
            )


def main() -> None:
    with ProcessPoolExecutor() as pool:
        report_hours(pool)
        report_cost(pool)


if __name__ == "__main__":
    main()
