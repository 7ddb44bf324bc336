"""`/away`."""

import discord
from discord import app_commands

from bot.interactions.click import Click
from bot.interactions.cog import Cog
from bot.interactions.translator import described
from bot.messages.blocks import Screen, small
from bot.messages.language import Language
from bot.messages.markup import date
from bot.services import now
from bot.tables.vacations import DAYS_A_YEAR, LONGEST_DAYS, vacation_until, with_vacation
from data.limits import Allowance


class Away(Cog):
    @app_commands.command(description="Stop your clocks and pings for some days")
    @app_commands.describe(
        days=described(
            "How many days from now, up to {most}. 0 says that you are back", most=LONGEST_DAYS
        )
    )
    async def away(
        self, interaction: discord.Interaction, days: app_commands.Range[int, 0, LONGEST_DAYS]
    ) -> None:
        await self.bot.run_command(interaction, _go_away, days)


async def _go_away(click: Click, days: int) -> None:
    preferences, began = click.services.preferences, now()
    erased = await click.services.store.allowances.used(click.person.pseudonym, Allowance.VACATION)
    vacations = with_vacation(await preferences.of(click.user_id), began, days, erased)
    until = vacation_until(await preferences.change(click.user_id, vacations=vacations), began)
    await click.answer(_away_screen(until, click.say))


def _away_screen(until: float | None, say: Language) -> Screen:
    if until is None:
        return Screen([say("**You are back.** Your clocks and pings go on.")])
    effect = say(
        "Your clocks and pings are stopped, except in live games and tournaments. Your "
        "tables wait for you, unless the others agree to go on with a stand-in. Its "
        "result then counts for your rating."
    )
    limit = say(
        "`/away days: 0` ends it early. The limit is {most} days in any year.", most=DAYS_A_YEAR
    )
    return Screen([say("🏖️ **You are away until {date}.**", date=date(until)), effect, small(limit)])
