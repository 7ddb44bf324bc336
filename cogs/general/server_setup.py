"""`/setup`."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.interactions.access import managed_by
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.opening import ROLE_PING_HOURS
from bot.interactions.venue import games_channels, permission_warning
from bot.messages.actions import UnknownControl, Verb, a_text, no_payload
from bot.messages.blocks import (
    Button,
    Buttons,
    Choice,
    Menu,
    Picked,
    Picker,
    Screen,
    Tone,
    lines,
    small,
)
from bot.messages.language import Language, codes, language
from bot.screens.parts import Offer
from bot.screens.timing import pace_label
from data.records import Pace, ServerSettings

SET_CHANNELS = Verb("setup-channels", no_payload)
SET_ROLE = Verb("setup-role", no_payload)
SET = Verb("setup", a_text)  # with a key of _choices


def _choices(say: Language) -> dict[str, tuple[str, str, object]]:
    """Return the name, label and value of each choice's setting, by the choice's key."""
    return {
        "channel": ("threads", say("Tables in the channel"), False),
        "threads": ("threads", say("A thread for each table"), True),
        **{str(pace): ("pace", pace_label(pace, say), pace) for pace in Pace},
        "full": ("short", say("Standard games"), False),
        "short": ("short", say("Short games"), True),
        "language": ("language", say("The server's language"), ""),
        **{f"language {code}": ("language", language(code).name, code) for code in codes()},
    }


class ServerSetup(Cog):
    @app_commands.command(name="setup", description="Where and how tables open on this server")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def show(self, interaction: discord.Interaction) -> None:
        await self.bot.run_command(interaction, self._change)

    @handles(SET_CHANNELS)
    async def set_channels(self, click: Click) -> None:
        await self._change(click, channels=click.picked)

    @handles(SET_ROLE)
    async def set_role(self, click: Click) -> None:
        role_id = next(iter(click.picked), None)
        if role_id and role_id == click.interaction.guild_id:
            raise Refusal("Kamon does not ping everyone. Choose a role that people can take.")
        await self._change(click, role_id=role_id)

    @handles(SET)
    async def set_choice(self, click: Click, key: str) -> None:
        if (chosen := _choices(click.say).get(key)) is None:
            raise UnknownControl
        name, _, value = chosen
        await self._change(click, **{name: value})

    async def _change(self, click: Click, **changes: Any) -> None:
        guild, servers = managed_by(click), self.services.store.servers
        server = await (servers.change(guild.id, **changes) if changes else servers.of(guild.id))
        self.services.languages.server_has_chosen(guild.id, server.language)
        await click.answer(setup_screen(guild, server, self.services.hooks.setup_button, click.say))


def setup_screen(
    guild: discord.Guild, server: ServerSettings, pages: Sequence[Offer], say: Language
) -> Screen:
    def menu(setting: str) -> Menu:
        choices = [
            Choice(label, SET(key), chosen=getattr(server, name) == value)
            for key, (name, label, value) in _choices(say).items()
            if name == setting
        ]
        return Menu(say("Choose one"), choices)

    channels = [channel.id for channel in games_channels(guild, server)]
    role = [server.role_id] if server.role_id and guild.get_role(server.role_id) else []
    apart = say("At most every {time}", time=say.duration(ROLE_PING_HOURS, "hour"))
    warning = next(filter(None, _warnings(guild, server, say)), None)
    for_all = guild.default_notifications is discord.NotificationLevel.all_messages
    noisy = for_all and not (server.threads or warning)
    noise = say("⚠️ This server notifies everyone of every turn.")
    threads = Button(say("A thread for each table"), SET("threads"), Tone.MAIN)
    return Screen(
        [
            lines(f"### {say('Set-up')}", say("**Where tables open, and their language**")),
            Picker(Picked.CHANNELS, say("Any channel"), SET_CHANNELS(), channels),
            menu("threads"),
            menu("language"),
            say("**Unless the host chooses**"),
            menu("pace"),
            menu("short"),
            lines(say("**Ping when seats open**"), small(apart)),
            Picker(Picked.ROLE, say("No role"), SET_ROLE(), role),
            warning or (noise if noisy else ""),
            Buttons([*([threads] if noisy else []), *(page.button(say) for page in pages)]),
        ]
    )


def _warnings(guild: discord.Guild, server: ServerSettings, say: Language) -> Iterator[str]:
    for channel in games_channels(guild, server):
        yield permission_warning(channel, say, new_thread=server.threads)
    role = guild.get_role(server.role_id or 0)
    if role and not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        yield say("⚠️ That role will hear nothing until its settings allow anyone to mention it.")
