"""Reading a time zone as people say it: by its name, a city, a country or an offset."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import available_timezones

from babel import Locale

from bot.errors import Refusal
from bot.messages.language import codes
from bot.tables.hours import zone_named

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–ー]) ?([0-9]{1,2})(?::?(00|30|45))?")
_SAME_LETTERS = {ord("ı"): ord("i")} | {kana: kana + 0x60 for kana in range(0x3041, 0x3097)}
_MUCH_BIGGER = 5  # times the people, for a city to be what its name means
# Each follows summer time, whichever half of the year its name is for.
_SPOKEN = {
    "Europe/Berlin": "cet, cest, mez, mesz, central european, frankfurt, nürnberg",
    "Europe/Zurich": "bern, basel, genf, geneva",
    "Europe/Istanbul": "türkiye, türkei, トルコ",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/London": "bst, uk, england, britain, großbritannien",
    "America/New_York": "est, edt, et, eastern, nyc, ny, dc, washington dc",
    "America/Chicago": "cdt, ct, central",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, la, sf",
    "Asia/Tokyo": (
        "jst, 日本時間, にほん, にっぽん, とうきょう, よこはま, おおさか, なごや, さっぽろ, "
        "ふくおか, こうべ, せんだい, ひろしま, おきなわ"
    ),
}


class Place(NamedTuple):
    label: str
    zone: str
    people: int = 0


def folded(text: str) -> str:
    """Strip a text of case, accents and punctuation, and write hiragana as katakana."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SAME_LETTERS))
    plain = unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f'’]", "", letters))  # バ is not パ
    return " ".join(re.findall(r"[^\W_]+", plain))


def read_zone(typed: str) -> str:
    if offset := _offset(typed):
        return offset
    name = folded(typed).removesuffix(" time").removesuffix(" standard")
    if not (places := _places().get(name)):
        raise Refusal(
            "Kamon does not know that time zone. "
            "Give a big city near you, such as `Munich`, or an offset, such as `UTC+2`."
        )
    likely = [place for place in places if place.people * _MUCH_BIGGER >= places[0].people]
    # The largest place for each way that clocks can go.
    rivals = {_clock_through_the_year(place.zone): place.label for place in reversed(likely)}
    if len(rivals) > 1:
        examples = [f"`{place.label}`" for place in likely if place.label in rivals.values()]
        raise Refusal(
            "That fits several time zones, among them {examples}. Give one of them.",
            examples=examples[:4],
        )
    return places[0].zone


def zones_like(typed: str, most: int) -> list[Place]:
    """Suggest places: exact matches first, and then the biggest whose name begins so."""
    if offset := _offset(typed):
        return [Place(offset, offset)]
    text = folded(typed)
    fitting = (
        place for name, places in _places().items() if name.startswith(text) for place in places
    )
    ranked = [*_places().get(text, ()), *sorted(fitting, key=lambda place: -place.people)]
    return list(dict.fromkeys(ranked))[:most]


def _offset(typed: str) -> str | None:
    match = _OFFSET.fullmatch(unicodedata.normalize("NFKC", typed).strip().lower())
    if match is None or int(match[2]) > 14:
        return None
    return f"UTC{'+' if match[1] == '+' else '-'}{int(match[2]):02}:{match[3] or '00'}"


def _clock_through_the_year(zone: str) -> tuple[timedelta | None, ...]:
    year = datetime.now(zone_named(zone)).year
    return tuple(
        datetime(year, month, 15, tzinfo=zone_named(zone)).utcoffset() for month in range(1, 13)
    )


@cache
def _places() -> dict[str, list[Place]]:
    """Index the places by folded name. A name means what the first source to know it says."""
    found: dict[str, list[Place]] = {}
    for source in (_spoken, _cities, _countries, _zones, _other_names, _translated):
        named = defaultdict(list)
        for name, place in source():
            named[folded(name)].append(place)
        found = named | found
    return dict(found)


def _rows() -> Iterator[tuple[str, str, Place, list[str]]]:
    text = (files(__package__) / "cities.tsv").read_text("utf-8")
    rows = csv.reader(
        (line for line in text.splitlines() if not line.startswith("#")), delimiter="\t"
    )
    for city, country, zone, thousands, *others in rows:
        yield city, country, Place(f"{city}, {country}", zone, int(thousands)), others


def _spoken() -> Iterator[tuple[str, Place]]:
    for zone, names in _SPOKEN.items():
        yield from ((name, Place(zone.replace("_", " "), zone)) for name in names.split(", "))


def _cities() -> Iterator[tuple[str, Place]]:
    for city, _, place, _ in _rows():
        yield city, place
        yield place.label, place


def _countries() -> Iterator[tuple[str, Place]]:
    """Yield each country once for every listed city, none of which outweighs the others."""
    return ((country, place._replace(people=0)) for _, country, place, _ in _rows())


def _zones() -> Iterator[tuple[str, Place]]:
    # "Etc/GMT+5" means five hours behind, the opposite of what anyone typing it expects.
    for zone in sorted(available_timezones()):
        if not zone.startswith(("Etc/", "localtime", "Factory")):
            place = Place(zone.replace("_", " "), zone)
            yield from ((name, place) for name in dict.fromkeys((zone, zone.rpartition("/")[2])))


def _translated() -> Iterator[tuple[str, Place]]:
    """Yield the names of countries and of zones' cities in each language that Kamon speaks."""
    territories = {name: key for key, name in Locale("en").territories.items()}
    for locale in map(Locale.parse, codes()):
        for country, place in _countries():
            if name := locale.territories.get(territories.get(country)):
                yield name, place
        for zone, names in locale.time_zones.items():
            if "city" in names and "/" in zone and not zone.startswith("Etc/"):
                yield names["city"], Place(zone.replace("_", " "), zone)


def _other_names() -> Iterator[tuple[str, Place]]:
    return ((name, place) for _, _, place, others in _rows() for name in others)
