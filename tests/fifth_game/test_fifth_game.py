"""A new game is two packages and a line in the catalog."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fifth_game.install import install


@pytest.fixture
def copy(tmp_path):
    install(tmp_path)
    return tmp_path


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=120, check=False
    )


def test_it_is_played_to_its_end_through_the_real_bot(copy):
    played = run(copy, sys.executable, "-m", "tests.fifth_game.play")
    assert played.returncode == 0, played.stderr
    assert "Traceback" not in played.stderr  # the bot logs a failure, and carries on
    seen = json.loads(played.stdout)
    assert "High Card" in seen["help"]
    assert "Most tricks wins" in seen["high-card rules"]
    assert "Step 1 of 5" in seen["high-card learn"]
    assert "Short game" in seen["lobby"]
    assert "about" not in seen["lobby"]  # it has no durations.json
    assert "**Aiko** · 0 points" in seen["as text"]
    assert all(words in seen["result"] for words in ("High Card · Game over", "Final standings"))
    assert seen["background"] == [56, 16, 24]
    assert len(seen["movers"]) == 12
    assert set(seen["movers"]) == {"PERSON", "PLAN", "COMPUTER"}


def test_the_import_contracts_keep_other_code_out_of_it(copy):
    strangers = "bot.errors", "cogs.elements.art", "engines.elements.moves", "engines.seating"
    for module in strangers:
        with (copy / f"{module.replace('.', '/')}.py").open("a") as file:
            file.write("def later():\n    import engines.high_card\n")
    report = run(copy, Path(sys.executable).with_name("lint-imports"), "--no-cache").stdout
    broken = [line for line in report.splitlines() if " -> " in line]
    assert broken == [f"{module} -> engines.high_card" for module in strangers]
