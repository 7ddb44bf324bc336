from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refusal
from bot.tables.hours import HOUR, after, awake_at, quiet_spans
from cogs.general.quiet_hours import read_quiet_hours
from data.records import Preferences

BERLIN = ZoneInfo("Europe/Berlin")
NIGHTS = Preferences("Europe/Berlin", 22 * 60, 7 * 60)


def at(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("01-10 08:00", 12, "01-10 20:00"),
        ("01-10 20:00", 12, "01-11 17:00"),
        ("01-10 20:00", 2, "01-11 07:00"),
        ("01-11 03:00", 2, "01-11 09:00"),
        ("01-10 12:00", 72, "01-15 09:00"),
        ("03-28 21:00", 2, "03-29 08:00"),  # a night of 8 hours
        ("10-24 21:00", 2, "10-25 08:00"),  # a night of 10
    ],
)
def test_the_clock_stops_in_quiet_hours(start, hours, end):
    assert after(at(start), hours * HOUR, quiet_spans(NIGHTS, at(start))) == at(end)


def test_quiet_hours_that_end_at_a_skipped_time_end_as_the_clocks_pass_it():
    assert awake_at(Preferences("Europe/Berlin", 0, 150), at("03-29 01:00")) == at("03-29 03:30")


def test_overlapping_pauses_count_once():
    assert after(0, 10, [(-5, -1), (2, 6), (3, 4), (5, 8), (20, 30)]) == 16


@pytest.mark.parametrize(
    "typed", ["22-7", "22:00–07:00", "10pm - 7AM", " 2200 to 0700 ", "22.00-7.00"]
)
def test_ways_to_type_quiet_hours(typed):
    assert read_quiet_hours(typed) == (22 * 60, 7 * 60)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("20-9", "up to 12 hours"),
        ("22-22", "another time"),
        ("25-3", "not a time"),
        ("10-7am", "Give quiet"),
        ("night", "Give quiet"),
    ],
)
def test_quiet_hours_that_cannot_be_meant_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_quiet_hours(typed)
