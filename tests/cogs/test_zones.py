from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import Refusal
from bot.tables.hours import zone_named
from cogs.general import zones
from cogs.general.zones import read_zone, zones_like


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        (
            "Europe/Berlin",
            ["europe/berlin", "Munich", "München", "muenchen", "Cologne", "Germany", "CET"],
        ),
        ("Europe/Berlin", ["Deutschland", "ドイツ", "ベルリン", "ﾍﾞﾙﾘﾝ", "Frankfurt"]),
        ("Europe/Vienna", ["Wien", "Österreich", "ウィーン"]),
        ("Asia/Tokyo", ["Tokio", "日本", "大阪", "名古屋", "　東京　"]),
        ("UTC+09:00", ["ＵＴＣ＋９", "＋０９：００"]),
        ("America/New_York", ["New York", "new york city", "EST", "Eastern Time"]),
        ("Asia/Kolkata", ["Mumbai", " BOMBAY ", "India", "Hyderabad, India"]),
        ("Asia/Shanghai", ["Beijing", "Peking"]),
        ("Asia/Tokyo", ["Tokyo", "東京", "Ｏｓａｋａ", "JST"]),
        ("America/Los_Angeles", ["San Francisco", "Pacific Standard Time"]),
        ("America/Sao_Paulo", ["São Paulo", "sao paulo"]),
        ("Europe/Zurich", ["Zürich", "Zurich", "Zu\u0308rich"]),
        ("Europe/Istanbul", ["Istanbul", "İstanbul", "ıstanbul"]),
        ("Europe/London", ["London"]),
        ("America/New_York", ["NYC", "にゅーよーく"]),
        ("Asia/Tokyo", ["とうきょう", "トウキョウ", "きょうと", "おおさか"]),
        ("America/Toronto", ["London, Canada"]),
        ("Atlantic/Reykjavik", ["Reykjavík"]),
        ("UTC", ["UTC", "utc"]),
        ("UTC+02:00", ["UTC+2", "gmt +2", "+02:00", "UTC+0200"]),
        ("UTC-05:00", ["GMT-5", "UTC−5", "ＵＴＣー５"]),
        ("UTC+05:30", ["UTC+5:30", "+530"]),
    ],
)
def test_a_zone_can_be_given_as_people_say_it(zone, spellings):
    assert [read_zone(typed) for typed in spellings] == [zone] * len(spellings)


def test_an_offset_is_ahead_of_utc_when_it_has_a_plus():
    noon = datetime(2026, 7, 1, 12, tzinfo=UTC)
    assert noon.astimezone(zone_named(read_zone("GMT+5"))).utcoffset() == timedelta(hours=5)


@pytest.mark.parametrize(
    "typed", ["Atlantis", "バリ", "../../etc/passwd", "UTC+25", "Etc/GMT+5", ""]
)
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="does not know"):
        read_zone(typed)


@pytest.mark.parametrize(
    ("typed", "example"),
    [("Valencia", "Valencia, Spain"), ("United States", "Chicago, United States")],
)
def test_a_name_in_several_zones_is_not_guessed(typed, example):
    with pytest.raises(Refusal, match=example):
        read_zone(typed)
    assert read_zone(example)


def test_every_suggestion_can_be_read_back():
    assert zones_like("mum", 25)[0][:2] == ("Mumbai, India", "Asia/Kolkata")
    for zone in {place.zone for places in zones._places().values() for place in places}:
        assert zones._clock_through_the_year(read_zone(zone)) == zones._clock_through_the_year(
            zone
        ), zone
