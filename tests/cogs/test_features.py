"""A feature is one package, and the bot works without it."""

import pytest

from bot import app
from bot.cli.backup import backup
from cogs import GAME_PACKAGES, PACKAGES
from engines.catalog import GAMES
from tests.support.club import open_club
from tests.support.messages import labels, text


@pytest.mark.parametrize("package", sorted({*PACKAGES} - {*GAME_PACKAGES}))
async def test_a_game_is_played_and_restored_without_it(tmp_path, monkeypatch, caplog, package):
    monkeypatch.setattr(app, "COGS", [name for name in app.COGS if name != f"{package}.cog"])
    async with open_club(tmp_path / "kamon.sqlite3") as club:
        await club.start(GAMES["elements"])
        backup(club.settings, file := tmp_path / "backup")
        await club.fast_forward()
        await club.put_back(file)
        assert "Game over" in text(club.table)
        assert ("Review" in labels(club.table)) == (package != "cogs.review")
        assert ("ratings" in text(await club.more(club.ben))) == (package != "cogs.standings")
    assert "ERROR" not in caplog.text
