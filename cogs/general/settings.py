"""`/settings`, and the offer of quiet hours at someone's first table."""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import replies
from bot.delivery.languages import discord_language, language_of, personal_language
from bot.errors import Refusal
from bot.interactions import choices, failures
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.translator import described
from bot.messages.actions import Verb, no_payload
from bot.messages.blocks import MENU_LIMIT, Button, Buttons, Screen, Tone, lines, small
from bot.messages.forms import Form, TextField
from bot.messages.language import Language, codes, language
from bot.messages.markup import date
from bot.messages.words import clipped, literal
from bot.services import now
from bot.tables.hours import zone_named
from bot.tables.vacations import vacation_until
from cogs.general.quiet_hours import clock_face, read_quiet_hours
from cogs.general.zones import read_zone, zones_like
from data.errors import StorageError
from data.records import Pace, Pings, Preferences
from engines.phrases import Phrase

_PINGS = {
    Pings.CHANNEL: Phrase("**Pings:** in the channel"),
    Pings.DM: Phrase("**Pings:** by direct message"),
    Pings.OFF: Phrase("**Pings:** off"),
}
_AS_DISCORD = "discord"
_LANGUAGES = [
    app_commands.Choice(name=described("The same as Discord"), value=_AS_DISCORD),
    *(app_commands.Choice(name=language(code).name, value=code) for code in codes()),
]
_SUGGESTED = "23:00-07:00"
_OFFER = Phrase(
    "**Shall Kamon leave you alone at night?**\n"
    "In quiet hours, such as **23:00 to 07:00**, your clock stops and your pings wait."
)


def _city_and_hours(detail: str) -> tuple[str, str]:
    city, _, hours = detail.partition("|")
    return city, hours


ASK_QUIET_HOURS = Verb("quiet?", _city_and_hours, separator="|")
SAVE_QUIET_HOURS = Verb("quiet", no_payload)
NO_QUIET_HOURS = Verb("not-quiet", no_payload)


class PersonalSettings(Cog):
    @app_commands.command(description="Your time zone, quiet hours, pings, language and display")
    @app_commands.describe(
        time_zone="A big city near you, or an offset such as UTC+2",
        quiet_hours="Such as 22-7, up to 12 hours, or off. Your clock stops and your pings wait",
        pings="How to tell you that it is your turn",
        display="Pictures, or text for a screen reader",
        confirmations="Whether a move is previewed before it is made",
        invitations="Whether an invitation to a table pings you",
        language="The language of your private screens and direct messages",
    )
    @app_commands.choices(
        pings=choices.among(
            channel=described("In the channel"),
            dm=described("By direct message"),
            off=described("Off"),
        ),
        display=choices.among(pictures=described("Pictures"), text=described("Text")),
        confirmations=choices.SWITCH,
        invitations=choices.SWITCH,
        language=_LANGUAGES,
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
        language: str | None = None,
    ) -> None:
        picked = {
            "pings": pings and Pings(pings),
            "text_display": display and display == "text",
            "confirms": confirmations and confirmations == "on",
            "invitations": invitations and invitations == "on",
            "language": "" if language == _AS_DISCORD else language,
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
    async def on_company(self, interaction: discord.Interaction, pace: Pace) -> None:
        if pace is Pace.LIVE or not self.bot.in_progress.admit(interaction):
            return
        preferences, user_id = self.services.preferences, interaction.user.id
        with suppress(discord.HTTPException, StorageError):  # their next table will ask instead
            had = await preferences.of(user_id)
            if not had.asked and had.quiet_from == had.quiet_until:
                await replies.privately(interaction, _offer(language_of(interaction)), anew=True)
                await preferences.change(user_id, asked=True)

    @handles(ASK_QUIET_HOURS)
    async def open_form(self, click: Click, city: str, hours: str) -> None:
        zone = (await self.services.preferences.of(click.user_id)).time_zone
        say, city = click.say, city or ("" if zone == "UTC" else zone)
        fields = [
            TextField("zone", say("A big city near you"), say("Munich, or UTC+2"), city),
            TextField("hours", say("Quiet hours, or off"), _SUGGESTED, hours or _SUGGESTED),
        ]
        await click.open_form(Form(say("Quiet hours"), fields), SAVE_QUIET_HOURS())

    @handles(SAVE_QUIET_HOURS)
    async def save_form(self, click: Click) -> None:
        city, hours = click.answers.get("zone", ""), click.answers.get("hours", "")
        try:
            await self._change(click.interaction, time_zone=city, quiet_hours=hours)
        except Refusal as refusal:
            await click.answer(_offer(click.say, city, hours, f"⚠️ {click.say(refusal.reason)}"))

    @handles(NO_QUIET_HOURS)
    async def decline(self, click: Click) -> None:
        await click.tell(Phrase("You have no quiet hours. `/settings` sets them at any time."))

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
        changes["discord_language"] = discord_language(interaction)
        preferences = await self.services.preferences.change(interaction.user.id, **changes)
        await replies.privately(interaction, settings_screen(preferences, now()))


def _offer(say: Language, city: str = "", hours: str = "", warning: str = "") -> Screen:
    """Offer quiet hours. The button carries what was typed, so a slip need not be retyped."""
    typed = clipped(city.replace("|", " "), 40), clipped(hours, 30)
    buttons = [
        Button(say("Set quiet hours"), ASK_QUIET_HOURS(*typed), Tone.MAIN),
        Button(say("Not now"), NO_QUIET_HOURS()),
    ]
    return Screen([say(_OFFER), warning, Buttons(buttons)])


def settings_screen(preferences: Preferences, now: float) -> Screen:
    local = datetime.fromtimestamp(now, zone_named(preferences.time_zone))
    start, end = preferences.quiet_from, preferences.quiet_until
    say, away = personal_language(preferences), vacation_until(preferences, now)
    span = say("{start} to {end}", start=clock_face(start), end=clock_face(end))
    switch = {True: say("on"), False: say("off")}
    text = lines(
        f"### {say('Your settings')}",
        say(
            "**Time zone:** {zone}, where it is {time}",
            zone=literal(preferences.time_zone),
            time=f"{local:%H:%M}",
        ),
        say("**Quiet hours:** {hours}", hours=say("none") if start == end else span),
        say(_PINGS[preferences.pings]),
        say("**Language:** {language}", language=say.name)
        if preferences.language
        else say("**Language:** the same as Discord"),
        say("**Display:** text") if preferences.text_display else say("**Display:** pictures"),
        say("**Confirmations:** {switch}", switch=switch[preferences.confirms]),
        say("**Invitations:** {switch}", switch=switch[preferences.invitations]),
        say("**Away:** until {date}", date=date(away)) if away else None,
        small(
            say(
                "Change them with the options of `/settings`. "
                "In quiet hours your clock stops and your pings wait, except in live games."
            )
        ),
    )
    return Screen([text])
