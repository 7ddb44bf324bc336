"""What a release has stored must open in every later one."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from data import database as database_module
from data.database import Database, migrations
from data.errors import StorageError
from data.records import Status
from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.messages import Control, text

RELEASES = sorted((Path(__file__).parents[1] / "releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    (tmp_path / "kamon.sqlite3").write_bytes(
        gzip.decompress((request.param / "kamon.sqlite3.gz").read_bytes())
    )
    return request.param


async def test_a_released_database_opens_whole_and_its_posted_buttons_play_on(release, tmp_path):
    expected = json.loads((release / "tables.json").read_text())
    assert {(t["game"], t["status"]) for t in expected} >= {
        (g, s) for g in GAMES for s in ("playing", "finished")
    }
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        # SimCord hands out the same ids every time, so these are the people who played then.
        await club.slash(club.dario, "help")
        anchor = club.private(club.dario)[0]
        for facts in expected:
            table = await club.services.tables.get(facts["id"])
            assert (table.status, [move.notation for move in table.moves]) == (
                facts["status"],
                facts["moves"],
            )
            assert (list(table.state.places) if table.state else []) == facts["places"]
            for name, custom_id, value in facts["buttons"]:
                answer = await club.press_late(
                    getattr(club, name), anchor, Control("", custom_id, value)
                )
                assert answer is None or "⚠️" not in text(answer)
            if table.status is Status.PLAYING:
                assert len((await club.services.tables.get(table.id)).moves) > len(table.moves)
                club.watched = table.id
                await club.fast_forward()
                assert (await club.stored()).status is Status.FINISHED
        assert text(await club.slash(club.aiko, "stats")).count("in 2 games") == len(GAMES)


def test_released_records_verify(release):
    records = sorted(release.glob("record-*.json"))
    assert [main(["verify", str(record)]) for record in records] == [0] * 4


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("script", ["CREATE TABLE later (x)", "CREATE TABLE later (x); not SQL"])
async def test_a_migration_is_backed_up_first_and_happens_whole_or_not_at_all(
    tmp_path, monkeypatch, script
):
    path, current = tmp_path / "kamon.sqlite3", migrations()
    await (await Database.open(path)).close()
    monkeypatch.setattr(database_module, "migrations", lambda: [*current, script])
    if "not SQL" in script:
        with pytest.raises(StorageError):
            await Database.open(path)
        assert (version(path), b"later" in path.read_bytes()) == (len(current), False)
    else:
        await (await Database.open(path)).close()
        assert version(path) == len(current) + 1
    assert version(tmp_path / f"kamon.sqlite3.format-{len(current)}") == len(current)
