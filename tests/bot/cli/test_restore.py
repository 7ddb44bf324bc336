"""A backup is taken, play goes on, and the backup is put back."""

import asyncio
import gzip
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from filelock import FileLock

from bot.cli import console, main
from bot.cli.backup import backup
from bot.cli.database import create_empty
from bot.cli.restore import restore
from bot.errors import CannotRun
from bot.settings import Settings
from bot.tables import planning
from data.backups import BackupFolder
from data.errors import Missing
from data.maintenance import check_up, set_foreign_log_aside
from data.records import Status
from engines.catalog import GAMES
from tests.standin.process import ROOT, as_root
from tests.standin.seeding import query, seed_tables
from tests.support.league import League
from tests.support.messages import labels, text
from tests.support.restoring import (
    after_a_loss,
    after_damage,
    by_command,
    by_hand,
    onto_an_empty_database,
    zero_sector,
)

DUEL = GAMES["elements"]
WARNING = "deals may be known"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


def by_hand_and_then_by_command(settings, file):
    by_hand(settings, file)
    by_command(settings, file)


@pytest.mark.parametrize("way", [by_command, by_hand, after_damage, onto_an_empty_database])
async def test_a_rewound_game_is_reposted_pings_warns_and_is_not_rated(club, game, file, way):
    await club.start(game)
    await club.turn()
    backup(club.settings, file)
    then = await club.stored()
    await club.turn()
    await club.turn()
    shown = club.table
    await club.put_back(file, way)
    (message,) = club.public()
    assert (message is not shown, WARNING in text(message)) == (True, True)
    assert message.ping_user_ids == [then.awaited]
    assert (await club.stored()).moves == then.moves
    assert WARNING in text(await club.more(club.ben))
    await club.restart()
    assert club.public() == [message]
    await club.fast_forward()
    assert "not counted or rated, as it was restored" in text(await club.more(club.ben))
    assert await club.standings.ratings_of(club.ben.id) == {}


async def test_a_game_that_has_ended_since_keeps_its_result_and_is_counted_once(club, file):
    await club.start(DUEL)
    await club.turn()
    backup(club.settings, file)
    await club.fast_forward()
    ended, result, words = await club.stored(), club.table, text(club.table)
    stats = text(await club.slash(club.ben, "stats"))
    for _ in range(2):
        await club.put_back(file)
        assert (await club.stored(), club.public(), text(result)) == (ended, [result], words)
        assert text(await club.slash(club.ben, "stats")) == stats
    await club.wait(hours=48)
    assert club.public() == [result]


async def test_a_game_that_has_not_moved_on_stays_rated(club, file):
    await club.start(DUEL)
    backup(club.settings, file)
    await club.put_back(file)
    (message,) = club.public()
    assert (WARNING in text(message), message.ping_user_ids) == (False, [(await club.awaited()).id])
    await club.fast_forward()
    assert "It is rated" in text(await club.more(club.ben))


async def test_a_backup_is_not_taken_to_show_that_its_own_games_have_not_moved_on(club, file):
    await club.start(DUEL)
    backup(club.settings, file)
    await club.fast_forward()
    await club.put_back(file, by_hand_and_then_by_command)
    assert WARNING in text(club.table)


@as_root
@pytest.mark.parametrize("fresh", [False, True], ids=["over a database", "onto a fresh volume"])
async def test_whatever_root_writes_in_a_restore_is_the_bots(tmp_path, file, fresh):
    await seed_tables(file, 1)
    (volume := tmp_path / "volume").mkdir()
    database = volume / "new/kamon.sqlite3" if fresh else Path(shutil.copy(file, volume))
    os.chown(volume if fresh else database, 12345, 12345)
    await asyncio.to_thread(by_command, Settings(database), file)
    assert database.exists()
    assert {each.stat().st_uid for each in volume.rglob("*")} == {12345}


async def test_a_card_that_was_drawn_ahead_since_counts_as_moving_on(club, file):
    await club.start(GAMES["kobayakawa"])
    backup(club.settings, file)
    await club.visit(await club.other(), "Draw")
    await club.put_back(file)
    assert WARNING in text(club.table)


