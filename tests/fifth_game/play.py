"""Plays High Card through the real bot, in a copy that has it, and prints what the players saw."""

import asyncio
import json
from io import BytesIO
from pathlib import Path

from PIL import Image

from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.messages import alts, labels, text


async def main():
    async with open_club(Path("kamon.sqlite3")) as club:
        seen = {
            command: text(await club.slash(club.aiko, command))
            for command in ("high-card rules", "high-card learn")
        }
        seen["help"] = labels(await club.slash(club.aiko, "help"))
        await club.lobby(GAMES["high-card"], [club.aiko, club.ben], computers=1, tricks=4)
        seen["lobby"] = text(club.table)
        await club.press(club.aiko, club.table, "Start")
        await club.decide_ahead(await club.other())
        seen["as text"] = await club.as_text()
        await club.play_out()
        (png,) = club.pictures(club.table)
        picture = Image.open(BytesIO(png)).convert("RGB")
        seen["background"] = picture.getpixel((0, picture.height - 1))
        seen["result"] = text(club.table) + alts(club.table)
        seen["movers"] = [mover.name for mover in await club.movers()]
    print(json.dumps(seen))


if __name__ == "__main__":
    asyncio.run(main())
