"""How much is being played, in figures that name nobody."""

import sqlite3
from typing import NamedTuple

_WEEK = 7 * 24 * 60 * 60
# A table without a channel is one that computers play alone.
_FIGURES = """
WITH recent AS (
    SELECT id, status, ending, pressed FROM tables
    WHERE channel_id AND coalesce(ended_at, notified_at, unnotified_since, opened_at) > ?
)
SELECT
    (SELECT count(*) FROM tables WHERE status = 'playing'),
    (SELECT count(DISTINCT value) FROM recent, json_each(pressed)),
    (SELECT count(*) FROM recent WHERE status = 'finished' OR ending = 'forfeited'),
    (SELECT count(*) FROM recent CROSS JOIN moves ON table_id = id
     WHERE mover = 'stand-in' AND ends_turn),
    (SELECT count(*) FROM recent WHERE ending = 'expired' AND pressed = '[]'
     AND NOT EXISTS (SELECT 1 FROM moves WHERE table_id = id))
"""


class Activity(NamedTuple):
    """The tables that are running, and what has happened at those that were active in a week."""

    running: int
    people: int
    finished: int
    missed_turns: int
    expired_lobbies: int


def activity(database: sqlite3.Connection, now: float) -> Activity:
    return Activity(*database.execute(_FIGURES, [now - _WEEK]).fetchone())