async def test_restoring_twice_does_not_take_the_warning_away(club, file):
    await club.start(DUEL)
    backup(club.settings, file)
    await club.turn()
    for _ in range(2):
        await club.put_back(file)
        assert WARNING in text(club.table)


@pytest.mark.parametrize("way", [by_command, by_hand])
async def test_a_lobby_gets_new_deals_and_so_needs_no_warning(club, file, way):
    await club.lobby(DUEL, [club.aiko, club.ben])
    backup(club.settings, file)
    await club.press(club.aiko, club.table, "Start")
    dealt = (await club.stored()).seed
    await club.put_back(file, way)
    (lobby,) = club.public()
    await club.press(club.aiko, lobby, "Start")
    assert (await club.stored()).seed != dealt
    assert (labels(club.table), WARNING in text(club.table)) == (["Play", "More"], False)


async def test_a_backup_of_the_first_release_is_restored_and_is_itself_unchanged(tmp_path, file):
    kept = gzip.decompress((ROOT / "tests/releases/0.1.0/kamon.sqlite3.gz").read_bytes())
    file.write_bytes(kept)
    await asyncio.to_thread(by_command, Settings(database := tmp_path / "new/kamon.sqlite3"), file)
    found = query(database, "SELECT status, rewound, count(*) FROM tables GROUP BY 1, 2")
    assert found == [("finished", 0, 4), ("lobby", 0, 4), ("playing", 1, 4)]
    assert (file.read_bytes(), database.stat().st_mode & 0o77) == (kept, 0)


async def test_the_replaced_database_is_kept(tmp_path, file):
    await seed_tables(file, 1)
    await seed_tables(database := tmp_path / "kamon.sqlite3", 3)
    for _ in range(2):
        await asyncio.to_thread(by_command, Settings(database), file)
    kept = sorted(tmp_path.glob("*.replaced-*"))
    assert [len(query(each, "SELECT id FROM tables")) for each in (*kept, database)] == [3, 1, 1]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "there is no file"),
        (lambda file: file.write_text("notes " * 99), "not a database"),
        (lambda file: file.write_text(""), "not a database of Kamon's"),
        (lambda file: file.write_bytes(file.read_bytes()[:20000]), "malformed"),
        (lambda file: query(file, "PRAGMA user_version = 99"), "newer release"),
    ],
)
async def test_a_bad_backup_changes_nothing(tmp_path, file, spoil, reason):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 2)
    backup(Settings(database), file)
    spoil(file)
    before = database.read_bytes()
    with pytest.raises(CannotRun, match=reason):
        await asyncio.to_thread(by_command, Settings(database), file)
    assert database.read_bytes() == before


async def test_it_is_refused_while_the_bot_runs_and_for_the_database_itself(tmp_path, file):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 1)
    backup(Settings(database), file)
    with FileLock(f"{database}.lock"), pytest.raises(CannotRun, match="Stop that one first"):
        by_command(Settings(database), file)
    with pytest.raises(CannotRun, match="the database itself"):
        by_command(Settings(database), database)


async def test_the_log_of_a_crashed_bot_is_kept_from_a_backup_that_is_copied_over_it(
    tmp_path, file
):
    await seed_tables(live := tmp_path / "live", 2)
    backup(Settings(live), file)
    database = tmp_path / "crashed"
    with closing(sqlite3.connect(live, isolation_level=None)) as bot:
        bot.execute("UPDATE tables SET pace = 'live'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{live}{suffix}", f"{database}{suffix}")
    assert set_foreign_log_aside(database) is None
    shutil.copy(file, database)
    backup(Settings(database), tmp_path / "nightly")
    assert query(database, "SELECT DISTINCT pace FROM tables") == [("day",)]
    assert check_up(database).version


def mentions_of(club, member):
    with closing(sqlite3.connect(club.database)) as database:
        return [line for line in database.iterdump() if str(member.id) in line]


