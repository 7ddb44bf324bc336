"""Whether the computer's opinions can be trusted.

    python -m benchmarks.judging calibration|reviews [GAME…]

Games are of the smallest player count, and hard is in every seat of those for calibration.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple, TypeVar

from benchmarks.games import profile_of
from engines.catalog import GAMES
from engines.contract import AnyGame, AnyState
from engines.review import Decision, Review, Reviewer
from engines.thinking import Level

T = TypeVar("T")
HARD_GAMES_REVIEWED, RANDOM_GAMES_REVIEWED = 4, 10


class Forecast(NamedTuple):
    chance: float
    outcome: float
    game: int


class Reviewed(NamedTuple):
    first: Review
    whole: Review
    first_seconds: float  # of CPU
    further_seconds: float


def _on_all_cores(job: Callable[[int], T], count: int) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(job, range(count)))


def forecasts(game_id: str, number: int) -> list[Forecast]:
    game, profile, rng = GAMES[game_id], profile_of(game_id), Random(f"forecast {number}")
    state = game.start(game.player_counts[0], rng.randbytes(32), **profile.trial_options)
    effort, stated = profile.calibration.effort, []
    while (seat := state.to_move) is not None:
        move, chance = next(iter(game.evaluate(state.view(seat), rng, effort).items()))
        stated.append((seat, chance))
        state = state.play(move)
    return [Forecast(chance, game.win_share(state.places, seat), number) for seat, chance in stated]


def _fifths(made: list[Forecast]) -> Iterator[str]:
    """Each interval is measured between games, whose moves share an outcome."""
    made.sort()
    for fifth in range(5):
        part = made[fifth * len(made) // 5 : (fifth + 1) * len(made) // 5]
        said, won = fmean(f.chance for f in part), fmean(f.outcome for f in part)
        errors = dict.fromkeys((f.game for f in part), 0.0)
        for f in part:
            errors[f.game] += f.outcome - f.chance - (won - said)
        margin = 1.96 * stdev(errors.values()) * len(errors) ** 0.5 / len(part)
        yield f"{said:.1%} won {won:.1%} ± {margin:.1%}"


def calibration(game: AnyGame) -> None:
    games = profile_of(game.id).calibration.games
    made = [f for each in _on_all_cores(partial(forecasts, game.id), games) for f in each]
    fair = game.fair_share(game.player_counts[0])
    brier, constant = (
        fmean(((guess or f.chance) - f.outcome) ** 2 for f in made) for guess in (None, fair)
    )
    print(f"{game.id}, {games} games: {'; '.join(_fifths(made))}.", end=" ")
    print(f"Brier {brier:.3f}, against {constant:.3f} for a fair share", flush=True)


def reviewed(game_id: str, level: Level, number: int) -> Reviewed:
    """Review the first seat's moves in a full game against normal computers."""
    game, rng, decisions = GAMES[game_id], Random(f"review {number}"), list[Decision]()
    state: AnyState = game.start(game.player_counts[0], rng.randbytes(32))
    while (seat := state.to_move) is not None:
        view = state.view(seat)
        move = game.computer_move(view, rng, Level.NORMAL if seat else level)
        if not seat and len(view.legal_moves()) > 1:
            decisions.append(Decision(len(decisions), view, move))
        state = state.play(move)
    return timed_review(game, decisions, rng)


def timed_review(game: AnyGame, decisions: list[Decision], rng: Random) -> Reviewed:
    began = process_time()
    reviewer = Reviewer(game, decisions, rng)
    review = first = reviewer.first_look()
    shown = process_time()
    while not review.done:
        review = reviewer.advanced(review)
    return Reviewed(first, review, shown - began, process_time() - shown)


def summary(hard: list[Reviewed], wild: list[Reviewed]) -> str:
    flagged = sum(len(each.whole.mistakes) for each in hard)
    first = [each.first_seconds for each in (*hard, *wild)]
    further = [each.further_seconds for each in (*hard, *wild)]
    return (
        f"{flagged} of hard's {sum(each.whole.decisions for each in hard)} decisions flagged; "
        f"a mistake in {sum(bool(each.whole.mistakes) for each in wild)} of {len(wild)} random "
        f"games, and on the first screen in {sum(bool(each.first.mistakes) for each in wild)}; "
        f"CPU to the first screen {fmean(first):.1f} s, at most {max(first):.1f} s; "
        f"for the rest {fmean(further):.1f} s, at most {max(further):.1f} s"
    )


def reviews(game: AnyGame) -> None:
    hard = _on_all_cores(partial(reviewed, game.id, Level.HARD), HARD_GAMES_REVIEWED)
    wild = _on_all_cores(partial(reviewed, game.id, Level.RANDOM), RANDOM_GAMES_REVIEWED)
    print(f"{game.id}: {summary(hard, wild)}", flush=True)


if __name__ == "__main__":
    for game_id in sys.argv[2:] or GAMES:
        {"calibration": calibration, "reviews": reviews}[sys.argv[1]](GAMES[game_id])
