"""The slash commands in every language. Only their own names stay English."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from bot.messages.language import ENGLISH, Language, language


def worded(words: Callable[[Language], str]) -> locale_str:
    return locale_str(words(ENGLISH), words=words)


def described(english: str, /, **fields: Any) -> locale_str:
    """Mark a text for translation. Literals in `command` and `describe` do not need this."""
    return worded(lambda say: say(english, **fields))


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say = language(locale.value)
        if say is ENGLISH or context.location in (Location.command_name, Location.group_name):
            return None
        if context.location is Location.parameter_name:
            return say(string.message, context="option")
        words = string.extras.get("words")
        return str(words(say)) if words else say(string.message)