def as_before_the_log_of_deletions(club, *backups):
    query(club.database, "DELETE FROM deletions")
    shutil.rmtree(club.services.backups.path)
    for number, each in enumerate(backups):
        query(each, "UPDATE facts SET value = ? WHERE name = 'pseudonym key'", f"own {number}")


@pytest.mark.parametrize("damaged", ["seats", "tables", "facts"])
async def test_a_damaged_database_is_replaced_and_its_deletions_stand(club, file, damaged):
    def damaging(settings, file):
        ((page,),) = query(
            club.database, "SELECT rootpage FROM sqlite_master WHERE name=?", damaged
        )
        ((size,),) = query(club.database, "PRAGMA page_size")
        with club.database.open("r+b") as pages:
            pages.seek((page - 1) * size)
            pages.write(b"\xff" * size)
        by_command(settings, file)

    await club.start(DUEL)
    backup(club.settings, file)
    await club.forget(club.aiko)
    await club.put_back(file, damaging)
    assert mentions_of(club, club.aiko) == []


@pytest.mark.parametrize("logged", [True, False])
async def test_restoring_the_wrong_backup_first_erases_nobody_else(club, tmp_path, logged):
    await club.start(GAMES["kobayakawa"], [club.aiko, club.ben, club.cleo])
    backup(club.settings, older := tmp_path / "older")
    await club.forget(club.aiko)
    await club.press(club.dario, club.table, "Take over")
    backup(club.settings, newer := tmp_path / "newer")
    if not logged:
        as_before_the_log_of_deletions(club, older, newer)
    await club.put_back(older)
    await club.put_back(newer)
    assert (club.dario.id in (await club.stored()).people, mentions_of(club, club.aiko)) == (
        True,
        [],
    )


async def test_a_deletion_under_an_earlier_release_is_found_in_a_game_that_it_ended(club, file):
    await club.slash(club.aiko, "settings", pings="dm")
    await club.start(DUEL)
    backup(club.settings, file)
    await club.forget(club.aiko)
    as_before_the_log_of_deletions(club, file)
    await club.put_back(file)
    assert mentions_of(club, club.aiko) == []


async def test_a_league_game_that_an_earlier_restore_opened_again_counts_once(club, tmp_path):
    await (league := League(club)).open(DUEL, 2)
    backup(club.settings, older := tmp_path / "older")
    await club.press(league.organiser, league.message, "Start now")
    backup(club.settings, newer := tmp_path / "newer")
    await club.wait(minutes=5)
    await club.put_back(older)
    await club.wait(minutes=1)
    await league.play_out()
    played = await league.tables()
    await club.put_back(newer)
    assert [table.result for table in await league.tables()] == [table.result for table in played]


async def test_a_moderator_who_cancels_a_lobby_is_not_stored_with_it(club, moderator):
    await club.lobby(DUEL)
    await club.press(moderator, club.table, "Cancel")
    assert (await club.stored()).status is Status.CLOSED
    assert mentions_of(club, moderator) == []


async def test_a_path_may_be_typed_as_in_a_windows_console(tmp_path, monkeypatch):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 1)
    monkeypatch.chdir(tmp_path)
    for name, value in {"HOME": tmp_path, "KAMON_DATABASE": database}.items():
        monkeypatch.setenv(name, str(value))
    assert (main(["backup", "'\u202a~/copy'"]), (tmp_path / "copy").exists()) == (0, True)


@pytest.mark.parametrize("way", [by_command, after_a_loss])
async def test_a_plan_that_may_have_been_cancelled_since_is_not_played(club, game, file, way):
    await club.start(game, [club.aiko, club.ben, club.cleo][: game.player_counts[-1]])
    while not (planners := [n for n, s in enumerate((await club.stored()).seats) if s.plan]):
        await club.turn()
        await club.decide_ahead(await club.other())
    backup(club.settings, file)
    await club.change(lambda t: planning.cancel(t, t.seats[planners[0]].person, len(t.moves)))
    await club.put_back(file, way)
    table = await club.stored()
    assert (table.seats[planners[0]].plan, table.rewound) == ("", way is after_a_loss)
    hand = await club.hand(club.members[table.seats[planners[0]].person])
    assert ("your plan was cancelled" in text(hand)) == (way is after_a_loss)


