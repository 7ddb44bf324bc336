"""`kamon demo`: the real bot, on a simulated Discord that is served to a browser."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.errors import CannotRun
from bot.settings import Settings
from engines.catalog import GAMES

MEMBERS = ("Aiko", "Ben", "Cleo", "Dario", "Esme")

_NOTE = f"""\
**This is Kamon on a simulated Discord.** Nothing here leaves your computer or is kept.
- You are **{MEMBERS[0]}**, and a lobby waits above for each game: press **Start** to play \
against computers. Your hand appears at the bottom.
- To play as several people, switch **Viewing as** at the top, and press **Join**.
- For a command, type its name, such as `/help` or `/kobayakawa learn`, pick it from the list \
and press Enter."""


@asynccontextmanager
async def demo_page(port: int | None = None) -> AsyncIterator[Preview]:
    with TemporaryDirectory(prefix="kamon-demo-") as folder:
        # SimCord has no rate limit, and its clock stands still between timers.
        bot = create_bot(Settings(Path(folder, "demo.sqlite3"), calls_per_second=10_000))
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                channel, members = await _set_the_tables(env)
                async with env.preview(
                    channel, viewers=members, layout="channel", port=port
                ) as page:
                    follower = asyncio.create_task(_follow_timers(env, page))
                    try:
                        yield page
                    finally:
                        follower.cancel()
        finally:
            await bot.close()


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    try:
        async with demo_page(port) as page:
            print(f"Kamon's demo is at {page.url}\nPress Ctrl+C to stop.", flush=True)
            closed = asyncio.create_task(page.wait_closed())
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            with suppress(asyncio.CancelledError):
                await closed
    except (OSError, simcord.SetupError) as error:
        raise CannotRun(f"Cannot serve the demo: {error}. Try another --port.") from None


async def _set_the_tables(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    assert env.bot.user is not None
    await env.bot.user.edit(username="Kamon")
    guild = env.create_guild("Kamon demo")
    channel = guild.create_text_channel("game-night", topic="Switch people with Viewing as")
    moderator = guild.create_role(
        "Moderator", permissions=discord.Permissions(manage_messages=True)
    )
    members = [
        guild.add_member(env.create_user(name), roles=[moderator] if name == MEMBERS[0] else [])
        for name in MEMBERS
    ]
    for game in reversed(GAMES.values()):
        await members[0].slash(channel, f"{game.id} start", computers=game.player_counts[0] - 1)
    await guild.create_webhook(channel, "Welcome").send(_NOTE)
    return channel, members


async def _follow_timers(env: simcord.Env, page: Preview) -> None:
    """The page follows its own clicks, but shows what a timer has posted only on a refresh."""
    shown = env.now()
    while True:
        await asyncio.sleep(1)
        if (now := env.now()) != shown:
            with suppress(simcord.SetupError):  # a click is under way: look again in a second
                await page.refresh()
                shown = now
