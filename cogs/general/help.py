"""`/help`."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.delivery.languages import language_of
from bot.drawing.palette import Ink
from bot.gamekit.presenter import AnyPresenter
from bot.interactions.click import presenters_for, show
from bot.interactions.cog import Cog
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.language import Language
from bot.screens.learning import OPEN_TABLE, learn_action
from bot.screens.parts import rules_button, seat_range


class Help(Cog):
    @app_commands.command(name="help", description="See the games, and how to play them here")
    async def help(self, interaction: discord.Interaction) -> None:
        presenters = list(presenters_for(self.services, interaction).values())
        screen = await self.services.renderer.draw(
            help_screen, presenters, language_of(interaction)
        )
        await show(self.services, interaction, screen)


def help_screen(presenters: Iterable[AnyPresenter], say: Language) -> Screen:
    introduction = say(
        "Tabletop games, at your own pace. Open a table, let friends join or add computers, and "
        "press **Start**. You are pinged when you have something to decide, and **Play** shows "
        "your hand to you alone."
    )
    commands = lines(
        say("`/tables` has open seats, and `/games` your own tables."),
        say("`/settings` has quiet hours, pings, your language and a text display."),
        say(
            "There are also `/history`, `/stats`, `/leaderboard`, `/tournament`, `/away`, "
            "`/privacy` and, for the server's managers, `/setup`."
        ),
    )
    blocks: list[Block] = [lines("## Kamon", introduction, small(commands))]
    for presenter in presenters:
        facts = f"{seat_range(presenter)} · {say(presenter.length)} · `/{presenter.game_id} start`"
        start = Button(
            say("Start {title}", title=presenter.title), OPEN_TABLE(presenter.game_id), Tone.MAIN
        )
        blocks += [
            presenter.cover(),
            lines(say(presenter.pitch), small(facts)),
            Buttons(
                [start, Button(say("Learn"), learn_action(presenter)), rules_button(presenter)]
            ),
        ]
    return Screen(blocks, Ink.GOLD.rgb)
