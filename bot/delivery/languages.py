"""Which language a message is in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.gamekit.presenter import AnyPresenter
from bot.messages.language import ENGLISH, Language, language
from bot.runtime.preferences import PreferenceCache
from bot.tables.hours import HOUR
from bot.tables.table import Table
from data.errors import StorageError
from data.records import Preferences
from data.settings import ServerStore

_CACHED_SERVERS = 4096


def language_of(interaction: discord.Interaction) -> Language:
    """Return the language for a private answer to this interaction."""
    return language(interaction.extras.get("language") or interaction.locale.value)


def personal_language(preferences: Preferences) -> Language:
    return language(preferences.language or preferences.discord_language)


def discord_language(interaction: discord.Interaction) -> str:
    spoken = language(interaction.locale.value)
    return "" if spoken is ENGLISH else spoken.code


@dataclass
class Languages:
    client: discord.Client
    preferences: PreferenceCache
    servers: ServerStore
    now: Callable[[], float]

    def __post_init__(self) -> None:
        self.presenters: dict[str, AnyPresenter] = {}  # by the game's id
        self._chosen = TTLCache[int, str](_CACHED_SERVERS, HOUR, self.now)

    async def note(self, interaction: discord.Interaction) -> None:
        """Tell `language_of` the person's choice. Nothing is stored of a mere onlooker."""
        with suppress(StorageError):  # the answer is then in their Discord language
            preferences = await self.preferences.of(interaction.user.id)
            interaction.extras["language"] = preferences.language
            if preferences != Preferences():
                await self.remember(interaction)

    async def remember(self, interaction: discord.Interaction) -> None:
        """Store a person's Discord language, for the messages that answer no click."""
        person, code = interaction.user.id, discord_language(interaction)
        with suppress(StorageError):
            if (await self.preferences.of(person)).discord_language != code:
                await self.preferences.change(person, discord_language=code)

    async def of_person(self, user_id: int) -> Language:
        return personal_language(await self.preferences.of(user_id))

    async def of_server(self, guild_id: int) -> Language:
        if (chosen := self._chosen.get(guild_id)) is None:
            stored = await self.servers.of(guild_id)
            chosen = self._chosen.setdefault(guild_id, stored.language)
        guild = self.client.get_guild(guild_id)
        return language(chosen or (guild.preferred_locale.value if guild else ""))

    def server_has_chosen(self, guild_id: int, code: str) -> None:
        self._chosen[guild_id] = code

    async def of_table(self, table: Table) -> Language:
        """Return the language of a table's public messages: its server's, or its one player's."""
        if table.guild_id is not None:
            return await self.of_server(table.guild_id)
        return await self.of_person(table.players[0]) if table.players else ENGLISH

    async def presenter_at(self, table: Table) -> AnyPresenter:
        """The presenter for a table's public messages."""
        return self.presenters[table.game_id].speaking(await self.of_table(table))
