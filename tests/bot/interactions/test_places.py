"""Places where the bot can answer but not post, and threads."""

import pytest

from tests.support.messages import labels, text

THREADS = "/channels/*/threads"


async def start_in(club, channel, **options):
    return await club.slash(club.aiko, "elements start", channel, **options)


async def deny(club, channel, **permissions):
    with club.env._bot_scope():
        cached = club.env.bot.get_channel(channel.id)
        await cached.set_permissions(cached.guild.me, **permissions)


async def test_a_server_that_added_only_the_commands_is_given_the_invitation(club, game):
    club.env.bot._connection._remove_guild(club.env.bot.get_guild(club.guild.id))
    answer = await club.slash(club.aiko, f"{game.id} start")
    assert "scope=bot+applications.commands" in text(answer)
    assert (answer.is_ephemeral, await club.store.highest_id()) == (True, 0)


async def test_a_voice_channel_needs_connect(club):
    voice = club.guild.create_voice_channel("lounge")
    assert "Join" in labels(await start_in(club, voice))
    await deny(club, voice, connect=False)
    assert "**Connect**" in text(await start_in(club, voice))


async def test_a_private_thread_needs_the_bot_in_it(club):
    backend = club.env.backend
    await deny(club, club.channel, manage_threads=False)
    thread = backend.create_thread(club.channel.id, "ours", club.aiko.id, type=12)
    await club.env.settle()
    (handle,) = club.channel.threads
    assert "mentions it" in text(await start_in(club, handle))
    club.env.inject_error("GET", "/channels/*/thread-members/*", status=403, code=50001)
    assert "mentions it" in text(await start_in(club, handle))
    backend.add_thread_member(thread.id, club.env.bot.user.id)
    assert "Join" in labels(await start_in(club, handle))


async def test_an_announcement_channel_gets_an_announcement_thread(club):
    club.fail("POST", THREADS, 400)  # SimCord cannot make one
    await start_in(club, club.guild.create_news_channel("news"), thread=True)
    assert [r.json["type"] for r in club.env.http_requests if r.path.endswith("/threads")] == [10]


@pytest.mark.parametrize(
    ("code", "cure"), [(160006, "close some"), (200001, "AutoMod"), (0, "without `thread`")]
)
async def test_a_refused_thread_is_explained_and_opens_no_table(club, code, cure):
    club.fail("POST", THREADS, 400, code)
    assert cure in text(await start_in(club, club.channel, thread=True))
    assert await club.store.highest_id() == 0


async def test_a_title_that_automod_blocks_is_tried_without_the_name(club):
    club.env.inject_error("POST", THREADS, status=400, code=200001)
    await start_in(club, club.channel, thread=True)
    assert [thread.name for thread in club.channel.threads] == ["Elements"]


async def test_thinking_ends_with_an_edit_and_not_a_follow_up(club):
    answer = await start_in(club, club.channel, thread=True)
    calls = [
        (r.method, r.path.rpartition("/")[2])
        for r in club.env.http_requests
        if "/webhooks/" in r.path
    ]
    assert (calls, answer.is_ephemeral) == ([("PATCH", "@original")], True)


@pytest.mark.parametrize("choice", [{"pings": "dm"}, {"pings": "off"}, {"quiet_hours": "23-6"}])
async def test_a_host_whom_no_mention_adds_to_the_thread_is_added_once(club, choice):
    await club.slash(club.aiko, "settings", **choice)
    await start_in(club, club.channel, thread=True)
    (thread,) = club.channel.threads
    assert club.aiko.id in club.env.backend.get_channel(thread.id).thread_members
    assert sum("thread-members" in request.path for request in club.env.http_requests) == 1


async def test_and_so_is_a_player_who_joins(club):
    await club.slash(club.ben, "settings", pings="dm")
    await start_in(club, club.channel, thread=True)
    (club.channel,) = club.channel.threads
    await club.press(club.ben, club.table, "Join")
    assert club.ben.id in club.env.backend.get_channel(club.channel.id).thread_members


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("permission", ["create_public_threads", "send_messages_in_threads"])
async def test_a_server_that_wants_threads_but_allows_none_plays_in_the_channel(
    club, permission, elsewhere
):
    await club.store.servers.change(club.guild.id, threads=True, channels=(club.channel.id,))
    await deny(club, club.channel, **{permission: False})
    await start_in(club, club.guild.create_text_channel("chat") if elsewhere else club.channel)
    assert "Join" in labels(club.table)


async def test_a_sleeping_host_of_a_live_table_in_a_thread_is_mentioned_once(club):
    await club.slash(club.aiko, "settings", quiet_hours="23-6")
    await start_in(club, club.channel, thread=True, pace="live")
    (club.channel,) = club.channel.threads
    await club.press(club.ben, club.table, "Join")
    await club.wait(hours=6)
    assert (club.pings(ready=True), club.pings()) == ([club.aiko.id], [])