async def test_nor_is_a_seat_or_a_setting_that_was_given_up_since_put_back(club, file):
    await club.lobby(DUEL, [club.aiko, club.ben])
    await club.slash(club.ben, "settings", pings="dm")
    await club.store.servers.change(club.guild.id, threads=True)
    backup(club.settings, file)
    await club.store.servers.change(club.guild.id, threads=False)
    await club.press(club.ben, club.table, "Leave")
    await club.slash(club.ben, "settings", pings="channel")
    await club.put_back(file)
    assert (await club.stored()).people == [club.aiko.id]
    assert (await club.services.preferences.of(club.ben.id)).pings == "channel"
    assert not (await club.store.servers.of(club.guild.id)).threads


async def test_a_database_that_was_restored_blindly_is_no_witness_for_a_later_backup(
    club, tmp_path
):
    await (league := League(club)).open(DUEL, 2)
    backup(club.settings, older := tmp_path / "older")
    await club.press(club.cleo, league.message, "Join")
    backup(club.settings, newer := tmp_path / "newer")
    await club.put_back(older, after_a_loss)
    await club.put_back(newer)
    assert len((await league.stored()).entrants) == 3


async def test_a_move_to_another_machine_loses_nothing_and_its_file_does_so_once(club, tmp_path):
    def move(old, file):
        backup(old, file, move=True)
        with pytest.raises(Missing):
            BackupFolder(old.database).require_database()
        club.database = tmp_path / "new machine/club.db"
        club.settings = replace(old, database=club.database)
        by_command(club.settings, file)

    await (league := League(club)).start(DUEL, 2, games=1)
    await club.wait(minutes=1)
    before, shown = await league.tables(), club.public()
    await club.put_back(file := tmp_path / "moving", move)
    assert (await league.tables(), club.public()) == (before, shown)
    await league.play_out()
    assert (await league.stored()).champions
    await club.put_back(file, after_a_loss)
    assert [table.rewound for table in await league.tables()] == [True]


async def test_a_moves_file_that_has_been_used_elsewhere_gives_no_result(club, file):
    def move_and_come_back(settings, file):
        backup(settings, file, move=True)
        with patch.object(console, "answer", return_value="yes"):
            restore(settings, file)

    await club.start(DUEL)
    await club.put_back(file, move_and_come_back)
    assert WARNING in text(club.table)


async def test_an_earlier_copy_of_the_database_is_no_witness(club, file, tmp_path):
    def over_a_snapshot(settings, file):
        shutil.copy(snapshot, settings.database)
        by_command(settings, file)

    await club.slash(club.ben, "settings", pings="dm")
    query(club.database, "VACUUM INTO ?", str(snapshot := tmp_path / "snapshot"))
    await club.wait(hours=7)
    await club.forget(club.ben)
    backup(club.settings, file)
    await club.put_back(file, over_a_snapshot)
    assert mentions_of(club, club.ben) == []


async def test_a_deletion_in_a_database_that_was_begun_by_accident_stands(club, file):
    def begin_anew(settings, _):
        settings.database.unlink()
        asyncio.run(create_empty(settings))

    await club.start(DUEL)
    backup(club.settings, file)
    await club.put_back(None, begin_anew)
    await club.forget(club.ben)
    await club.put_back(file, after_a_loss)
    assert (mentions_of(club, club.ben), bool(mentions_of(club, club.aiko))) == ([], True)


async def test_nonsense_in_a_damaged_database_does_not_keep_a_backup_out(club, file):
    def damaging(settings, file):
        ((page,),) = query(
            club.database, "SELECT rootpage FROM sqlite_master WHERE name='deletions'"
        )
        zero_sector(club.database, page * 4096 - 512)
        by_command(settings, file)

    await club.start(DUEL)
    backup(club.settings, file)
    await club.forget(club.ben)
    await club.put_back(file, damaging)
    assert (mentions_of(club, club.ben), bool(mentions_of(club, club.aiko))) == ([], True)
