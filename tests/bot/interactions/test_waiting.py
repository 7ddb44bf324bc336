"""Calling the stand-in, giving more time, and `/away`."""

import pytest

from bot.tables.hours import DAY
from data.records import Mover
from engines.catalog import GAMES
from tests.support.messages import Control, control, labels, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def in_days(club, days):
    return f"<t:{round(club.env.now().timestamp()) + days * DAY}:f>"


async def test_one_opponent_cannot_call_the_stand_in_even_with_a_button_from_before(club):
    await club.start(KOBAYAKAWA)
    await club.wait(hours=7)
    made = await club.movers()
    assert "Call the stand-in" not in labels(await club.more(await club.other()))
    old = Control("", control(club.table, "Play").custom_id.replace("play:", "hurry:"))
    assert "takes two votes" in text(await club.press_late(await club.other(), club.table, old))
    assert await club.movers() == made


async def test_early_calls_make_nobody_away_and_cost_no_rating(club):
    people = [club.aiko, club.ben, club.cleo]
    await club.start(KOBAYAKAWA, people)
    await club.hand(club.ben)
    while await club.awaited():
        await club.fast_forward(lambda moves: moves[-1], until=club.ben)  # they always pass
        if await club.awaited():
            await club.wait(hours=6)
            for voter in (club.aiko, club.cleo):
                await club.press(voter, club.table, "Call the stand-in")
            assert "is away" not in text(club.table)
    table = await club.stored()
    assert {move.mover for move in table.moves if move.seat == 1} == {Mover.EXCUSED}
    assert "Ben made no move, so the game does not count" in text(club.table)
    assert await club.standings.ratings_of(club.ben.id) == {}


@pytest.mark.parametrize(("pace", "limit"), [("live", 3), ("day", 720)])
async def test_another_player_can_give_one_more_limit_once_a_turn(club, pace, limit):
    await club.start(DUEL, pace=pace)
    late, other, button = (
        await club.awaited(),
        await club.other(),
        control(await club.more(await club.other()), "Give more time"),
    )
    assert "your own turn" in text(await club.press_late(late, club.table, button))
    assert "not playing" in text(await club.press_late(club.cleo, club.table, button))
    await club.press_late(other, club.table, button)
    assert f"<t:{round(club.env.now().timestamp()) + 120 * limit}:R> · more time" in text(
        club.table
    )
    assert "only once" in text(await club.press_late(other, club.table, button))
    await club.restart()
    await club.wait(minutes=2 * limit - 1)
    assert await club.movers() == []
    await club.wait(minutes=1)
    assert (await club.movers(), "Give more time" in labels(await club.more(late))) == (
        [Mover.STAND_IN],
        True,
    )
    assert "no longer" in text(await club.press_late(late, club.table, button))


async def test_away_stops_a_running_clock_and_the_table_says_until_when(club):
    await club.start(DUEL)
    await club.wait(hours=1)
    made, pings, until = await club.movers(), club.pings(), in_days(club, 5)
    assert until in text(await club.slash(await club.awaited(), "away", days=5))
    assert f"is away until {until}" in text(club.table)
    await club.restart()
    await club.wait(hours=5 * 24)
    assert club.pings() == [*pings, (await club.awaited()).id]
    assert "is away" not in text(club.table)
    await club.wait(hours=11, minutes=59)
    assert await club.movers() == made
    await club.wait(minutes=1)
    assert Mover.STAND_IN in await club.movers()


async def test_a_turn_that_comes_while_away_is_pinged_on_coming_back_early(club):
    await club.start(DUEL)
    traveller = await club.other()
    await club.slash(traveller, "away", days=21)
    pings = club.pings()
    await club.turn()
    await club.wait(hours=48)
    assert club.pings() == pings
    assert "You are back" in text(await club.slash(traveller, "away", days=0))
    assert club.table.ping_user_ids == [traveller.id]
    await club.wait(hours=12)
    assert Mover.STAND_IN in await club.movers()


async def test_the_others_can_agree_to_go_on_and_the_absent_one_gets_their_seats_place(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    await club.fast_forward(lambda moves: moves[-1], until=club.ben)
    await club.turn()
    await club.slash(club.ben, "away", days=9)
    await club.fast_forward(lambda moves: moves[-1], until=club.ben)
    await club.press(club.aiko, club.table, "Call the stand-in")
    assert (await club.awaited(), "1 of 2" in text(club.table)) == (club.ben, True)
    await club.press(club.cleo, club.table, "Call the stand-in")
    assert "A stand-in plays for them" in text(club.table)
    await club.restart()
    await club.fast_forward(lambda moves: moves[-1])
    assert "Ben wins!" in text(club.table)
    assert "1 win in 1 game" in text(await club.slash(club.ben, "stats"))
    assert club.ben.id not in club.table.ping_user_ids


async def test_a_vacation_over_the_years_limit_is_refused_and_the_running_one_stays(club):
    await club.slash(club.aiko, "away", days=21)
    until = in_days(club, 21)
    await club.wait(hours=20 * 24)
    assert "Days left: 10." in text(await club.slash(club.aiko, "away", days=11))
    assert until in text(await club.slash(club.aiko, "settings"))


async def test_deleting_ones_data_ends_the_stand_in_that_was_agreed_for_the_seat(club):
    await club.start(GAMES["kobayakawa"], rounds=7)
    traveller, other = await club.awaited(), await club.other()
    await club.slash(traveller, "away", days=5)
    await club.press(other, club.table, "Call the stand-in")
    await club.forget(traveller)
    await club.press(club.cleo, club.table, "Take over")
    await club.turn()
    assert await club.awaited() is club.cleo
