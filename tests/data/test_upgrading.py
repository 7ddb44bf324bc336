"""What a release has stored must open in every later one."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.runtime.tables import key_of
from bot.tables import presence
from bot.tables.table import Person
from data import database as database_module
from data.database import Database, migrations
from data.errors import StorageError
from data.records import Status
from data.store import Store
from data.tournaments import Stage
from tests.standin.seeding import query
from tests.support.club import open_club
from tests.support.daily import play
from tests.support.league import League
from tests.support.messages import Control, alts, labels, text
from tests.support.restoring import by_hand

RELEASES = sorted((Path(__file__).parents[1] / "releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    (tmp_path / "kamon.sqlite3").write_bytes(
        gzip.decompress((request.param / "kamon.sqlite3.gz").read_bytes())
    )
    return request.param


async def test_a_released_database_opens_whole_and_its_posted_buttons_play_on(release, tmp_path):
    expected = json.loads((release / "tables.json").read_text())
    games = {facts["game"] for facts in expected}
    assert {(t["game"], t["status"]) for t in expected} >= {
        (g, s) for g in games for s in ("playing", "finished")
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
                if custom_id.endswith(":join:"):  # such a lobby is posted anew, with a newer button
                    assert (await club.services.outbox.get(key_of(table.id))).behind
                    continue
                answer = await club.press_late(
                    getattr(club, name), anchor, Control("", custom_id, value)
                )
                assert answer is None or "⚠️" not in text(answer)
            if table.status is Status.PLAYING:
                assert len((await club.services.tables.get(table.id)).moves) > len(table.moves)
                club.watched = table.id
                await club.fast_forward()
                assert (await club.stored()).status is Status.FINISHED
        assert text(await club.slash(club.aiko, "stats")).count("in 2 games") == len(games)


@pytest.mark.parametrize("release", RELEASES[1:2], indirect=True)
async def test_previews_are_turned_off_for_those_who_had_them_by_default(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "kamon.sqlite3")) as old:
        people = [row[0] for row in old.execute("SELECT user_id FROM preferences WHERE confirms")]
    database = await Database.open(tmp_path / "kamon.sqlite3")
    loaded = await Store(database).preferences.load(people)
    await database.close()
    assert {each.confirms for each in loaded.values()} == {False}


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda folder: folder.name)
async def test_released_verbs_tournaments_set_ups_and_reviews_carry_on(release, tmp_path):
    expected = json.loads((release / "features.json").read_text())
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        assert set(expected["verbs"]) - set(club.env.bot.routes.handlers) <= {
            "change",
            "cover",
            "sketch",
            "form",
            "submit",
        }

        anchor = await club.slash(club.ben, "help")
        button = Control("", expected["tournament"]["button"])
        standings = await club.press_late(club.ben, anchor, button)
        assert all(name in text(standings) for name in ("Ben", "Cleo", "Dario"))
        store = club.tournaments.store
        games = (await store.load(await store.highest_id())).fixtures
        assert [[[*g.seats], [*(g.points or ())]] for g in games] == expected["tournament"]["games"]

        server = await club.services.store.servers.of(club.guild.id)
        assert [server.pace, server.short, [*server.channels]] == [*expected["server"].values()]

        assert len(expected["reviews"]) == 4
        for kept in expected["reviews"]:
            review = await club.reviews.stored(kept["table"], club.ben.id)
            assert [finding.chances for finding in review.findings] == kept["chances"]
            button = Control("", f"k1:{kept['table']}:0:review:")
            chart = await club.press_late(club.ben, anchor, button)
            assert "Look for more" not in labels(chart)
            await club.press(club.ben, chart, "Mistake 1")
            await club.press(club.ben, chart, "Show me")
            worst = max(finding.loss for finding in review.findings if finding.clear)
            assert (review.mistakes[0].loss, "was better" in text(chart)) == (worst, True)


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda folder: folder.name)
async def test_a_released_tournament_is_played_to_its_podium(release, tmp_path):
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        await club.restart()  # now that its server is there
        await (league := League(club)).play_out()
        assert (await league.stored()).stage is Stage.FINISHED
        assert any("The podium" in alts(message) for message in club.public())


@pytest.mark.parametrize("release", RELEASES[3:], indirect=True, ids=lambda folder: folder.name)
async def test_a_released_night_and_a_regular_carry_on(release, tmp_path):
    expected = json.loads((release / "features.json").read_text())
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        night = await club.tournaments.get(expected["night"])
        assert (night.round, night.awaits_seating, night.has_more_rounds) == (1, True, True)
        (regular,) = (await club.export(club.dario))["keep_me_playing"]
        assert ([*regular["games"]], regular["tables"]) == (expected["regular"], 1)


def test_released_records_verify(release):
    records = sorted(release.glob("record-*.json"))
    assert [main(["verify", str(record)]) for record in records] == [0] * 4


@pytest.mark.parametrize("release", RELEASES[2:], indirect=True, ids=lambda folder: folder.name)
async def test_released_daily_deals_carry_on(release, tmp_path):
    expected = json.loads((release / "features.json").read_text())["daily"]
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        assert (await club.export(club.aiko))["daily_results"] == expected["results"] != []
        anchor = await club.slash(club.ben, "help")
        hand = await club.press_late(club.ben, anchor, Control("", expected["move"]))
        assert "⚠️" not in text(hand)
        assert "Aiko" in labels(await play(club, club.ben, hand=hand))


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


def released_as(tmp_path, changes):
    """The first release's database, with its running game of Elements in another state."""
    path = tmp_path / "kamon.sqlite3"
    path.write_bytes(gzip.decompress((RELEASES[0] / "kamon.sqlite3.gz").read_bytes()))
    query(path, f"UPDATE tables SET {changes} WHERE id = 1767225600004")
    return path


