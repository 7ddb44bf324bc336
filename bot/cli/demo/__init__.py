"""`kamon demo`: the real bot, on a simulated Discord that is served to a browser."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot
from bot.cli.demo.page import clicks_wait_for_no_clock, served
from bot.delivery.components import for_sending
from bot.errors import CannotRun
from bot.interactions.click import Click
from bot.interactions.router import RoutingBot
from bot.messages.actions import Verb, a_text
from bot.messages.blocks import Button, Buttons, Post, Tone
from bot.messages.language import ENGLISH
from bot.services import Services
from bot.settings import Settings
from bot.tables import lobby
from bot.tables.table import Table

MEMBERS = ("Aiko", "Ben", "Cleo", "Dario", "Esme")

_PLAY_AT_ONCE = Verb("demo", a_text)  # with the game's id
_WELCOME = """\
**This is Kamon on a simulated Discord.** Choose a game, and play it against computers.
-# Nothing is kept. For a table of people, type `/help`, pick it from the list, and switch \
**Viewing as** at the top."""
_ANOTHER = "-# Another game? Or type `/help`."


@asynccontextmanager
async def demo_page(port: int | None = None, *, plain: bool = False) -> AsyncIterator[Preview]:
    with TemporaryDirectory(prefix="kamon-demo-") as folder, clicks_wait_for_no_clock():
        # SimCord has no rate limit, and its clock stands still between timers.
        bot = create_bot(Settings(Path(folder, "demo.sqlite3"), calls_per_second=10_000))
        try:
            # A click lasts until all that follows from it has ended, which may be a whole review.
            async with (
                simcord.run(bot, check_errors=False, settle_timeout=90) as env,
                served(env, *await _set_the_tables(env), port, plain=plain) as page,
            ):
                yield page
        finally:
            await bot.close()


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    try:
        async with demo_page(port) as page:
            closed = asyncio.create_task(page.wait_closed())
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            print(f"Kamon's demo is at {page.url}\nPress Ctrl+C to stop.", flush=True)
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
    # The page shows one channel, so a table in a thread could not be seen.
    channel = guild.create_text_channel(
        "game-night",
        topic="Switch people with Viewing as",
        overwrites={env.bot.user: discord.PermissionOverwrite(create_public_threads=False)},
    )
    moderator = guild.create_role(
        "Moderator", permissions=discord.Permissions(manage_messages=True, manage_guild=True)
    )
    members = [
        guild.add_member(env.create_user(name), roles=[moderator] if name == MEMBERS[0] else [])
        for name in MEMBERS
    ]
    assert isinstance(env.bot, RoutingBot)
    env.bot.routes.add(_PLAY_AT_ONCE, partial(_play_at_once, guild.create_text_channel("solo").id))
    await _welcome(env.bot.get_partial_messageable(channel.id), env.bot.services, _WELCOME)
    return channel, members


async def _welcome(channel: discord.abc.Messageable, services: Services, text: str) -> None:
    buttons = [
        Button(presenter.title, _PLAY_AT_ONCE(game_id), Tone.MAIN)
        for game_id, presenter in services.presenters.items()
    ]
    buttons += (offer.button(ENGLISH, Tone.GOOD) for offer in services.hooks.play_button)
    await channel.send(**for_sending(Post(text, controls=[Buttons(buttons)])))


async def _play_at_once(channel_id: int, click: Click, game_id: str) -> None:
    """Start a game against computers. Its table is in another channel, to leave the hand room."""
    click.presenter(game_id)  # which refuses an unknown game

    def prepare(table: Table) -> Table:
        options = {**table.options, table.game.length.name: table.game.length_named("standard")}
        return lobby.against_computers(replace(table, options=options), click.user_id)

    host, guild_id = click.person, click.interaction.guild_id
    table = await click.services.tables.open(game_id, host, guild_id, channel_id, prepare)
    # The page holds only the latest messages, and its Games button needs this one among them.
    assert click.interaction.message is not None
    await _welcome(click.interaction.message.channel, click.services, _ANOTHER)
    with click.services.answers.at(table.id):
        await click.show_hand(table)
    await click.interaction.message.delete()
