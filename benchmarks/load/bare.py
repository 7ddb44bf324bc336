"""The yardstick: a bare discord.py bot that answers every click with one message and picture.

python -m benchmarks.load.bare PORT TOKEN
"""

import sys
from io import BytesIO

import discord

from bot.screens.scenes import scene_at
from cogs.kobayakawa.presenter import KobayakawaPresenter as Presenter
from tests.standin.launch import point_at

PICTURE = Presenter().picture(scene_at(Presenter.lesson.table(Presenter.game_id, 2), 0)).png


class Bare(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        file = discord.File(BytesIO(PICTURE), "picture.png")
        await interaction.response.send_message("Here is your hand.", file=file, ephemeral=True)


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    Bare(intents=discord.Intents(guilds=True), max_messages=None).run(sys.argv[2], log_handler=None)
