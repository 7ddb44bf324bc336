"""Keeps this release's stored formats as a fixture: `python -m tests.support.keep_release`."""

import asyncio
import gzip
import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cogs.review import service as reviews
from data.maintenance import copying, opened
from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.daily import play
from tests.support.league import League
from tests.support.messages import control, labels, onward, text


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


async def review_of(club, member):
    screen = await club.press(member, club.table, "Review")
    table = await club.stored()
    if "Look for more" in labels(screen):
        await club.press(member, screen, "Look for more")
    review = await club.reviews.stored(table.id, member.id)
    assert "opinion" in text(screen)
    return {"table": table.id, "chances": [finding.chances for finding in review.findings]}


async def tournament_under_way(club):
    league = League(club)
    await league.open(GAMES["elements"], 0)
    for member in (club.ben, club.cleo, club.dario):
        await club.press(member, league.message, "Join")
    await club.press(league.organiser, league.message, "Start now")
    await league.play(next(table for table in await league.tables() if table.is_open))
    return {
        "button": control(league.message, "Standings").custom_id,
        "games": [[game.seats, game.points or []] for game in (await league.stored()).fixtures],
    }


async def night_in_a_break(club):
    """It has a channel of its own, so that the league's post can be told from its."""
    usual, club.channel = club.channel, club.guild.create_text_channel("evenings")
    night = League(club)
    await night.open(GAMES["elements"], 0, pace="live")
    for member in (club.cleo, club.dario):
        await club.press(member, night.message, "Join")
    await club.press(night.organiser, night.message, "Start now")
    await night.play_out()
    club.channel, club.watched = usual, None
    return (await night.stored()).id


async def a_regular(club):
    """Dario has enough tables for as long as the league runs."""
    screen = await club.press(club.dario, await club.slash(club.dario, "tables"), "Keep me playing")
    await club.press(club.dario, screen, "1")
    return (await club.export(club.dario))["keep_me_playing"][0]["games"]


async def daily_deals(club):
    """One that is finished, and one that is under way."""
    await play(club, club.aiko)
    hand = await play(club, club.ben, taps=2)
    return {
        "move": onward(hand)[0].custom_id,
        "results": (await club.export(club.aiko))["daily_results"],
    }


async def main(folder):
    kept, reviewed = [], []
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
                reviewed.append(await review_of(club, club.ben))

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
            features = {
                "verbs": sorted(club.env.bot.routes.handlers),
                "night": await night_in_a_break(club),
                "tournament": await tournament_under_way(club),
                "regular": await a_regular(club),
                "server": {"pace": "slow", "short": True, "channels": (club.channel.id,)},
                "reviews": reviewed,
                "daily": await daily_deals(club),
            }
            await club.services.store.servers.change(club.guild.id, **features["server"])
            with opened(club.database) as source, copying(source, copy, club.database):
                pass  # a backup's stamp would have its games rewound
        (folder / "kamon.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    copy.unlink()
    (folder / "tables.json").write_text("[\n" + ",\n".join(map(json.dumps, kept)) + "\n]\n")
    (folder / "features.json").write_text(json.dumps(features) + "\n")


if __name__ == "__main__":
    release = Path(__file__).parents[1] / "releases" / version("kamon-bot")
    release.mkdir()  # never over a release that is kept already
    with patch.object(reviews, "_EFFORT", 0.02):
        asyncio.run(main(release))
