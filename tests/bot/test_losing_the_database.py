"""Random play and deletions, through damage and loss, with the manual's way to recover."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from bot.tables.hours import DAY, HOUR
from engines.catalog import GAMES
from tests.standin.seeding import query
from tests.support import daily
from tests.support.restoring import after_a_loss, by_command, onto_an_empty_database, zero_sector

pytestmark = pytest.mark.threaded


def moves_in(database):
    return set(query(database, "SELECT table_id, number, notation FROM moves"))


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return "\n".join(connection.iterdump())


class Story:
    """What has happened, as the club's people know it."""

    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.people = [club.member(f"Person {n}") for n in range(14)]
        self.deleted, self.losses = [], Counter()
        self.made_at = {}  # when each move was confirmed
        self.furthest = Counter()  # the most moves that anyone has seen, by deal and first player
        self.spoilt = set()  # the deals that have gone back

    async def live(self):
        club, rng = self.club, self.rng
        running = await club.services.tables.each(await club.store.open_tables())
        match rng.choice(["open", "play", "play", "finish", "wait", "wait", "daily", "delete"]):
            case "play" | "finish" as how if shared := [t for t in running if t.people[1:]]:
                club.watched = rng.choice(shared).id
                if await club.awaited():
                    await club.fast_forward(
                        stop_before=lambda *_: how == "play" and rng.random() < 0.3
                    )
            case "wait":
                await club.wait(hours=rng.choice([1, 5, 11]))
            case "daily":
                await daily.play(club, rng.choice(self.people[:2]), taps=rng.choice([1, None]))
            case "delete" if len(self.people) > 4:
                seated = [p for p in self.people if str(p.id) in dump(club.database)]
                await club.forget(person := rng.choice(seated or self.people))
                self.people.remove(person)
                self.deleted.append(person)
            case _:
                club.watched = None
                await club.start(rng.choice([*GAMES.values()]), rng.sample(self.people, 2))
        for move in moves_in(club.database):
            self.made_at.setdefault(move, club.env.now().timestamp())
        self.furthest |= self.progress()

    def progress(self):
        counts = "SELECT seed, event_game, (SELECT count(*) FROM moves WHERE table_id = id)"
        rows = query(self.club.database, f"{counts} FROM tables WHERE event = '' OR event_game")
        return Counter({(seed, player): moves for seed, player, moves in rows})

    async def lose_the_database(self, how):
        club, rng, now = self.club, self.rng, self.club.env.now().timestamp()

        def damage(settings, _):
            size = settings.database.stat().st_size
            if how == "sectors":
                for offset in rng.sample(range(0, size, 512), 20):
                    zero_sector(settings.database, offset)
            else:
                settings.database.write_bytes(settings.database.read_bytes()[: size // 2])
            by_command(settings, None)

        last = club.services.backups.listed()[0].made_at
        assert now - last <= DAY + HOUR
        if how == "while it runs":
            club.database.unlink()
            assert "has been deleted" in club.health_problem()
            await club.env.settle()
        ways = {"sectors": damage, "cut short": damage, "begun anew": onto_an_empty_database}
        await club.put_back(None, ways.get(how, after_a_loss))
        lost = self.made_at.keys() - moves_in(club.database)
        assert all(self.made_at.pop(move) >= last for move in lost)
        assert how != "while it runs" or not lost
        self.spoilt |= set(self.furthest - self.progress())
        stored = dump(club.database)
        assert [person for person in self.deleted if str(person.id) in stored] == []


@pytest.mark.parametrize("seed", range(2))
async def test_no_more_is_lost_than_the_time_since_the_last_backup(club, seed):
    story, club.expects_errors = Story(club, Random(seed)), True
    ways = ["sectors", "cut short", "deleted", "begun anew", "while it runs"]
    for how in story.rng.sample(ways, len(ways)):
        for _ in range(story.rng.randint(5, 12)):
            await story.live()
        await story.lose_the_database(how)
    for table in await club.services.tables.each(await club.store.open_tables()):
        club.watched = table.id
        await club.fast_forward()
    with_results = "SELECT seed, event_game FROM tables WHERE id IN (SELECT table_id FROM outcomes)"
    counted = set(query(club.database, with_results))
    assert (bool(counted), bool(story.spoilt), bool(story.deleted)) == (True, True, True)
    assert counted & story.spoilt == set()


async def test_it_backs_up_daily_and_not_again_at_a_restart_and_logs_one_line_a_day(club, caplog):
    caplog.set_level("INFO")
    await club.lobby(GAMES["elements"])
    await club.wait(hours=3 * 24 + 1)
    lines = [line for line in caplog.messages if line.startswith("Tables running")]
    assert (len(lines), "expired lobbies 1" in lines[-1]) == (3, True)
    await club.restart()
    made = [backup.made_at for backup in club.services.backups.listed()]
    assert [round((made[0] - at) / HOUR) for at in made] == [0, 24, 48, 72]
