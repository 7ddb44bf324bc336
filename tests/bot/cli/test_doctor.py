"""`kamon doctor`, against the stand-in."""

import math
from contextlib import suppress

import pytest
from discord.http import Route

from bot.cli.doctor import doctor
from bot.cli.trial import channel_id_in
from bot.errors import CannotRun
from bot.settings import Settings
from data.database import Database
from data.store import Store
from engines.catalog import GAMES
from tests.standin.seeding import query, seed_tables
from tests.standin.server import NO_ROUTE_LIMITS, TOKEN, stand_in
from tests.support.messages import controls, labels, text

CHANNEL = 77
TEXT, VOICE, ANNOUNCEMENTS, THREAD, FORUM = 0, 2, 5, 11, 15


@pytest.fixture
async def discord(monkeypatch):
    async with stand_in(route_limits=NO_ROUTE_LIMITS, global_limit=999) as discord:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
        discord.kinds[CHANNEL] = TEXT
        yield discord


@pytest.fixture
def problems(discord, tmp_path, capsys):
    async def run():
        failed = True
        with suppress(CannotRun):
            await doctor(Settings(tmp_path / "kamon.sqlite3", TOKEN), str(CHANNEL))
            failed = False
        run.output = capsys.readouterr().out
        found = [line for line in run.output.splitlines() if line.startswith("PROBLEM")]
        assert failed == bool(found)
        return found

    return run


@pytest.mark.parametrize(
    ("kind", "threads"), [(TEXT, 1), (ANNOUNCEMENTS, 1), (VOICE, 0), (THREAD, 0)]
)
async def test_it_posts_and_edits_every_game_and_leaves_nothing_behind(
    discord, problems, tmp_path, caplog, kind, threads
):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 2)
    before, posted, edited = query(database, "SELECT * FROM tables"), [], []
    discord.kinds[CHANNEL], discord.on_post, discord.on_edit = kind, posted.append, edited.append
    assert await problems() == []
    assert (len(posted), edited) == (4 * len(GAMES) + threads, posted[: 4 * len(GAMES)])
    assert [labels(m)[-1] for m in edited] == ["Cancel", "More", "More", "More"] * len(GAMES)
    hands = [message for message in edited if not message.content]
    assert ["### Your " in text(hand) for hand in hands] == [True] * len(GAMES)
    assert sum("Game over" in message.content for message in edited) == len(GAMES)
    assert all(c.custom_id.startswith("k1:0:") for message in posted for c in controls(message))
    assert not any(message.pinged for message in posted)
    assert (discord.messages, len(discord.archived)) == ({}, threads)
    assert (query(database, "SELECT * FROM tables"), discord.gateway.identified) == (before, [])
    assert "Gunkimono, result: edited" in problems.output
    assert "intent" not in caplog.text


@pytest.mark.parametrize(
    ("call", "status", "code", "step", "cure"),
    [
        (r"GET /channels/77$", 403, 50001, "Channel: not found", "oauth2/authorize?client_id=900"),
        (r"GET /channels/77$", 404, 10003, "Channel: not found", "Copy Link"),
        ("POST /channels/77/messages", 403, 50013, "lobby: not posted", "Send Messages and Attach"),
        ("POST /channels/77/messages", 503, 0, "lobby: not posted", "Try again"),
        (r"PATCH /channels/77/", 400, 50035, "lobby: not edited", "a fault in Kamon"),
        ("GET /channels/77/messages", 403, 50001, "History: not read", "Read Message History"),
        ("POST /channels/77/threads", 403, 50013, "Thread: not opened", "Create Public Threads"),
        ("POST /channels/77/threads", 400, 160006, "Thread: not opened", "close some"),
        (r"POST /channels/\d{9,}/", 403, 50001, "thread: not posted", "Send Messages in Threads"),
    ],
)
async def test_a_step_that_fails_is_named_with_its_cure_and_the_rest_is_removed(
    discord, problems, call, status, code, step, cure
):
    discord.inject(call, status, code)
    (problem,) = await problems()
    assert (step in problem, cure in problem, discord.messages) == (True, True, {})


async def test_messages_that_it_cannot_delete_are_reported(discord, problems):
    discord.inject("DELETE /channels/77/", 403, 50001, times=math.inf)
    (problem,) = await problems()
    assert "messages: not deleted" in problem
    assert len(discord.archived) == 1


async def test_a_forum_is_no_place_for_a_table(discord, problems):
    discord.kinds[CHANNEL] = FORUM
    assert "a post in a forum" in (await problems())[0]


async def test_it_finds_an_endpoint_url_and_an_install_without_the_bot(discord, problems):
    commands_only = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.kinds[CHANNEL] = VOICE
    discord.application["interactions_endpoint_url"] = "https://example.org/clicks"
    discord.application["integration_types_config"] = {
        "0": {"oauth2_install_params": commands_only}
    }
    (problem,) = await problems()
    assert "Interactions Endpoint URL" in problem
    assert "`kamon setup` can mend" in problems.output


@pytest.mark.parametrize(
    "typed",
    [
        "77",
        " 77\n",
        "<#77>",
        "'77'",
        *(f"https://discord.com/channels/5/77{m}" for m in ("", "/9")),
    ],
)
def test_the_channel_may_be_given_as_people_copy_it(typed):
    assert channel_id_in(typed) == 77


@pytest.mark.parametrize("typed", ["#games", "", "7 7"])
def test_anything_else_is_refused(typed):
    with pytest.raises(CannotRun, match="Copy Link"):
        channel_id_in(typed)


async def test_it_notes_a_server_that_notifies_for_all_messages_and_has_no_threads(
    discord, problems, tmp_path
):
    await seed_tables(database := tmp_path / "kamon.sqlite3", 1)
    store = Store(opened := await Database.open(database))
    await store.servers.change(3, threads=True)
    await opened.close()
    discord.notify_for_all = {1: True, 2: False, 3: True}
    assert await problems() == []
    assert problems.output.count("notifies for all messages") == 1


async def test_it_finds_that_a_code_grant_breaks_the_invite_link(discord, problems):
    discord.application["bot_require_code_grant"] = True
    assert ["Requires OAuth2 Code Grant" in problem for problem in await problems()] == [True]
