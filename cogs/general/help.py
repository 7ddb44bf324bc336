"""`/help`."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery import renderer, replies
from bot.drawing.palette import Ink
from bot.gamekit.presenter import Presenter
from bot.messages.actions import Action, Verb
from bot.messages.blocks import Block, Button, Buttons, Screen, Tone, lines, small
from bot.messages.words import span
from bot.screens.learning import learn_action
from bot.screens.parts import rules_button
from bot.services import KamonBot

_INTRODUCTION = """\
## Kamon
Tabletop games, at your own pace. Open a table, let friends join or add computers, and press \
**Start**. You are pinged when it is your turn, and **Play** shows your hand to you alone.
-# `/games` lists your tables. `/settings` has your quiet hours and pings.
-# There are also `/stats`, `/leaderboard` and `/privacy`."""


class Help(commands.Cog):
    def __init__(self, bot: KamonBot) -> None:
        self._services = bot.services

    @app_commands.command(name="help", description="See the games, and how to play them here")
    async def show(self, interaction: discord.Interaction) -> None:
        screen = await renderer.draw(help_screen, list(self._services.presenters.values()))
        await replies.privately(interaction, screen)


def help_screen(presenters: Iterable[Presenter[Any]]) -> Screen:
    blocks: list[Block] = [_INTRODUCTION]
    for presenter in presenters:
        game = presenter.game
        facts = (
            f"{span(game.player_counts)} players · about {presenter.length} live · `/{game.id} "
            "start`"
        )
        start = Button(f"Start {presenter.title}", Action(Verb.OPEN, game.id), Tone.MAIN)
        blocks += [
            presenter.cover(),
            lines(presenter.pitch, small(facts)),
            Buttons([start, Button("Learn", learn_action(presenter)), rules_button(presenter)]),
        ]
    return Screen(blocks, Ink.GOLD.rgb)
