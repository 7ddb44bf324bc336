"""`/settings`."""

import asyncio
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.interactions import failures
from bot.interactions.router import RoutingBot
from bot.messages.blocks import MENU_LIMIT, Screen, lines, small
from bot.messages.words import literal
from bot.services import now
from cogs.general.local_time import clock_face, read_quiet_hours, read_zone, zones_like
from data.records import Pings, Preferences

_PINGS = {Pings.CHANNEL: "In the channel", Pings.DM: "By direct message", Pings.OFF: "Off"}


class PersonalSettings(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services

    @app_commands.command(description="Your time zone, quiet hours and pings")
    @app_commands.describe(
        time_zone="Type a big city near you",
        quiet_hours="Such as 22-7, up to 12 hours, or off. Your clock stops and your pings wait",
        pings="How to tell you that it is your turn",
    )
    @app_commands.choices(
        pings=[app_commands.Choice(name=n, value=str(v)) for v, n in _PINGS.items()]
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        time_zone: str | None = None,
        quiet_hours: str | None = None,
        pings: str | None = None,
    ) -> None:
        async with failures.explained(interaction):
            changes: dict[str, Any] = {"pings": Pings(pings)} if pings else {}
            if time_zone is not None:
                changes["time_zone"] = await asyncio.to_thread(read_zone, time_zone)
            if quiet_hours is not None:
                changes["quiet_from"], changes["quiet_until"] = read_quiet_hours(quiet_hours)
            preferences = await self._services.preferences.change(interaction.user.id, **changes)
            await replies.privately(interaction, settings_screen(preferences, now()))

    @settings.autocomplete("time_zone")
    async def suggest_zones(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        zones = (await asyncio.to_thread(zones_like, typed))[:MENU_LIMIT]
        return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones]


def settings_screen(preferences: Preferences, now: float) -> Screen:
    local = datetime.fromtimestamp(now, ZoneInfo(preferences.time_zone))
    start, end = preferences.quiet_from, preferences.quiet_until
    quiet = "none" if start == end else f"{clock_face(start)} to {clock_face(end)}"
    text = lines(
        "### Your settings",
        f"**Time zone:** {literal(preferences.time_zone)}, where it is {local:%H:%M}",
        f"**Quiet hours:** {quiet}",
        f"**Pings:** {_PINGS[preferences.pings].lower()}",
        small(
            "Change them with the options of `/settings`. "
            "In quiet hours your clock stops and your pings wait, except in live games."
        ),
    )
    return Screen([text])
