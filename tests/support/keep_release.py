"""Keeps this release's stored formats as a fixture: `python -m tests.support.keep_release`."""

import asyncio
import gzip
import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from data.maintenance import back_up
from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.messages import control, text


async def facts_of(club, *buttons):
    table = await club.stored()
    names = {club.aiko: "aiko", club.ben: "ben", club.cleo: "cleo"}
    return {
        "id": table.id,
        "game": table.game_id,
        "status": table.status,
        "moves": [move.notation for move in table.moves],
        "places": table.state.places if table.state else [],
        "buttons": [[names[member], button.custom_id, button.value] for member, button in buttons],
    }


async def leave_a_plan(club):
    while "Your plan:" not in text(await club.decide_ahead(await club.other())):
        await club.turn()


async def main(folder):
    kept = []
    with TemporaryDirectory() as scratch:
        copy = folder / "kamon.sqlite3"
        async with open_club(Path(scratch, "kamon.sqlite3")) as club:
            await club.slash(
                club.cleo, "settings", time_zone="Tokyo", quiet_hours="22-7", pings="dm"
            )
            for game in GAMES.values():
                await club.start(game)
                await club.play_out()
                more = await club.more(club.ben)
                kept.append(
                    await facts_of(
                        club,
                        *(
                            (club.ben, control(more, label))
                            for label in ("Replay", "Log", "Record")
                        ),
                    )
                )
                (record,) = club.pictures(await club.press(club.aiko, club.table, "Record"))
                (folder / f"record-{game.id}.json").write_bytes(record)

                await club.start(game, **{option.name: option.default for option in game.options})
                for _ in range(3):
                    await club.turn()
                await leave_a_plan(club)
                member, _, move = await club.ready_to_move()
                kept.append(
                    await facts_of(club, (member, control(club.table, "Play")), (member, move))
                )

                await club.lobby(game)
                kept.append(await facts_of(club, (club.cleo, control(club.table, "Join"))))
            back_up(club.database, copy, stamped=False)
        (folder / "kamon.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    copy.unlink()
    (folder / "tables.json").write_text("[\n" + ",\n".join(map(json.dumps, kept)) + "\n]\n")


if __name__ == "__main__":
    release = Path(__file__).parents[1] / "releases" / version("kamon-bot")
    release.mkdir()  # never over a release that is kept already
    asyncio.run(main(release))
