"""The one error handler, for commands and clicks alike."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.delivery import replies
from bot.delivery.api_monitor import CALL_FAILURES, DiscordUnavailable
from bot.delivery.languages import language_of
from bot.errors import Refusal
from bot.screens.dialogs import notice
from data.errors import StorageError

log = logging.getLogger(__name__)

_TWO_BOTS = (
    "Discord would not take a prompt answer. If this repeats, another bot is most likely running "
    "on this token and answering first, such as a forgotten `make run`. "
    "Stop it, or reset the token."
)


@asynccontextmanager
async def explained(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Whatever goes wrong in the block, the person hears why."""
    try:
        yield
    except Exception as error:
        await explain(interaction, error)


async def explain(interaction: discord.Interaction, error: BaseException) -> None:
    say = language_of(interaction)
    match error:
        case Refusal():
            text = say(error.reason)
        case StorageError():
            log.error("The database failed: %s", error)
            text = say(
                "That was **not saved**: Kamon cannot use its database just now. Try again soon."
            )
        case discord.HTTPException() if error.code in replies.UNANSWERABLE:
            _log_lost_answer(interaction, error)
            return
        case DiscordUnavailable():
            log.warning("Discord did not take a call: %s", error)
            text = say("Discord is having trouble. Press Play to see how the game stands.")
        case _:
            log.error("An interaction failed", exc_info=error)
            text = say(
                "Something went wrong on Kamon's side. Press Play to see how the game stands."
            )
    try:
        await replies.privately(interaction, notice(f"⚠️ {text}"), anew=True)
    except CALL_FAILURES as failure:
        _log_lost_answer(interaction, failure)


def _log_lost_answer(interaction: discord.Interaction, error: Exception) -> None:
    code = error.code if isinstance(error, discord.HTTPException) else None
    # Discord also calls an interaction unknown once another bot has answered it.
    if code == replies.ANSWERED or (code == replies.TOO_LATE and "slow" not in interaction.extras):
        log.warning(_TWO_BOTS)
    else:
        log.warning("An answer did not reach Discord in time. What was saved stands: %s", error)
