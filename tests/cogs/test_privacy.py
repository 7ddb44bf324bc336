"""Handing people their data, and deleting it for good."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from threading import current_thread, main_thread

import pytest

from bot.cli import doctor
from bot.cli.backup import backup
from cogs.privacy import cog as privacy
from data.maintenance import back_up
from engines.catalog import GAMES
from tests.standin.process import ROOT
from tests.standin.seeding import query
from tests.support import kobayakawa
from tests.support.club import open_club
from tests.support.league import League
from tests.support.messages import alts, text
from tests.support.restoring import after_a_loss, by_hand, onto_an_empty_database

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def dump(club):
    with closing(sqlite3.connect(club.database)) as connection:
        return "\n".join(connection.iterdump())


async def test_a_person_can_have_their_data_and_then_have_it_deleted(club, game):
    await club.slash(club.ben, "settings", time_zone="Tokyo")
    await club.start(game)
    await club.fast_forward()
    finished = club.table
    await club.slash(club.cleo, "elements start", invite=club.ben)
    await club.lobby(game, [club.ben])
    await club.start(KOBAYAKAWA)
    await club.resign(club.ben)
    await club.press(club.dario, club.table, "Take over")
    await club.start(KOBAYAKAWA)

    menu = await club.slash(club.ben, "privacy")
    data = json.loads(club.pictures(await club.press(club.ben, menu, "Send me"))[0])
    assert (data["settings"]["time_zone"], len(data["ratings"])) == ("Asia/Tokyo", 1)
    assert ["record" in table for table in data["tables"]] == [True, False, False, False, False]

    await club.press(club.ben, menu, "Delete my data")
    assert str(club.ben.id) in dump(club)
    assert "deleted" in text(await club.press(club.ben, menu, "Yes, delete"))
    assert str(club.ben.id) not in dump(club)
    assert not any(
        b"Ben" in file.read_bytes()
        for file in club.database.parent.rglob("kamon.*")
        if file.is_file() and "shm" not in file.name
    )
    assert await club.awaited() is club.aiko
    await club.restart()
    assert "Former player" in alts(await club.press(club.aiko, finished, "Replay"))
    await club.fast_forward()
    assert "Game over" in text(club.table)


@pytest.mark.parametrize("case", ["removed", "removed while down", "invited back"])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club, case):
    await club.start(DUEL)
    await club.fast_forward()
    backend = club.env.backend
    guild = backend.guilds.pop(club.guild.id)
    if case == "removed while down":
        await club.restart()
    else:
        backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.wait(hours=29 * 24 + 23)
    assert str(guild.id) in dump(club)
    if case == "invited back":
        backend.guilds[guild.id] = guild
        await club.restart()
    await club.wait(hours=1)
    assert (str(guild.id) in dump(club), str(club.aiko.id) in dump(club)) == (
        case == "invited back",
    ) * 2


async def test_an_export_is_encoded_off_the_event_loop(club, monkeypatch):
    threads, encode = [], privacy.json_file
    monkeypatch.setattr(
        privacy, "json_file", lambda *a: threads.append(current_thread()) or encode(*a)
    )
    await club.press(club.aiko, await club.slash(club.aiko, "privacy"), "Send me my data")
    assert [thread is main_thread() for thread in threads] == [False]


async def test_a_guests_name_is_exported_and_deleted_with_their_data(club):
    await club.slash(club.aiko, "elements start", invite=club.cleo)
    assert (await club.export(club.cleo))["tables"][0]["name"] == "Cleo"
    await club.press(
        club.cleo,
        await club.press(club.cleo, await club.slash(club.cleo, "privacy"), "Delete"),
        "Yes",
    )
    assert ("Cleo" in text(club.table), b"Cleo" in club.database.read_bytes()) == (False, False)


async def test_a_restore_deletes_again_what_was_deleted_since_its_backup(club, tmp_path):
    query(club.database, "DELETE FROM preferences WHERE user_id = ?", club.cleo.id)
    backup(club.settings, older := tmp_path / "older")
    await club.slash(club.cleo, "settings", pings="dm")
    await club.start(DUEL, [club.aiko, club.cleo])
    await club.fast_forward()
    await club.lobby(DUEL, [club.aiko, club.cleo])
    await League(club).open(DUEL, 3)
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    backup(club.settings, file := tmp_path / "backup")
    await club.forget(club.cleo)
    sent = len(club.direct(club.cleo))
    for each in (older, file, file):  # the older one never knew her, and must not lose the deletion
        await club.put_back(each)
        stored = club.database.read_bytes()
        assert (str(club.cleo.id) in dump(club), b"Cleo" in stored) == (False, False)
    await club.fast_forward()
    assert len(club.direct(club.cleo)) == sent
    assert [*await club.standings.ratings_at(club.guild.id, DUEL.id)] == [club.aiko.id]


async def test_but_not_what_she_has_stored_after_an_earlier_deletion(club, tmp_path):
    await club.forget(club.cleo)
    await club.slash(club.cleo, "settings", time_zone="Tokyo")
    backup(club.settings, file := tmp_path / "backup")
    await club.put_back(file)
    assert "Tokyo" in text(await club.slash(club.cleo, "settings"))


async def test_it_deletes_a_departed_server_again(club, tmp_path):
    await club.start(DUEL)
    backup(club.settings, file := tmp_path / "backup")
    with club.env._bot_scope():
        await club.eraser.forget_server(club.guild.id)
    await club.put_back(file)
    assert str(club.guild.id) not in dump(club)


def of_release(path, release="0.2.0"):
    path.write_bytes(
        gzip.decompress((ROOT / "tests/releases" / release / "kamon.sqlite3.gz").read_bytes())
    )
    return path


@pytest.mark.parametrize("way", [by_hand, after_a_loss, onto_an_empty_database])
@pytest.mark.parametrize("release", [None, "0.2.0"])
async def test_even_when_the_database_is_lost(tmp_path, way, release):
    async with open_club(of_release(tmp_path / "kamon.sqlite3")) as club:
        file = tmp_path / "backup"
        back_up(of_release(tmp_path / "old", release) if release else club.database, file)
        await club.forget(club.ben)
        await club.put_back(file, way)
        assert (str(club.ben.id) in dump(club), "Aiko" in dump(club)) == (False, True)


async def test_and_from_a_backup_that_was_made_in_the_middle_of_the_deletion(club, tmp_path):
    async def meanwhile(*_):
        if not file.exists():
            backup(club.settings, file)

    file = tmp_path / "backup"
    await club.start(DUEL)
    club.services.hooks.forget.append(meanwhile)
    await club.forget(club.ben)
    await club.put_back(file, after_a_loss)
    assert str(club.ben.id) not in dump(club)


@pytest.mark.parametrize("logged", [True, False])
async def test_and_from_a_backup_of_an_earlier_release_which_logged_no_deletions(tmp_path, logged):
    async with open_club(of_release(tmp_path / "kamon.sqlite3")) as club:
        await club.forget(club.ben)
        if not logged:
            query(club.database, "DELETE FROM deletions")
            shutil.rmtree(club.services.backups.path)
        await club.put_back(of_release(tmp_path / "backup"))
        assert (str(club.ben.id) in dump(club), "Aiko" in dump(club)) == (False, True)


async def test_kamons_own_copies_go_thirty_days_after_it_first_sees_them(tmp_path):
    database = of_release(tmp_path / "kamon.sqlite3")
    for name in ("moves", "seats", "reviews", "tables", "tournaments"):
        query(database, f"DELETE FROM {name}")
    older = ["format-1", "replaced-20250101-120000", "replaced-20250101-120000-wal", "replaced-wal"]
    older += ["format-2.abcd1234.partial", "format-2.abcd1234.partial-journal"]
    for suffix in (*older, "format-1.mine", "bak"):
        (tmp_path / f"kamon.sqlite3.{suffix}").write_text("Cleo")
    older.append(killed_restore := "restoring-abcd1234")
    (tmp_path / f"kamon.sqlite3.{killed_restore}/copy").mkdir(parents=True)

    def suffixes():
        found = {file.name.split(".", 2)[2] for file in tmp_path.glob("kamon.sqlite3.*")}
        return found - {"lock", "backups"}

    async with open_club(database) as club:
        await club.wait(hours=10 * 24)
        backup(club.settings, file := tmp_path / "backup")
        await club.put_back(file)
        await club.wait(hours=20 * 24 - 1)
        said = []
        doctor._check_database(club.services.backups, lambda _, line: said.append(line))
        listed = [line for line in said if line.startswith("Copy")]
        assert sorted(line[-10:] for line in listed) == ["2026-01-31"] * 8 + ["2026-02-10"]
        assert suffixes() > {*older, "format-2"}
        await club.wait(hours=2)
        assert not suffixes() & {*older, "format-2"}
        assert len(suffixes()) == 3
        await club.wait(hours=10 * 24)
        assert suffixes() == {"format-1.mine", "bak"}


async def test_no_unanswered_ping_keeps_her_name(club):
    state = kobayakawa.position()
    await club.deal(KOBAYAKAWA, replace(state, board=replace(state.board, kamons=(6, 3, 3))))
    assert "Aiko leads" in text(club.short_pings()[0])
    await club.forget(club.aiko)
    assert not any("Aiko" in text(message) + alts(message) for message in club.public())
    assert {p for m in club.public() for p in m.ping_user_ids} == {club.ben.id, club.cleo.id}
    assert (await club.stored()).clock.deadline


async def test_a_removal_outlasts_it_in_a_lobby_a_game_a_rematch_and_a_tournament(club):
    await club.lobby(KOBAYAKAWA, [club.aiko, club.ben, club.cleo], computers=1)
    await club.press(club.aiko, club.table, "Ben")
    await club.forget(club.ben)
    assert "were removed" in text(await club.press(club.ben, club.table, "Join"))
    await club.press(club.aiko, club.table, "Start")
    await club.remove(club.cleo)
    await club.forget(club.cleo)
    assert "were removed" in text(await club.press_old(club.cleo, "sit:2"))
    await club.fast_forward()
    await club.press(club.aiko, club.table, "Rematch")
    assert club.services.pseudonyms.of(club.cleo.id) in (await club.stored()).removed
    league = League(club)
    await league.open(DUEL, 2)
    await league.remove(club.ben)
    await club.forget(club.ben)
    assert "were removed" in text(await club.press(club.ben, league.message, "Join"))
    assert not any(str(member.id) in dump(club) for member in (club.ben, club.cleo))


async def test_so_do_the_limits_on_days_away_invitations_and_tournaments_while_they_last(club):
    league = League(club)
    league.organiser = club.aiko
    await league.open(DUEL, 0)
    await club.slash(club.aiko, "away", days=21)
    await club.forget(club.aiko)  # days that she has not used come back
    assert "You are organising" in text(
        await club.slash(club.aiko, "tournament", name="2", game=DUEL.id)
    )
    await club.slash(club.aiko, "away", days=21)
    await club.wait(hours=21 * 24)
    for _ in range(2):
        await club.slash(club.aiko, "elements start", invite=club.ben)
    await club.forget(club.aiko)
    assert "Days left: 9." in text(await club.slash(club.aiko, "away", days=21))
    await club.slash(club.aiko, "elements start", invite=club.ben)
    assert club.table.ping_user_ids == []
    await club.forget(club.aiko)
    await club.sleep_machine(hours=366 * 24)
    await club.restart()
    assert dump(club).count(str(club.services.pseudonyms.of(club.aiko.id))) == 1  # the deletion