@pytest.mark.parametrize(
    ("changes", "pending"),
    [
        ("calls = calls", False),
        ("calls = calls + 1, revision = revision + 1", True),
        ("ping_at = turn_began_at + 60, due_at = turn_began_at + 60", True),
        ("attending = waiting_for, revision = revision + 1", True),
        ("blocked = 'forbidden', paused_at = opened_at, waiting_for = NULL", True),
    ],
)
async def test_a_ping_that_the_first_release_still_owed_is_sent_and_no_other(
    tmp_path, changes, pending
):
    async with open_club(released_as(tmp_path, changes)) as club:
        await club.wait(minutes=1)  # the bot started before its channel was made
        table = await club.services.tables.get(1767225600004)
        pings = [m.ping_user_ids for m in club.public() if "Your turn in Elements" in m.content]
        assert pings == ([[table.awaited]] if pending else [])
        assert table.clock.deadline == pytest.approx(
            table.opened_at + 12 * 3600 + 60 * pending, abs=0.1
        )


async def test_the_first_releases_settings_ratings_and_held_invitations_carry_on(tmp_path):
    path = released_as(tmp_path, "calls = calls")
    ((cleo,),) = query(path, "SELECT user_id FROM habits")
    held = f"invited = '[{cleo}]', held = '[{cleo}]', held_until = 1"
    query(path, f"UPDATE tables SET {held} WHERE id = 1767225600005")
    ratings = query(path, skills := "SELECT user_id, mu, sigma, rated_games FROM ratings")
    async with open_club(upgraded := tmp_path / "upgraded") as club:
        await club.put_back(path, by_hand)
        assert "Asia/Tokyo" in text(await club.slash(club.cleo, "settings"))
        (invitation,) = club.direct(club.cleo)
        assert "invited to Elements with Aiko" in invitation.content
    assert (query(upgraded, skills), query(upgraded, "PRAGMA foreign_key_check")) == (
        ratings,
        [],
    )


