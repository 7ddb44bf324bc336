"""Playing again."""

from data.records import Status
from engines.catalog import GAMES
from tests.support.messages import alts, labels, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


async def finished(club, game, people=None):
    await club.start(game, people)
    await club.fast_forward()
    return club.table


async def test_it_starts_as_soon_as_all_have_pressed_it(club):
    result = await finished(club, KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    for member in (club.ben, club.aiko, club.aiko):
        await club.press(member, result, "Rematch")
        assert (await club.stored()).status is Status.LOBBY
    hand = await club.press(club.cleo, result, "Rematch")
    assert ("### Your" in text(hand), labels(club.table)) == (True, ["Play", "More"])
    assert (await club.stored()).options == {"rounds": 3}


async def test_against_computers_one_tap_deals_again(club, game):
    result = await finished(club, game, [club.aiko])
    hand = await club.press(club.aiko, result, "Rematch")
    assert ("### Your turn" in text(hand), labels(club.table)) == (True, ["Play", "More"])
    assert (len(club.public()), club.pings()) == (2, [])


async def test_the_same_people_can_choose_another_game_that_has_room_for_them(club):
    result = await finished(club, KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    assert labels(await club.press(club.ben, result, "Other game")) == [
        "Krass Kariert",
        "Gunkimono",
    ]
    assert "Only its players" in text(await club.press(club.dario, result, "Other game"))
    result = await finished(club, DUEL)
    await club.press(club.ben, await club.press(club.ben, result, "Other game"), "Krass Kariert")
    assert club.table.ping_user_ids == [club.aiko.id]
    hand = await club.press(club.aiko, club.table, "Join")
    table = await club.stored()
    assert (table.computers, table.options, "Krass Kariert" in text(hand)) == (
        1,
        {"lives": 1},
        True,
    )


async def test_the_result_keeps_the_running_score_of_just_these_people(club):
    wins = dict.fromkeys(("Aiko", "Ben"), 0)
    for number, game in enumerate((DUEL, GAMES["gunkimono"], DUEL)):
        await finished(club, KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
        result = await finished(club, game)
        for outcome in (await club.stored()).result:
            wins[outcome.name] += outcome.won
        score = alts(result).partition("Wins so far: ")[2].rstrip(".")
        expected = {f"{name} {count}" for name, count in wins.items() if count and number}
        assert set(filter(None, score.split(", "))) == expected


async def test_a_newcomer_who_joins_it_starts_nothing(club):
    result = await finished(club, KOBAYAKAWA)
    await club.press(club.aiko, result, "Rematch")
    await club.press(club.cleo, club.table, "Join")
    await club.press(club.ben, result, "Rematch")
    assert (await club.stored()).status is Status.LOBBY


async def test_a_live_one_that_fills_hours_later_calls_its_host_and_runs_no_clock(club):
    await club.start(DUEL, pace="live")
    await club.fast_forward()
    await club.press(club.aiko, result := club.table, "Rematch")
    await club.wait(hours=9)
    await club.press(club.ben, result, "Rematch")
    assert ((await club.stored()).status, club.pings(ready=True)[-1]) == (
        Status.LOBBY,
        club.aiko.id,
    )
