"""Running the bot on a database that has lost a sector."""

from contextlib import suppress

from bot.cli.health import pulse_file
from data.backups import BackupFolder
from data.errors import Damaged
from data.maintenance import check_up
from tests.standin.process import kamon, until
from tests.standin.seeding import query, seed_tables
from tests.standin.server import TOKEN, stand_in
from tests.support.restoring import zero_sector


def spoil(database, table="reviews"):
    """By default it is one that nothing reads until somebody asks."""
    ((page,),) = query(database, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    zero_sector(database, (page - 1) * 4096)


def pulse_of(database):
    with suppress(FileNotFoundError):
        return pulse_file(database).read_text()
    return ""


async def back_up_through_damage(folder, **settings):
    await seed_tables(database := folder / "kamon.sqlite3", 4)
    spoil(database)
    backups, bad = BackupFolder(database), 0
    async with (
        stand_in() as discord,
        kamon(discord.port, folder, "run", DISCORD_TOKEN=TOKEN, **settings),
    ):
        await until(lambda: "damaged" in pulse_of(database) or backups.listed())
    for backup in backups.listed():
        try:
            check_up(backup.path)
        except Damaged:
            bad += 1
    return {"bad_backups": bad}