async def test_an_earlier_releases_results_and_resigned_seats_carry_over(tmp_path):
    path = tmp_path / "kamon.sqlite3"
    path.write_bytes(gzip.decompress((RELEASES[1] / "kamon.sqlite3.gz").read_bytes()))
    (aiko,), (ben,) = query(
        path, "SELECT user_id FROM seats WHERE name IN ('Aiko', 'Ben') GROUP BY 1"
    )
    counted = query(path, "SELECT game_id, games, wins FROM ratings WHERE user_id = ?", aiko)
    ids = "SELECT id FROM tables WHERE game_id = ? AND status = ? AND tournament_id IS NULL"
    ((won,),), ((running,),) = (query(path, ids, "elements", s) for s in ("finished", "playing"))
    ((deserted,),) = query(path, ids, "kobayakawa", "playing")
    ((changes,),) = query(path, "SELECT rating_changes FROM tables WHERE id = ?", won)
    query(path, "UPDATE seats SET resigned = 1 WHERE table_id = ? AND user_id = ?", running, ben)
    query(path, "UPDATE seats SET resigned = 1 WHERE table_id = ? AND user_id", deserted)
    query(path, "UPDATE tables SET status = 'closed', ending = 'deserted' WHERE id = ?", deserted)
    async with open_club(path) as club:
        assert await club.standings.tallies(club.guild.id, aiko, rated=False) == {
            game: (games + (game == "kobayakawa"), wins) for game, games, wins in counted
        }
        result = (await club.services.tables.get(won)).result
        assert sorted([o.person, o.rating - o.gain, o.rating] for o in result) == json.loads(
            changes
        )
        result = (await club.services.tables.get(deserted)).result
        assert {o.name: o.place for o in result} == {"Crane": 1, "Aiko": 2, "Ben": 2}
        assert sum(await club.standings.head_to_head(club.guild.id, aiko, ben)) == 5
        club.watched = running
        await club.wait(minutes=1)
        await club.change(lambda table: presence.take_over(table, Person(club.cleo.id, "Cleo"), 1))
        await club.fast_forward()
        assert (await club.stored()).outcome_of(ben)[:5] == (ben, "Ben", 1, 2, "resigned")


@pytest.mark.parametrize("release", RELEASES[2:3], indirect=True)
async def test_a_game_that_is_upgraded_in_quiet_hours_gets_its_ping_once(release, tmp_path):
    path = tmp_path / "kamon.sqlite3"
    running = "SELECT id, waiting_for FROM tables WHERE game_id = 'elements' AND status = 'playing'"
    ((table_id, sleeper),) = query(path, f"{running} AND event = ''")
    query(
        path,
        "UPDATE preferences SET quiet_from = 0, quiet_until = 360, time_zone = 'UTC',"
        " pings = 'channel' WHERE user_id = ?",
        sleeper,
    )
    query(
        path,
        "UPDATE tables SET deferred = json_array(json_array(waiting_for, 'turn')),"
        " mentioned = '[]',"
        " notified_at = NULL, deadline = NULL, unnotified_since = opened_at WHERE id = ?",
        table_id,
    )
    async with open_club(path) as club:

        def pings():
            sent = (r.json for r in club.env.http_requests if r.method == "POST" and r.json)
            theirs = f"<@{sleeper}> Your turn in Elements"
            return sum(
                theirs in (m.get("content") or "") and f"k1:{table_id}:" in str(m) for m in sent
            )

        await club.wait(hours=5, minutes=59)
        assert pings() == 0
        await club.wait(minutes=1)
        await club.restart()
        await club.wait(hours=1)
        assert pings() == 1
        assert (await club.services.tables.get(table_id)).clock.deadline


def contents(path):
    """Every table's rows and every index, whatever the order of the columns."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = lambda cursor, row: {
            column[0]: json.loads(value) if str(value)[:1] in "[{" and value else value
            for column, value in zip(cursor.description, row, strict=True)
        }
        return {
            each["name"]: each["type"] != "table"
            or database.execute(f"SELECT * FROM {each['name']}").fetchall()
            for each in database.execute("SELECT name, type FROM sqlite_master").fetchall()
        }


@pytest.mark.parametrize("release", RELEASES[2:3], indirect=True)
async def test_a_downgrade_gives_the_last_release_what_it_had_stored(
    release, tmp_path, monkeypatch
):
    path = tmp_path / "kamon.sqlite3"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KAMON_DATABASE", str(path))
    released = contents(path)
    for _ in range(2):
        await (await Database.open(path)).close()
        assert version(path) == len(migrations())
        assert (main(["downgrade"]), main(["downgrade"]), version(path)) == (0, 0, 3)
        assert contents(path) == released
