"""Putting a text into its reader's language."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path
from typing import Any, Literal

from babel import Locale, dates, lists, negotiate_locale, numbers, units

from engines.phrases import Phrase

DOMAIN = "kamon"
LOCALES = Path(__file__).parents[1] / "locales"


class Language:
    """Translates a text, given as to `Phrase` or as one. By custom it is named `say`.

    A field that is a phrase is translated too, and one that is a list or tuple becomes "a and b".
    """

    def __init__(self, code: str, locale: str, catalogue: NullTranslations) -> None:
        self.code = code
        self._locale = Locale.parse(locale)
        self._catalogue = catalogue

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the code, since another process has catalogues of its own."""
        return language, (self.code,)

    def __call__(
        self, english: str | Phrase, plural: str = "", /, *, context: str = "", **fields: Any
    ) -> str:
        if isinstance(english, Phrase):
            phrase, fields = english, dict(english.fields) | fields
            english, plural, context = phrase.english, phrase.plural, phrase.context
        form = self._form(english, plural, context, fields["n"] if plural else 1)
        return form.format_map({k: self._field(v) for k, v in fields.items()}) if fields else form

    @property
    def name(self) -> str:
        """The language's name, as its own speakers write it."""
        return str(Locale.parse(self.code).display_name)

    def listed(self, items: Iterable[object], *, either: bool = False) -> str:
        words = [str(self._field(item)) for item in items]
        return lists.format_list(words, "or" if either else "standard", self._locale)

    def duration(self, count: int, unit: Literal["minute", "hour", "day"]) -> str:
        return units.format_unit(count, f"duration-{unit}", locale=self._locale)

    def percent(self, chance: float) -> str:
        return numbers.format_percent(chance, locale=self._locale)

    def day(self, day: date) -> str:
        """Write a weekday and its date, the same in every time zone."""
        return dates.format_skeleton("MMMEd", day, locale=self._locale)

    def _form(self, english: str, plural: str, context: str, n: int) -> str:
        catalogue = self._catalogue
        if not english:  # which is the key of a catalogue's header
            return ""
        if plural and context:
            return catalogue.npgettext(context, english, plural, n)
        if plural:
            return catalogue.ngettext(english, plural, n)
        return catalogue.pgettext(context, english) if context else catalogue.gettext(english)

    def _field(self, value: object) -> object:
        if isinstance(value, Phrase):
            return self(value)
        return self.listed(value) if isinstance(value, list | tuple) else value


ENGLISH = Language("en", "en_GB", NullTranslations())  # whose lists have no comma before "and"


@cache
def codes() -> tuple[str, ...]:
    """Return the codes of English and of each language with a compiled catalogue."""
    found = LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return ENGLISH.code, *sorted(path.parents[1].name for path in found)


@cache
def language(locale: str) -> Language:
    """Return the language for one of `codes` or of Discord's locales, or else English."""
    code = negotiate_locale([locale.replace("-", "_")], codes(), aliases={})
    if code in (None, ENGLISH.code):
        return ENGLISH
    if code != locale:
        return language(code)
    return Language(locale, locale, translation(DOMAIN, LOCALES, [locale]))
