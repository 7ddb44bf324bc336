"""Playing again."""

import pytest

from data.records import Status
from engines.catalog import GAMES
from tests.support.messages import alts, labels, notification, text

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


async def test_three_of_four_get_their_rematch_a_day_later(club):
    result = await finished(club, KOBAYAKAWA, [club.aiko, club.ben, club.cleo, club.dario])
    await club.press(club.aiko, result, "Rematch")
    assert "### Kobayakawa · Rematch" in text(club.table)
    assert "invited to a rematch" in notification(club.table)
    assert "Play the computers" not in labels(club.table)
    for member in (club.ben, club.cleo):
        await club.press(member, result, "Rematch")
    await club.restart()
    await club.wait(hours=24)
    table = await club.stored()
    assert (table.status, len(table.people), table.computers) == (Status.PLAYING, 3, 0)


async def test_the_host_hears_who_has_declined_it(club, game):
    await club.press(club.aiko, await finished(club, game), "Rematch")
    await club.press(club.ben, club.table, "Leave")
    word = club.public()[-1]
    assert f"Ben is not coming to your table of {game.id[0].upper()}" in notification(word)
    assert (word.ping_user_ids, "Not coming: Ben" in text(club.table)) == ([club.aiko.id], True)
    await club.forget(club.ben)
    assert "Ben" not in repr(await club.stored()) + text(club.table)
    assert (str(club.ben.id) in repr(await club.stored()), word in club.public()) == (False, False)


@pytest.mark.parametrize("rematch_first", [True, False])
async def test_rematch_and_other_game_cannot_split_the_group(club, rematch_first):
    result = await finished(club, DUEL)

    async def other_game(member):
        return await club.press(member, await club.press(member, result, "Other game"), "Gunkimono")

    wishes = [lambda member: club.press(member, result, "Rematch"), other_game]
    first, second = wishes if rematch_first else reversed(wishes)
    await first(club.aiko)
    answer = await second(club.ben)
    assert "already gathering for " + ("Elements" if rematch_first else "Gunkimono") in text(answer)
    assert "### Your" in text(await club.press(club.ben, answer, "Join"))
    assert len(await club.store.all_tables()) == 2


async def test_it_deals_nothing_if_the_only_opponent_has_deleted_their_data(club, game):
    result = await finished(club, game)
    await club.forget(club.ben)
    await club.press(club.aiko, result, "Rematch")
    await club.wait(hours=1)
    assert ((await club.stored()).state, "Play the computers" in labels(club.table)) == (None, True)
