"""The folder of backups, and the check that a backup must pass."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.tables.hours import DAY
from data.backups import KEY, RESTORED_AT, BackupFolder
from data.errors import Damaged, Missing
from data.maintenance import back_up, opened, require_sound
from tests.standin.damage import spoil
from tests.standin.process import ROOT
from tests.standin.seeding import query
from tests.support.restoring import zero_sector

START = 1_800_000_000


@pytest.fixture
def folder(tmp_path):
    kept = (ROOT / "tests/releases/0.3.0/kamon.sqlite3.gz").read_bytes()
    (database := tmp_path / "kamon.sqlite3").write_bytes(gzip.decompress(kept))
    return BackupFolder(database)


def run_on(folder, *days):
    for day in days:
        with opened(folder.database) as source:
            made = folder.make(source, START + day * DAY)
        folder.expire(made.identity, made.made_at, made)
    return made


def days_kept(folder, identity=""):
    return [(backup.made_at - START) / DAY for backup in folder.listed(identity)]


def content(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


def test_a_lost_sector_either_fails_the_backup_or_held_nothing(folder, tmp_path):
    query(folder.database, "DELETE FROM moves WHERE number > 5")
    query(folder.database, "VACUUM")
    whole, refused = content(folder.database), 0
    for offset in range(0, folder.database.stat().st_size, 512):
        zero_sector(damaged := shutil.copy(folder.database, tmp_path / "damaged"), offset)
        try:
            with opened(damaged) as database:
                require_sound(database)
        except Damaged:
            refused += 1
        else:
            assert content(damaged) == whole, offset
    assert refused > 50


def test_a_week_is_kept_privately_and_a_hosts_own_files_are_left_alone(folder):
    run_on(folder, 0)
    own = [folder.path / name for name in ("mine.backup", "kamon.sqlite3.2020-01-01.backup")]
    for file in own:
        back_up(folder.database, file)
    run_on(folder, *range(1, 12))
    assert (days_kept(folder), all(map(Path.exists, own))) == ([*range(11, 3, -1)], True)
    assert {each.stat().st_mode & 0o77 for each in (folder.path, *folder.path.iterdir())} == {0}


def test_a_bad_backup_is_not_kept_and_the_last_good_one_outlasts_the_month(folder):
    newest = run_on(folder, 0, 1, 2)
    zero_sector(folder.database, 4096)
    with pytest.raises(Damaged):
        run_on(folder, 3)
    zero_sector(newest.path, 4096)
    folder.expire(newest.identity, START + 40 * DAY)
    assert (days_kept(folder), len([*folder.path.iterdir()])) == ([1], 1)


def test_a_new_database_neither_removes_nor_outranks_the_last_backup_of_another(folder):
    old = run_on(folder, 0, 1)
    query(folder.database, "UPDATE facts SET value = 'new' WHERE name = ?", KEY)
    new = run_on(folder, *range(2, 20))
    assert (days_kept(folder, old.identity), [*folder.candidates()]) == ([1, 0], [old, new])
    new = run_on(folder, 40)
    assert (days_kept(folder, old.identity), [*folder.candidates()]) == ([1], [new, old])


def test_one_from_a_wrong_date_neither_outranks_nor_holds_up_the_next(folder):
    wrong = run_on(folder, 3000)
    assert folder.next_due(wrong.identity, START) == START
    assert [run_on(folder, 0)] == [*folder.candidates()]


def test_what_a_kill_has_left_is_no_backup_and_goes(folder):
    made = run_on(folder, 0)
    left = made.path.rename(f"{made.path}.abcd1234.partial")
    assert (folder.listed(), left.exists()) == ([], True)
    run_on(folder, 0.001)
    assert not left.exists()


@pytest.mark.parametrize("how", ["restored", "damaged"])
def test_but_a_database_that_the_host_has_chosen_or_is_using_outranks_an_older_one(folder, how):
    old = run_on(folder, 0)
    query(folder.database, "UPDATE facts SET value = 'new' WHERE name = ?", KEY)
    if how == "restored":
        query(folder.database, "INSERT INTO facts VALUES (?, ?)", RESTORED_AT, START)
    new = run_on(folder, 1)
    spoil(folder.database) if how == "damaged" else folder.database.unlink()
    assert [*folder.candidates()] == [new, old]


def test_backups_beside_the_database_still_count_and_expire_once_another_folder_is_named(
    folder, tmp_path
):
    run_on(folder, 0)
    folder.database.rename(aside := tmp_path / "aside")
    with pytest.raises(Missing):
        (elsewhere := BackupFolder(folder.database, tmp_path / "disk")).require_database()
    aside.rename(folder.database)
    run_on(elsewhere, 31)
    assert folder.listed() == []
