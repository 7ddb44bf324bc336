"""Drawing and encoding each game's public picture, through whole games."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Player, Scene
from bot.messages.blocks import Picture
from bot.messages.language import ENGLISH
from bot.screens import narration
from cogs.gunkimono.battlefield import board_image
from engines.catalog import GAMES
from tests.support.screens import presenter_of


def main() -> None:
    print("The table's pictures, drawn and encoded (Gunkimono's board: target 10 ms, 150 KB)")
    for presenter in map(presenter_of, GAMES):
        _report(presenter.game_id, _scenes(presenter), presenter.picture)
    print("The ends of rounds, likewise (target 10 ms)")
    for presenter in map(presenter_of, GAMES):
        if presenter.endings:
            _report(presenter.game_id, _endings(presenter), partial(_moment, presenter))


def _endings(presenter: AnyPresenter) -> list[Scene[Any]]:
    """Return scenes just after a round has ended, each of which is drawn for the first time."""
    game, rng, scenes = GAMES[presenter.game_id], Random(0), list[Scene[Any]]()
    players = tuple(Player(seat, f"Player {seat}") for seat in range(game.player_counts[-1]))
    while len(scenes) < 40:
        state = game.start(len(players), rng.randbytes(32))
        while state.to_move is not None:
            before, state = state, state.play(game.computer_move(state.view(state.to_move), rng))
            if state.round != before.round or state.to_move is None:
                scenes.append(Scene(state.view(None), players, ENGLISH))
    return scenes


def _moment(presenter: AnyPresenter, scene: Scene[Any]) -> Picture:
    return narration.moment(presenter, scene, narration.endings(presenter, scene)[-1])[0]


def _scenes(presenter: AnyPresenter) -> list[Scene[Any]]:
    game, rng = GAMES[presenter.game_id], Random(0)
    scenes: list[Scene[Any]] = []
    players = tuple(Player(seat, f"Player {seat}") for seat in range(game.player_counts[-1]))
    while len(scenes) < 400:
        state = game.start(len(players), rng.randbytes(32))
        while state.to_move is not None:
            scenes.append(Scene(state.view(None), players, ENGLISH))
            state = state.play(game.computer_move(state.view(state.to_move), rng))
    return scenes


def _report(name: str, scenes: list[Scene[Any]], draw: Callable[[Scene[Any]], Picture]) -> None:
    times, sizes = [], []
    for scene in scenes:
        board_image.cache_clear()  # every board is really drawn
        began = perf_counter()
        picture = draw(scene)
        times.append((perf_counter() - began) * 1000)
        sizes.append(len(picture.png))
    print(
        f"  {name:14} median {median(times):4.1f} ms, p95 {quantiles(times, n=20)[-1]:4.1f} ms, "
        f"largest {max(sizes) / 1000:3.0f} KB"
    )


if __name__ == "__main__":
    main()
