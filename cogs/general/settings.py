"""`/settings`, and the offer of quiet hours at someone's first table."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.delivery import replies
from bot.delivery.languages import discord_language, language_of, personal_language
from bot.errors import Refusal
from bot.interactions import choices
from bot.interactions.click import Click
from bot.interactions.cog import Cog, handles
from bot.interactions.translator import described
from bot.messages.actions import Action, UnknownControl, Verb, no_payload
from bot.messages.blocks import (
    MENU_LIMIT,
    Button,
    Buttons,
    Choice,
    Form,
    Menu,
    Screen,
    TextField,
    Tone,
    lines,
    small,
)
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
    Pings.CHANNEL: Phrase("Pings: in the channel"),
    Pings.DM: Phrase("Pings: by direct message"),
    Pings.OFF: Phrase("Pings: off"),
}
_AS_DISCORD = "discord"
_LANGUAGES = [
    app_commands.Choice(name=described("The same as Discord"), value=_AS_DISCORD),
    *(app_commands.Choice(name=language(code).name, value=code) for code in codes()),
]
_SWITCH = {"on": True, "off": False}
# For each stored setting, what the values of its option and of its controls mean.
_VALUES: dict[str, dict[str, Any]] = {
    "pings": {pings.value: pings for pings in Pings},
    "text_display": {"text": True, "pictures": False},
    "confirms": {**_SWITCH},
    "invitations": {**_SWITCH},
    "language": {_AS_DISCORD: "", **{code: code for code in codes()}},
}
_SUGGESTED = "23:00-07:00"
_OFFER = Phrase(
    "**Shall Kamon leave you alone at night?**\n"
    "In quiet hours, such as **23:00 to 07:00**, your clock stops and your pings wait."
)


def _city_and_hours(detail: str) -> tuple[str, str]:
    city, _, hours = detail.partition("|")
    return city, hours


def _name_and_value(detail: str) -> tuple[str, str]:
    name, _, value = detail.partition(" ")
    if value not in _VALUES.get(name, ()):
        raise UnknownControl
    return name, value


SETTINGS = Verb("settings", no_payload)
SET = Verb("set", _name_and_value)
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
        picked = zip(_VALUES, (pings, display, confirmations, invitations, language), strict=True)
        changes = {name: _VALUES[name][value] for name, value in picked if value}
        change = partial(self._change, time_zone=time_zone, quiet_hours=quiet_hours, **changes)
        await self.bot.run_command(interaction, change)

    @settings.autocomplete("time_zone")
    async def suggest_zones(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        places = await asyncio.to_thread(zones_like, typed, MENU_LIMIT)
        return [app_commands.Choice(name=place.label, value=place.zone) for place in places]

    async def cog_load(self) -> None:
        self.services.hooks.company.append(self._offer_quiet_hours)

    async def _offer_quiet_hours(self, interaction: discord.Interaction, pace: Pace) -> None:
        if pace is Pace.LIVE:
            return
        preferences, user_id = self.services.preferences, interaction.user.id
        with suppress(discord.HTTPException, StorageError):  # their next table will ask instead
            had = await preferences.of(user_id)
            if not had.asked and had.quiet_from == had.quiet_until:
                await replies.privately(interaction, _offer(language_of(interaction)), anew=True)
                await preferences.change(user_id, asked=True)

    @handles(SETTINGS)
    async def open_panel(self, click: Click) -> None:
        await self._change(click)

    @handles(SET)
    async def set_one(self, click: Click, name: str, value: str) -> None:
        await self._change(click, **{name: _VALUES[name][value]})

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
            await self._change(click, time_zone=city, quiet_hours=hours)
        except Refusal as refusal:
            # The button carries what was typed, so that a slip need not be retyped.
            again = ASK_QUIET_HOURS(clipped(city.replace("|", " "), 40), clipped(hours, 30))
            preferences = await self.services.preferences.of(click.user_id)
            await click.answer(settings_screen(preferences, now(), (refusal.reason, again)))

    @handles(NO_QUIET_HOURS)
    async def decline(self, click: Click) -> None:
        had = await self.services.preferences.of(click.user_id)
        if had.quiet_from != had.quiet_until:
            await self._change(click)
            return
        await click.tell(Phrase("You have no quiet hours. `/settings` sets them at any time."))

    async def _change(
        self, click: Click, time_zone: str | None = None, quiet_hours: str | None = None, **new: Any
    ) -> None:
        if time_zone is not None:
            new["time_zone"] = await asyncio.to_thread(read_zone, time_zone)
        if quiet_hours is not None:
            new["quiet_from"], new["quiet_until"] = read_quiet_hours(quiet_hours)
            new["asked"] = True
        new["discord_language"] = discord_language(click.interaction)
        preferences = await self.services.preferences.change(click.user_id, **new)
        await click.answer(settings_screen(preferences, now()))


def _offer(say: Language) -> Screen:
    buttons = [
        Button(say("Set quiet hours"), ASK_QUIET_HOURS("", ""), Tone.MAIN),
        Button(say("Not now"), NO_QUIET_HOURS()),
    ]
    return Screen([say(_OFFER), Buttons(buttons)])


def settings_screen(
    preferences: Preferences, now: float, refused: tuple[Phrase, Action] | None = None
) -> Screen:
    """Show the settings. If the form was `refused`, that is why, and what opens it again."""
    local = datetime.fromtimestamp(now, zone_named(preferences.time_zone))
    start, end = preferences.quiet_from, preferences.quiet_until
    say, away = personal_language(preferences), vacation_until(preferences, now)
    span = say("{start} to {end}", start=clock_face(start), end=clock_face(end))
    text = lines(
        f"### {say('Your settings')}",
        say(
            "**Time zone:** {zone}, where it is {time}",
            zone=literal(preferences.time_zone),
            time=f"{local:%H:%M}",
        ),
        say("**Quiet hours:** {hours}", hours=say("none") if start == end else span),
        say("**Away:** until {date}", date=date(away)) if away else None,
        small(say("In quiet hours your clock stops and your pings wait, except in live games.")),
    )
    hours = say("off") if start == end else f"{clock_face(start)}-{clock_face(end)}"
    reason, form = refused or (None, ASK_QUIET_HOURS("", hours))
    pings = [
        Choice(say(label), SET("pings", way), chosen=way is preferences.pings)
        for way, label in _PINGS.items()
    ]
    labels = {_AS_DISCORD: say("Language: the same as Discord")}
    labels |= {code: say("Language: {language}", language=language(code).name) for code in codes()}
    languages = [
        Choice(label, SET("language", code), chosen=code == (preferences.language or _AS_DISCORD))
        for code, label in labels.items()
    ]
    return Screen(
        [
            lines(text, f"⚠️ {say(reason)}" if reason else ""),
            Buttons([Button(say("🌙 Time zone and quiet hours"), form)]),
            Menu(say("Pings"), pings),
            Menu(say("Language"), languages),
            Buttons(list(_switches(preferences, say))),
        ]
    )


def _switches(preferences: Preferences, say: Language) -> Iterator[Button]:
    for name, label, (on, off) in (
        ("confirms", Phrase("Confirm each move: {switch}"), _SWITCH),
        ("invitations", Phrase("Pings for invitations: {switch}"), _SWITCH),
        ("text_display", Phrase("Text for pictures: {switch}"), _VALUES["text_display"]),
    ):
        is_on = getattr(preferences, name)
        words = say(label, switch=say("on") if is_on else say("off"))
        yield Button(words, SET(name, off if is_on else on), Tone.GOOD if is_on else Tone.PLAIN)
