"""The catalogues, and the commands' translations."""

import re
from copy import deepcopy

import pytest
from babel.messages import Catalog

from bot.interactions.translator import Translator
from bot.locales import catalogues
from bot.locales.extraction import template
from bot.messages.language import codes, language
from engines.phrases import Phrase

TEMPLATE = template()


def test_german_and_japanese_are_compiled():
    assert {"de", "ja"} <= set(catalogues.translated()) == set(codes()) - {"en"}


@pytest.mark.parametrize("code", catalogues.translated())
def test_no_translation_is_missing_stale_or_mismatched(code):
    """`python -m bot.locales` lists them, and `make` compiles them."""
    catalogue = catalogues.read(code)
    assert list(catalogues.faults(catalogue, TEMPLATE)) == []
    for message in catalogue:
        if message.id and not message.pluralizable:
            assert language(code)(message.id, context=message.context or "") == message.string


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("**{name}** wins", "", (), "is not translated"),
        ("**{name}** wins", "**{name}** siegt", ["fuzzy"], "has changed"),
        ("**{name}** won", "**{name}** siegte", (), "no longer in the code"),
        ("**{name}** wins", "**{Name}** siegt", (), "other fields"),
        ("**{name}** wins", "**{name}** siegt {", (), "other fields"),
        ("**{name}** wins", "**{name} siegt", (), "other markup"),
    ],
)
def test_each_kind_of_fault_is_found(english, german, flags, fault):
    wanted, catalogue = Catalog(), Catalog("de")
    wanted.add("**{name}** wins")
    catalogue.add(english, german, flags=flags)
    assert any(fault in found for found in catalogues.faults(catalogue, wanted))


def test_an_update_keeps_translations_and_marks_those_whose_english_has_changed():
    catalogue, wanted = catalogues.read("de"), Catalog()
    wanted.add("Rematch")
    wanted.add("Nothing has changed at all.")
    catalogue.update(deepcopy(wanted))
    assert catalogue["Rematch"].string == "Revanche"
    (fault,) = catalogues.faults(catalogue, wanted)
    assert fault == "'Nothing has changed at all.' has changed since it was translated"


def test_plurals_lists_durations_and_percentages_follow_the_language():
    win = Phrase("{names} wins!", "{names} win!")
    de, ja = language("de"), language("ja")
    assert de(win, names=["A"], n=1) == "A gewinnt!"
    assert de(win, names=["A", "B", "C"], n=3) == "A, B und C gewinnen!"
    assert ja(win, names=["A", "B"], n=2) == "A、Bの勝ち！"
    assert (de.duration(1, "day"), de.duration(2, "day")) == ("1 Tag", "2 Tage")
    assert (de.percent(0.54), ja.percent(0.54)) == ("54\N{NO-BREAK SPACE}%", "54%")


def synced(club):
    return [r.json for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path]


async def test_descriptions_options_and_choices_are_translated_but_no_commands_name(club):
    def check(part):
        is_command = part.get("type") == 1
        names = part.get("name_localizations") or {}
        assert set(names) == (set() if is_command else {"de", "ja"})
        assert all(re.fullmatch(r"\w{1,32}", n) and n == n.lower() for n in names.values())
        descriptions = part["description_localizations"]
        assert set(descriptions) == {"de", "ja"}
        assert all(
            part["description"] != each and len(each) <= 100 for each in descriptions.values()
        )
        for code in ("de", "ja"):
            options = [
                o["name_localizations"][code] for o in part.get("options", ()) if o["type"] > 2
            ]
            assert len(options) == len(set(options))
        for choice in part.get("choices", ()):
            named = choice["value"] in (*club.services.presenters, *codes())
            assert named or choice["name_localizations"]["ja"] != choice["name"]
        for option in part.get("options", ()):
            check(option)

    (commands,) = synced(club)
    assert len(commands) > 10
    for command in commands:
        check(command)


async def test_a_changed_translation_alone_causes_a_sync(club, monkeypatch):
    await club.restart()
    assert len(synced(club)) == 1
    translate = Translator.translate

    async def corrected(*given):
        return (words := await translate(*given)) and words.replace("Regeln", "Spielregeln")

    monkeypatch.setattr(Translator, "translate", corrected)
    await club.restart()
    assert len(synced(club)) == 2
