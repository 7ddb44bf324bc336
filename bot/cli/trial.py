"""`kamon doctor --channel`: the calls that a table makes, tried with messages of no table."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TypeVar

import aiohttp
import discord

from bot.delivery import threads
from bot.delivery.api_monitor import CALL_FAILURES
from bot.delivery.components import for_editing, for_sending
from bot.errors import CannotRun
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.permissions import invite_link
from bot.messages.blocks import Post, Screen, lines, small
from bot.screens.hand import Showing, hand_screen
from bot.screens.table import table_post
from bot.tables import turns
from bot.tables.table import Table
from data.records import Mover, Status
from engines.thinking import Level

T = TypeVar("T")
Report = Callable[[bool, str], None]  # whether a step went well, and what to say of it

_HOW_TO_COPY = "In Discord, right-click or long-press the channel, and choose Copy Link."
_NOTICE = small("A test by `kamon doctor`, which will delete it. Its buttons play no game.")
_OURS = "Discord does not take this message, which is a fault in Kamon. Please report this line."
_CURES = {
    **{code: str(cure) for code, cure in threads.REFUSALS.items()},
    10003: f"There is no such channel. {_HOW_TO_COPY}",
    50035: _OURS,
    160005: "Unlock this thread.",
    200000: "The server's AutoMod blocks this message. Exempt the bot's role from that rule.",
}


def channel_id_in(typed: str) -> int:
    """Read a channel's id from an id, a mention, or a link to it or to a message in it."""
    found = re.fullmatch(r"\W*(?:\S+/channels/[^/]+/)?([0-9]{1,19})(?:/[0-9]*)?\W*", typed)
    if found is None:
        raise CannotRun(f"--channel takes a channel's id or link, not {typed!r}. {_HOW_TO_COPY}")
    return int(found[1])


async def try_channel(
    client: discord.Client, channel_id: int, games: Mapping[str, AnyPresenter], report: Report
) -> None:
    trial = _Trial([sample for game in games.values() for sample in _samples_of(game)], report)
    channel = await trial.step(
        "Channel: found",
        client.fetch_channel(channel_id),
        "Allow the bot View Channel there, or mention it in a private thread. If it is not a "
        f"member of that server, invite it: {invite_link(client.application_id or 0)}",
    )
    if isinstance(channel, discord.abc.Messageable):
        try:
            await trial.run(channel)
        finally:
            await trial.tidy_up()
    elif channel:
        report(False, "Channel: it holds no messages. Give a text channel, or a post in a forum.")


class _Trial:
    def __init__(self, samples: Sequence[tuple[str, Post | Screen]], report: Report) -> None:
        self._samples = samples
        self._report = report
        self._posted: list[discord.PartialMessage] = []
        self._thread: discord.Thread | None = None

    async def step(self, name: str, call: Awaitable[T], if_forbidden: str) -> T | None:
        """Make one call and report how it went. `name` says what the call does."""
        try:
            result = await call
        except discord.HTTPException as error:
            otherwise = {403: if_forbidden, 400: _OURS}.get(error.status, "Try again in a while.")
            cause, cure = str(error), _CURES.get(error.code, otherwise)
        except (aiohttp.ClientError, OSError) as error:
            cause, cure = str(error) or "no answer in time", "Check the network, and try again."
        else:
            self._report(True, name)
            return result
        self._report(False, f"{name.replace(': ', ': not ', 1)} ({cause}). {cure}")
        return None

    async def run(self, channel: discord.abc.Messageable) -> None:
        needs = _needs(channel)
        for name, post in self._samples:
            message = await self.step(f"{name}: posted", self._post(channel, post), needs)
            if message:
                await self.step(f"{name}: edited", message.edit(**for_editing(post)), needs)
            elif not self._posted:
                return  # the others would fail alike
        await self._read(channel)
        if isinstance(channel, discord.TextChannel):
            await self._open_thread(channel)

    async def tidy_up(self) -> None:
        cure = "Delete it by hand."
        if self._posted:
            await self.step(f"{len(self._posted)} messages: deleted", self._delete_all(), cure)
        if thread := self._thread:
            await self.step("Thread: archived", thread.edit(archived=True), cure)

    async def _post(self, channel: discord.abc.Messageable, post: Post | Screen) -> discord.Message:
        message: discord.Message = await channel.send(**for_sending(post), silent=True)
        self._posted.append(message)
        return message

    async def _read(self, channel: discord.abc.Messageable) -> None:
        """Read the channel. Without the permission, Discord may answer with no messages."""
        with suppress(*CALL_FAILURES):
            if [message async for message in channel.history(limit=1)]:
                return self._report(True, "History: read")
        return self._report(False, "History: not read. Allow the bot Read Message History there.")

    async def _open_thread(self, channel: discord.TextChannel) -> None:
        self._thread = await self.step(
            "Thread: opened",
            threads.create_thread(channel, "Kamon doctor"),
            "Allow the bot Create Public Threads there, or play without `thread`.",
        )
        if thread := self._thread:
            with suppress(*CALL_FAILURES):  # Discord tells the channel of it, in the bot's name
                async for message in channel.history(limit=5):
                    about = message.reference and message.reference.channel_id
                    if message.type is discord.MessageType.thread_created and about == thread.id:
                        self._posted.append(message)
            _, lobby = self._samples[0]
            await self.step(
                "Lobby in the thread: posted", self._post(thread, lobby), _needs(thread)
            )

    async def _delete_all(self) -> None:
        """Delete the trial's messages, going on past any failure."""
        failure = None
        for message in self._posted:
            try:
                with suppress(discord.NotFound):
                    await message.delete()
            except discord.HTTPException as error:
                failure = error
        if failure:
            raise failure


def _needs(channel: discord.abc.Messageable) -> str:
    if isinstance(channel, discord.Thread):
        return "Allow the bot Send Messages in Threads and Attach Files in the thread's channel."
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return "Allow the bot Connect, Send Messages and Attach Files there."
    return "Allow the bot Send Messages and Attach Files there."


def _samples_of(presenter: AnyPresenter) -> Iterator[tuple[str, Post | Screen]]:
    """Make sample messages from the lesson's table, whose id is no stored table's."""

    def post(table: Table) -> Post:
        plain = table_post(table, presenter)
        return replace(plain, text=lines(plain.text, _NOTICE))

    table, rng = presenter.lesson.table(presenter.game_id, 0), Random(0)
    yield f"{presenter.title}, lobby", post(replace(table, status=Status.LOBBY, state=None))
    yield f"{presenter.title}, table", post(table)
    hand = hand_screen(table, presenter, 0, Showing())
    yield f"{presenter.title}, hand", replace(hand, blocks=[*hand.blocks, _NOTICE])
    while table.to_move is not None:
        move = table.game.computer_move(table.view(table.to_move), rng, Level.EASY)
        table = turns.moved(table, str(move), Mover.PERSON)
    yield f"{presenter.title}, result", post(table)
