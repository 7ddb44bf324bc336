import asyncio
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.runtime import computers
from engines.catalog import GAMES
from engines.thinking import Level
from tests.standin.process import until, workers_of

DUEL = GAMES["elements"]


async def test_the_level_is_chosen_in_the_lobby_and_new_computers_follow_it(club):
    await club.slash(club.aiko, "kobayakawa start", computers=1, level="easy")
    await club.press(club.aiko, club.table, "Add computer")
    assert [seat.level for seat in (await club.stored()).seats[1:]] == ["easy", "easy"]
    await club.press(club.aiko, club.table, "Hard computers")
    await club.restart()
    assert [seat.level for seat in (await club.stored()).seats] == ["normal", "hard", "hard"]


async def test_a_hard_computer_moves_after_exactly_its_thinking_time(club, game):
    await club.lobby(game, computers=game.player_counts[0] - 1)
    await club.press(club.aiko, club.table, "Hard computers")
    await club.press(club.aiko, club.table, "Start")
    began, made = club.env.now(), len((await club.stored()).moves)
    while len((await club.stored()).moves) == made or (await club.stored()).moves[-1].seat == 0:
        await club.move()
    thought = (club.env.now() - began).total_seconds()
    assert thought >= 1
    assert thought * 4 == pytest.approx(round(thought * 4), abs=0.01)


async def test_a_dead_worker_or_a_long_queue_gets_the_normal_move(club, monkeypatch):
    monkeypatch.setattr(computers, "HARD_SECONDS", 0)
    await club.start(DUEL)
    table, pool = await club.stored(), computers.Computers(workers=1)
    others = set(workers_of(os.getpid()))

    def workers():
        return set(workers_of(os.getpid())) - others

    try:
        normal = await pool.moves(table)
        thinking = asyncio.create_task(pool.moves(table.with_seat(table.to_move, level=Level.HARD)))
        (worker,) = await until(workers)
        os.kill(worker, signal.SIGKILL)
        assert await thinking == normal

        answers = await asyncio.gather(*(pool.think(table, tuple) for _ in range(50)))
        assert [answer is not None for answer in answers] == [True] * 4 + [False] * 46
        assert len(workers()) == 1
    finally:
        await pool.close()
    await until(lambda: not workers())


async def test_a_computers_dice_come_from_the_seed_and_not_from_ids(club):
    await club.start(DUEL)
    table = await club.stored()
    throw = computers.dice(table).random()
    assert throw == computers.dice(replace(table, id=1, channel_id=2)).random()
    assert throw != computers.dice(replace(table, seed=b"other")).random()


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_no_worker_outlives_a_killed_bot():
    script = (
        "import asyncio, functools, os, time; from bot.runtime.process import Worker\n"
        "async def main():\n"
        "    worker = Worker('busy'); print(await worker.run(os.getpid), flush=True)\n"
        "    await worker.run(functools.partial(time.sleep, 600))\n"
        "asyncio.run(main())"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", script, **pipes)
    pid = int(await bot.stdout.readline())
    assert is_running(pid)
    bot.kill()
    await bot.wait()
    await until(lambda: not is_running(pid))
