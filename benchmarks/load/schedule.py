"""What falls due while the load runs: the end of some people's quiet hours, and deadlines."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import monotonic, time

from bot.tables.hours import HOUR
from tests.standin.seeding import move_to_channel, owe_pings, query

TABLES_PER_CHANNEL = 10
ONE_ASLEEP_IN = 50
DEADLINES_PER_SECOND = 1  # reminders and missed turns in turn

_SECONDS_TO_START = 8


@dataclass(frozen=True)
class Schedule:
    """Its times are those of `monotonic`."""

    start: float
    seconds: float
    morning: float
    asleep: frozenset[int]
    held: dict[int, int]  # the tables that wait for a sleeper, with that person
    deadlines: dict[int, float]  # by table


def prepared(database: Path, seconds: float) -> Schedule:
    """Everyone has quiet hours. Those that are in force end a third of the way through."""
    rng, start, offset = Random(0), round(time()) + _SECONDS_TO_START, monotonic() - time()
    morning = start + round(seconds / 3)
    move_to_channel(database, f"1000000 + (id - 1) / {TABLES_PER_CHANNEL}")

    people = [person for (person,) in query(database, "SELECT person FROM seats")]
    asleep = frozenset(rng.sample(people, len(people) // ONE_ASLEEP_IN))
    # In this zone, the morning is at 07:00 sharp.
    ahead = (7 * HOUR - morning) % (24 * HOUR)
    zone = f"UTC+{ahead // HOUR:02}:{ahead // 60 % 60:02}:{ahead % 60:02}"
    quiet = "INSERT INTO preferences (user_id, time_zone, quiet_from, quiet_until, pings, asked)"
    query(database, f"{quiet} SELECT person, ?, 9 * 60, 17 * 60, 'channel', 1 FROM seats", zone)
    among = "IN (SELECT value FROM json_each(?))"
    night = "quiet_from = 23 * 60, quiet_until = 7 * 60"
    query(database, f"UPDATE preferences SET {night} WHERE user_id {among}", str(list(asleep)))
    # Every clock is to agree with those hours, which begin two hours after the morning.
    clocks = "notified_at = ?1, unnotified_since = ?1, due_at = ?2, promised = ?3, deadline = ?3"
    query(database, f"UPDATE tables SET {clocks}", *(time() + n * HOUR for n in (0, 14, 20)))
    owe_pings(database, f"waiting_for {among}", str(list(asleep)), until=morning)

    awaited = dict(query(database, "SELECT id, waiting_for FROM tables WHERE id <= 10000"))
    awake = [n for n in awaited if n > 1 and asleep.isdisjoint(_people_at(awaited[n]))]
    deadlines = {}
    for number, table_id in enumerate(rng.sample(awake, round(DEADLINES_PER_SECOND * seconds))):
        due, missed = start + rng.uniform(0, seconds), number % 2
        told = due - (12 if missed else 6) * HOUR
        query(
            database,
            "UPDATE tables SET due_at = ?1, reminded = ?2, warned = ?2, notified_at = ?3,"
            " unnotified_since = ?3, promised = ?4, deadline = ?4 WHERE id = ?5",
            *(due, missed, told, told + 12 * HOUR, table_id),
        )
        deadlines[table_id] = due + offset
    waiting = {table_id: person for table_id, person in awaited.items() if person in asleep}
    return Schedule(start + offset, seconds, morning + offset, asleep, waiting, deadlines)


def _people_at(person: int) -> range:
    return range(person - person % 10, person - person % 10 + 10)
