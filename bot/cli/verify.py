"""`kamon verify`."""

from pathlib import Path

from bot.errors import CannotRun
from engines.record import LARGEST_FILE, BadRecord, Record


def verify(path: Path) -> None:
    try:
        with path.open("rb") as file:
            record = Record.read(file.read(LARGEST_FILE + 1))
        for number, (seat, notation) in enumerate(record.replay(), 1):
            print(f"{number:4}. seat {seat + 1}: {notation}")
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from None
    except BadRecord as fault:
        raise CannotRun(f"{path} does not verify: {fault}") from None
    places = ", ".join(f"seat {n}: {place}" for n, place in enumerate(record.result.places, 1))
    print(
        f"Verified: a game of {record.game} in {len(record.moves)} moves. Places: {places}.\n"
        f"Seed hash: {record.seed_sha256.lower()}\n"
        "If the table showed this hash from its start, "
        "every deal was fixed before the first move.\n"
        "That does not prove that the operator never looked at the cards."
    )
