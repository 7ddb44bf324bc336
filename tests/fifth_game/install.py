"""Adding High Card to a copy of the source, as a fifth game would be added.

`python -m tests.fifth_game.install FOLDER` makes such a copy, in which any test can then be run.
"""

import shutil
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def install(folder):
    for name in ("bot", "cogs", "data", "engines", "benchmarks", "tests"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "pyproject.toml", folder)

    for name in ("engines", "cogs"):
        shutil.copytree(HERE / name / "high_card", folder / name / "high_card")
    catalog, opening = folder / "engines" / "catalog.py", "_CLASSES = (\n"
    line = '    "engines.high_card:HighCard",\n'
    catalog.write_text(catalog.read_text().replace(opening, opening + line))


if __name__ == "__main__":
    install(Path(sys.argv[1]))
