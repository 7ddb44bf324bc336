"""The offer of quiet hours."""

import pytest

from bot.delivery import replies
from cogs.general import settings
from cogs.general.quiet_hours import read_quiet_hours
from engines.catalog import GAMES
from tests.support.messages import Control, chosen, labels, text

DUEL = GAMES["elements"]


def prefilled(form):
    fields = (row["component"] for row in form.modal["components"])
    return [field.get("value", "") for field in fields]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("22 bis 7 Uhr", "22-7"),
        ("von 22.30 Uhr bis 7 Uhr", "22:30-7"),
        ("Aus", "off"),
        ("２２ー７", "22-7"),
        ("２２：３０～０７：００", "22:30-7"),
        ("22時〜7時", "22-7"),
        ("22時半から7時15分まで", "22:30-7:15"),
        ("午後10時から午前0時", "22-0"),
        ("夜11時5分〜翌朝7時", "23:05-7"),
        ("夜1時〜午前 9時", "1-9"),
        ("オフ", "off"),
        ("なし", "off"),
    ],
)
def test_quiet_hours_can_be_typed_as_in_germany_or_japan(typed, clean):
    assert read_quiet_hours(typed) == read_quiet_hours(clean)


async def test_a_first_table_that_is_not_live_offers_quiet_hours_once(club):
    newcomer = club.member("Esme")
    await club.lobby(DUEL, [club.aiko], pace="live")
    await club.press(newcomer, club.table, "Join")
    assert not club.private(newcomer)
    await club.lobby(DUEL)
    offer = await club.press(newcomer, club.table, "Join")
    assert (offer.is_ephemeral, "23:00 to 07:00" in text(offer)) == (True, True)
    await club.press(newcomer, offer, "Not now")
    await club.restart()
    await club.lobby(DUEL)
    await club.press(newcomer, club.table, "Join")
    assert club.private(newcomer) == [offer]


async def test_a_city_is_all_that_it_takes_and_a_slip_loses_nothing(club):
    newcomer = club.member("Esme")
    offer = await club.slash(newcomer, "elements start", invite=club.ben)
    assert prefilled(await club.open_form(newcomer, offer, "Set quiet hours")) == [
        "",
        "23:00-07:00",
    ]
    await club.restart()
    await club.type(newcomer, offer, "Set quiet hours", zone="Mumbay City", hours="22-6")
    assert "does not know" in text(offer)
    assert prefilled(await club.open_form(newcomer, offer, "🌙 Time zone and quiet hours")) == [
        "Mumbay City",
        "22-6",
    ]
    await club.type(
        newcomer, offer, "🌙 Time zone and quiet hours", zone="Mumbai", hours="23:00-07:00"
    )
    assert "Asia/Kolkata, where it is 05:30" in text(offer)
    assert "23:00 to 07:00" in text(offer)


async def test_quiet_hours_follow_a_bare_offset(club):
    await club.start(DUEL)
    sleeper = await club.other()
    await club.slash(sleeper, "settings", time_zone="UTC+2", quiet_hours="23-7")
    await club.turn()
    await club.wait(hours=4, minutes=59)
    assert sleeper.id not in club.pings()
    await club.wait(minutes=1)
    assert club.table.ping_user_ids == [sleeper.id]


async def test_a_host_is_offered_them_after_a_first_turn_against_someone(club):
    newcomer = club.member("Esme")
    await club.lobby(DUEL, [newcomer, club.ben])
    assert not club.private(newcomer)
    await club.press(club.ben, club.table, "Start")
    await club.fast_forward(lambda moves: moves[0], until=newcomer)
    hand = await club.hand(newcomer)
    assert club.private(newcomer) == [hand]
    assert "Set quiet hours" in labels(await club.press(newcomer, hand, "Play"))


async def test_the_panel_changes_every_setting_that_the_options_do(club):
    panel = await club.press(club.aiko, await club.slash(club.aiko, "help"), "Settings")
    await club.type(club.aiko, panel, "🌙 Time zone and quiet hours", zone="Tokyo", hours="22-7")
    for label in ("Pings: off", "Confirm each", "Pings for inv", "Text for", "Language: Deutsch"):
        assert await club.press(club.aiko, panel, label) is panel
    assert chosen(panel) == ["Pings: aus", "Sprache: Deutsch"]
    await club.slash(
        club.ben,
        "settings",
        time_zone="Tokyo",
        quiet_hours="22-7",
        pings="off",
        confirmations="on",
        invitations="off",
        display="text",
        language="de",
    )
    aiko, ben = (await club.store.preferences.load([club.aiko.id, club.ben.id])).values()
    assert aiko == ben


@pytest.mark.parametrize(
    ("label", "command"),
    [("Your games", "games"), ("Open tables", "tables"), ("History", "history")],
)
async def test_the_home_screens_buttons_show_what_their_commands_do(club, label, command):
    await club.slash(club.aiko, "elements start")
    shown = await club.press(club.aiko, home := await club.slash(club.aiko, "help"), label)
    assert label in labels(home)
    assert text(shown) == text(await club.slash(club.aiko, command))


async def test_a_double_tap_on_the_home_screen_deals_one_game(club):
    home = await club.slash(club.aiko, "help")
    for _ in range(2):
        await club.press(club.aiko, home, "Elements")
    assert len(club.tables()) == 1


async def test_a_slip_in_the_panels_form_keeps_the_panel(club):
    panel = await club.slash(club.aiko, "settings", quiet_hours="22-7")
    await club.type(club.aiko, panel, "🌙 Time zone and quiet hours", zone="Qqq", hours="22-7")
    assert ("22:00 to 07:00" in text(panel), "does not know" in text(panel)) == (True, True)


async def test_a_form_that_is_too_late_to_open_says_so(club, monkeypatch):
    panel, note = await club.slash(club.aiko, "settings"), club.services.languages.note

    async def slowly(interaction):
        await replies.quietly(interaction)
        await note(interaction)

    monkeypatch.setattr(club.services.languages, "note", slowly)
    form = Control("", f"k1:0:0:{settings.ASK_QUIET_HOURS('', '')}")
    assert "Press it again" in text(await club.press_late(club.aiko, panel, form))
