"""Who is spoken to in which language."""

import pytest

from bot.messages.language import ENGLISH, language
from engines.catalog import GAMES
from tests.standin.seeding import query
from tests.support.messages import chosen, controls, labels, notification, text

ELEMENTS = GAMES["elements"]


async def heading_of_hand(club, member):
    return text(await club.press_late(member, club.table, controls(club.table)[0])).split(" ·")[0]


async def test_each_hand_is_in_its_readers_language_and_the_table_in_the_servers(club):
    await club.start(ELEMENTS)
    first, second = await club.awaited(), await club.other()
    club.speak("de", first)
    club.speak("ja", second)
    assert await heading_of_hand(club, first) == "### Dein Zug"
    assert await heading_of_hand(club, second) == "### 手札"
    await club.fast_forward(until=second)
    assert labels(club.table) == ["Play", "More"]
    assert text(club.private(second)[-1]).startswith("### あなたの番")  # redrawn with no click


async def test_a_choice_in_settings_outweighs_discord_until_it_is_taken_back(club):
    club.speak("de", club.aiko)
    assert "言語：日本語" in chosen(await club.slash(club.aiko, "settings", language="ja"))
    await club.restart()
    assert "卓はありません" in text(await club.slash(club.aiko, "games"))
    assert "時刻として" in text(await club.slash(club.aiko, "settings", quiet_hours="33-7"))
    assert "Language: English" in chosen(await club.slash(club.aiko, "settings", language="en"))
    assert "no open tables" in text(await club.slash(club.aiko, "games"))
    assert "Sprache: wie Discord" in chosen(
        await club.slash(club.aiko, "settings", language="discord")
    )


async def test_a_direct_ping_is_in_the_language_last_seen_even_after_a_restart(club):
    await club.start(ELEMENTS)
    waiting = await club.other()
    club.speak("ja", waiting)
    await club.slash(waiting, "settings", pings="dm")
    await heading_of_hand(club, waiting)
    await club.restart()
    await club.fast_forward(until=waiting)
    ping = club.direct(waiting)[-1]
    assert ("あなたの番です" in notification(ping), labels(ping)) == (True, ["プレイ"])


async def test_a_table_follows_setup_or_else_the_servers_discord_language(club, manager):
    club.speak("ja", club.guild)
    await club.slash(club.aiko, "elements start")
    assert "参加" in labels(club.table)
    await club.press(manager, await club.slash(manager, "setup"), "Deutsch")
    await club.press(club.ben, club.table, "参加")
    assert "Beitreten" in labels(club.table)
    await club.restart()
    await club.press(club.aiko, club.table, "Starten")
    assert labels(club.table) == ["Spielen", "Mehr"]
    await club.press(manager, await club.slash(manager, "setup"), "The server's language")
    await club.slash(club.aiko, "elements start")
    assert "参加" in labels(club.table)


async def test_a_table_in_a_direct_message_follows_its_one_reader(club):
    club.speak("de", club.aiko)
    await club.aiko.user.slash("elements start")
    assert "Absagen" in labels(club.direct(club.aiko)[-1])


async def test_no_language_is_stored_of_an_onlooker_or_after_a_deletion(club):
    def stored():
        return query(club.database, "SELECT user_id FROM preferences WHERE discord_language = 'de'")

    club.speak("de")
    await club.slash(newcomer := club.member("Esme"), "help")
    assert stored() == []
    await club.slash(newcomer, "elements start", pace="live")
    assert stored() == [(newcomer.id,)]
    question = await club.press(
        newcomer, await club.slash(newcomer, "privacy"), "Meine Daten löschen"
    )
    await club.press(newcomer, question, "Ja, löschen")
    assert "Was Kamon" in text(await club.slash(newcomer, "privacy"))
    assert stored() == []


@pytest.mark.parametrize("locale", ["fr", "pt-BR", "en-US", "zh-CN", ""])
def test_any_other_language_gets_english(locale):
    assert language(locale) is ENGLISH


async def test_a_dropped_plan_is_explained_in_the_readers_language_or_as_it_was_stored(club):
    await club.start(ELEMENTS)
    club.speak("de", club.aiko)
    for stored, shown in (
        ('["The Kobayakawa changed from {old} to {new}.", "", "", {"old": 8, "new": 3}]', "8 zu 3"),
        ("The limit is 10, and {you} wanted at least 11.", "and {you} wanted at least 11."),
    ):
        await club.change(lambda table, stored=stored: table.with_seat(0, dropped=stored))
        hand = await club.hand(club.aiko)
        assert ("Anders als geplant" in text(hand), shown in text(hand)) == (True, True)


async def test_a_name_is_never_read_as_a_text_or_its_fields(club):
    club.speak("de")
    await club.slash(
        club.member("{names} {0}"), "kobayakawa start", invite=club.member("Former player")
    )
    assert "{names} {0}" in text(club.table)
    assert "Eingeladen: Former player" in text(club.table)
