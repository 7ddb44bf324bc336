import discord
import pytest
from discord.ext import commands

from bot import app
from bot.settings import Settings
from engines.catalog import GAMES
from tests.support.club import open_club


async def test_each_game_is_a_group_cog(club, game):
    (cog,) = (
        cog
        for cog in club.env.bot.cogs.values()
        if isinstance(cog, commands.GroupCog) and cog.app_command.name == game.id
    )
    assert {command.name for command in cog.app_command.commands} == {"start", "rules", "learn"}
    computers = cog.app_command.get_command("start").get_parameter("computers")
    assert computers.max_value == game.player_counts[-1] - 1


async def test_the_patch_on_discord_pys_sweep_of_rate_limits_is_needed_and_applies(monkeypatch):
    now, looks = [0.0], []
    monkeypatch.setattr(app, "perf_counter", lambda: now[0])
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda _: looks.append(1))

    def looked_at(client, channels):
        looks.clear()
        for channel in channels:
            client.http.get_ratelimit(str(channel))
        return len(looks)

    assert looked_at(discord.Client(intents=discord.Intents.none()), range(400)) > 40_000
    kamon = app.create_bot(Settings())
    assert looked_at(kamon, range(400)) == 0
    now[0] += 11
    assert looked_at(kamon, range(400, 500)) == 401


@pytest.mark.parametrize("down", ["its own", "the other", "both", "its own, over a restart"])
async def test_a_shard_that_is_down_stops_the_clocks_of_its_own_servers(tmp_path, down):
    async with open_club(tmp_path / "db", shards=2) as club:

        async def hear(event, shard):
            with club.env._bot_scope():
                club.env.bot.dispatch(event)
                club.env.bot.dispatch(f"shard_{event}", shard)
            await club.env.settle()

        await club.start(GAMES["elements"], pace="live")
        own = (club.guild.id >> 22) % 2
        lost = {"the other": [1 - own], "both": [0, 1]}.get(down, [own])
        for shard in lost:
            await hear("disconnect", shard)
        await club.wait(minutes=20)
        assert bool(await club.movers()) == (down == "the other")
        assert f"shard {lost[0]}" in club.health_problem()
        if down == "the other":
            return
        if "restart" in down:
            await club.restart()
        for shard in lost:
            await hear("resumed", shard)
        await club.wait(minutes=2)
        assert (await club.movers(), club.health_problem()) == ([], None)
        await club.wait(minutes=2)
        assert await club.movers()


@pytest.mark.threaded
async def test_a_commit_is_flushed_to_the_disk_itself_on_macos_too(club):
    for pragma, value in (("synchronous", 2), ("fullfsync", 1)):
        assert (await club.store.database.rows(f"PRAGMA {pragma}"))[0][0] == value
