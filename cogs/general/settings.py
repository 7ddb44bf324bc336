"""`/settings`, and the offer of quiet hours at someone's first table."""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.errors import Refusal
from bot.interactions import choices, failures
from bot.interactions.click import Click
from bot.interactions.router import RoutingBot
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import MENU_LIMIT, Button, Buttons, Screen, Tone, lines, small
from bot.messages.forms import Form, TextField
from bot.messages.markup import date
from bot.messages.words import clipped, literal
from bot.screens.dialogs import notice
from bot.services import now
from bot.tables.hours import zone_named
from bot.tables.vacations import vacation_until
from cogs.general.quiet_hours import clock_face, read_quiet_hours
from cogs.general.zones import read_zone, zones_like
from data.errors import StorageError
from data.records import Pace, Pings, Preferences

_PINGS = {Pings.CHANNEL: "In the channel", Pings.DM: "By direct message", Pings.OFF: "Off"}
_SUGGESTED = "23:00-07:00"
_OFFER = """\
**Shall Kamon leave you alone at night?**
In quiet hours, such as **23:00 to 07:00**, your clock stops and your pings wait."""


def _city_and_hours(detail: str) -> tuple[str, str]:
    city, _, hours = detail.partition("|")
    return city, hours


ASK_QUIET_HOURS = Verb("quiet?", _city_and_hours, separator="|")
SAVE_QUIET_HOURS = Verb("quiet", no_payload)
NO_QUIET_HOURS = Verb("not-quiet", no_payload)


class PersonalSettings(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self._services = bot.services
        self._in_progress = bot.in_progress
        bot.routes.add(ASK_QUIET_HOURS, self.open_form)
        bot.routes.add(SAVE_QUIET_HOURS, self.save_form)
        bot.routes.add(NO_QUIET_HOURS, self.decline)

    @app_commands.command(description="Your time zone, quiet hours, pings and display")
    @app_commands.describe(
        time_zone="A big city near you, or an offset such as UTC+2",
        quiet_hours="Such as 22-7, up to 12 hours, or off. Your clock stops and your pings wait",
        pings="How to tell you that it is your turn",
        display="Pictures, or text for a screen reader",
        confirmations="Whether a move is previewed before it is made",
        invitations="Whether an invitation to a table pings you",
    )
    @app_commands.choices(
        pings=[app_commands.Choice(name=n, value=str(v)) for v, n in _PINGS.items()],
        display=choices.named("pictures", "text"),
        confirmations=choices.named("on", "off"),
        invitations=choices.named("on", "off"),
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        time_zone: str | None = None,
        quiet_hours: str | None = None,
        pings: str | None = None,
        display: str | None = None,
        confirmations: str | None = None,
        invitations: str | None = None,
    ) -> None:
        picked = {
            "pings": pings and Pings(pings),
            "text_display": display and display == "text",
            "confirms": confirmations and confirmations == "on",
            "invitations": invitations and invitations == "on",
        }
        changes = {name: value for name, value in picked.items() if value is not None}
        async with failures.explained(interaction):
            await self._change(interaction, time_zone, quiet_hours, **changes)

    @settings.autocomplete("time_zone")
    async def suggest_zones(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        places = await asyncio.to_thread(zones_like, typed, MENU_LIMIT)
        return [app_commands.Choice(name=place.label, value=place.zone) for place in places]

    @commands.Cog.listener()
    async def on_seated(self, interaction: discord.Interaction, pace: Pace) -> None:
        if pace is Pace.LIVE or not self._in_progress.admit(interaction):
            return
        preferences, user_id = self._services.preferences, interaction.user.id
        with suppress(discord.HTTPException, StorageError):  # their next table will ask instead
            had = await preferences.of(user_id)
            if not had.asked and had.quiet_from == had.quiet_until:
                await replies.privately(interaction, _offer(), anew=True)
                await preferences.change(user_id, asked=True)

    async def open_form(self, click: Click, city: str, hours: str) -> None:
        zone = (await self._services.preferences.of(click.user_id)).time_zone
        fields = [
            TextField(
                "zone",
                "A big city near you",
                "Munich, or UTC+2",
                city or ("" if zone == "UTC" else zone),
            ),
            TextField("hours", "Quiet hours, or off", _SUGGESTED, hours or _SUGGESTED),
        ]
        await click.open_form(Form("Quiet hours", fields), SAVE_QUIET_HOURS())

    async def save_form(self, click: Click) -> None:
        city, hours = click.answers.get("zone", ""), click.answers.get("hours", "")
        try:
            await self._change(click.interaction, time_zone=city, quiet_hours=hours)
        except Refusal as refusal:
            await click.answer(_offer(city, hours, f"⚠️ {refusal}"))

    async def decline(self, click: Click) -> None:
        await click.answer(notice("You have no quiet hours. `/settings` sets them at any time."))

    async def _change(
        self,
        interaction: discord.Interaction,
        time_zone: str | None,
        quiet_hours: str | None,
        **changes: Any,
    ) -> None:
        if time_zone is not None:
            changes["time_zone"] = await asyncio.to_thread(read_zone, time_zone)
        if quiet_hours is not None:
            changes["quiet_from"], changes["quiet_until"] = read_quiet_hours(quiet_hours)
            changes["asked"] = True
        preferences = await self._services.preferences.change(interaction.user.id, **changes)
        await replies.privately(interaction, settings_screen(preferences, now()))


def _offer(city: str = "", hours: str = "", warning: str = "") -> Screen:
    """The button carries what was typed, so that a slip need not be typed again."""
    typed = clipped(city.replace("|", " "), 40), clipped(hours, 30)
    buttons = [
        Button("Set quiet hours", ASK_QUIET_HOURS(*typed), Tone.MAIN),
        Button("Not now", NO_QUIET_HOURS()),
    ]
    return Screen([_OFFER, warning, Buttons(buttons)])


def settings_screen(preferences: Preferences, now: float) -> Screen:
    local = datetime.fromtimestamp(now, zone_named(preferences.time_zone))
    start, end = preferences.quiet_from, preferences.quiet_until
    quiet = "none" if start == end else f"{clock_face(start)} to {clock_face(end)}"
    away = vacation_until(preferences, now)
    text = lines(
        "### Your settings",
        f"**Time zone:** {literal(preferences.time_zone)}, where it is {local:%H:%M}",
        f"**Quiet hours:** {quiet}",
        f"**Pings:** {_PINGS[preferences.pings].lower()}",
        f"**Display:** {'text' if preferences.text_display else 'pictures'}",
        f"**Confirmations:** {'on' if preferences.confirms else 'off'}",
        f"**Invitations:** {'on' if preferences.invitations else 'off'}",
        f"**Away:** until {date(away)}" if away else None,
        small(
            "Change them with the options of `/settings`. "
            "In quiet hours your clock stops and your pings wait, except in live games."
        ),
    )
    return Screen([text])
