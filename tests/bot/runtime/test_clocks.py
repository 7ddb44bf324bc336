"""Reminders, stand-ins, pauses and outages. SimCord's clock starts at midnight UTC."""

import asyncio
from random import Random

import pytest

from bot.errors import Refusal
from bot.tables import turns
from data.records import Mover, Status
from engines.catalog import GAMES
from tests.support.messages import control, labels, text

DUEL = GAMES["elements"]
KOBAYAKAWA = GAMES["kobayakawa"]


async def test_the_timer_posts_one_reminder_and_then_has_the_stand_in_play(club):
    await club.start(DUEL)
    late, pings = await club.awaited(), club.pings()
    await club.wait(hours=6)
    assert ("Still your turn" in text(club.table), club.pings()) == (True, [*pings, late.id])
    await club.restart()
    await club.wait(hours=6)
    assert await club.movers() == [Mover.STAND_IN]
    assert "A stand-in played" in text(club.table)
    assert club.pings() == [*pings, late.id, (await club.awaited()).id, late.id]


async def test_a_paused_table_says_so_until_its_player_opens_their_hand(club):
    await club.start(KOBAYAKAWA, pace="live", rounds=7)
    club.dismiss_hands()
    await club.wait(minutes=12)
    assert "Paused" in text(club.table)
    await club.hand(club.aiko)
    assert ("Paused" in text(club.table), await club.awaited()) == (False, club.aiko)


async def test_after_two_misses_the_stand_in_plays_at_once_until_any_button_is_pressed(club):
    await club.start(KOBAYAKAWA, pace="live")
    absent, present = await club.awaited(), await club.other()
    for _ in range(2):
        await club.wait(minutes=3)
        if "away" not in text(club.table):
            await club.turn()
    assert "is away" in text(club.table)
    for _ in range(3):
        assert await club.awaited() is present
        hand = await club.hand(present)
        await club.press(present, hand, "Replace" if "Replace" in labels(hand) else "Pass")
    await club.restart()
    await club.press(absent, club.table, "Rules")
    assert "is away" not in text(club.table)
    await club.turn()
    assert await club.awaited() is absent


async def test_lobbies_expire_after_a_day_and_paused_tables_after_thirty(club):
    await club.start(KOBAYAKAWA, pace="live")
    club.dismiss_hands()
    await club.lobby(DUEL)
    lobby = club.table
    await club.wait(hours=23, minutes=59)
    assert "Join" in labels(lobby)
    await club.wait(minutes=1)
    assert "expired" in text(lobby)
    await club.wait(hours=29 * 24)
    paused = next(message for message in club.tables() if "Kobayakawa" in text(message))
    assert "Paused" in text(paused)
    await club.wait(minutes=12)
    assert "expired" in text(club.table)
    assert "Aiko missed most turns" in text(club.table)


async def test_the_others_can_all_agree_to_call_the_stand_in_after_the_reminder(club):
    people = [club.aiko, club.ben, club.cleo]
    await club.start(KOBAYAKAWA, people)
    late = await club.awaited()
    first, second = (person for person in people if person is not late)
    assert "Call the stand-in" not in labels(await club.more(first))
    await club.wait(hours=6)
    assert "your own turn" in text(await club.press_old(late, "hurry:"))
    assert "not playing" in text(await club.press_old(club.dario, "hurry:"))
    assert "once the others agree" in text(await club.press(first, club.table, "Call the stand-in"))
    await club.press_old(first, "hurry:")
    assert "1 of 2" in text(club.table)
    await club.restart()
    button = control(await club.more(second), "Call the stand-in")
    await club.press_late(second, club.table, button)
    assert set(await club.movers()) == {Mover.EXCUSED}
    assert "only once a reminder" in text(await club.press_late(late, club.table, button))


async def test_the_stand_in_cannot_be_called_in_quiet_hours(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    await club.slash(await club.awaited(), "settings", quiet_hours="7-9")
    await club.wait(hours=8)
    assert "quiet hours" in text(await club.press_old(await club.other(), "hurry:"))


async def test_in_quiet_hours_the_ping_waits_and_the_clock_stops(club):
    await club.start(DUEL)
    sleeper = await club.other()
    await club.slash(
        sleeper, "settings", time_zone="Asia/Tokyo", quiet_hours="8-15"
    )  # until 06:00 UTC
    pings = club.pings()
    await club.turn()
    await club.restart()
    await club.wait(hours=5, minutes=59)
    assert club.pings() == pings
    await club.wait(minutes=1)
    assert club.pings() == [*pings, sleeper.id]
    await club.wait(hours=11, minutes=59)
    assert Mover.STAND_IN not in await club.movers()
    await club.wait(minutes=1)
    assert Mover.STAND_IN in await club.movers()


async def test_time_that_the_bot_was_down_is_charged_to_nobody(club):
    await club.lobby(KOBAYAKAWA)
    lobby = club.table
    await club.start(DUEL)
    await club.wait(hours=1)
    pings = club.pings()
    await club.restart(down_for_hours=48)
    await club.restart()
    assert (club.pings(), await club.movers()) == (pings, [])
    assert "Join" in labels(lobby)
    await club.wait(hours=10, minutes=59)
    assert await club.movers() == []
    await club.wait(minutes=16)
    assert await club.movers() == [Mover.STAND_IN]


async def test_nor_is_time_without_the_gateway(club):
    await club.start(DUEL, pace="live")
    with club.env._bot_scope():
        club.env.bot.dispatch("disconnect")
    await club.wait(hours=1)
    with club.env._bot_scope():
        club.env.bot.dispatch("resumed")
    await club.wait(minutes=2)
    assert await club.movers() == []
    await club.wait(minutes=1)
    assert await club.movers() == [Mover.STAND_IN]


@pytest.mark.parametrize("head_start", range(0, 12, 2))
@pytest.mark.threaded
async def test_a_deadline_racing_a_click_moves_once(club, head_start):
    await club.start(DUEL, pace="live")
    table, services = await club.stored(), club.services
    notation = str(table.state.legal_moves()[0])
    await services.timer.stop()
    await club.wait(minutes=3)
    with club.env._bot_scope():
        asyncio.get_running_loop().create_task(services.timer._advance(table.id))
    await asyncio.sleep(head_start / 2000)
    try:
        with club.env._bot_scope():
            await services.tables.change(
                table.id, lambda now: turns.play(now, table.awaited, 0, [notation])
            )
        expected = Mover.PERSON
    except Refusal:
        expected = Mover.STAND_IN
    await club.env.settle()
    assert await club.movers() == [expected]
    assert (await club.stored()).status is Status.PLAYING


async def test_a_click_after_the_stand_in_has_moved_is_explained(club, game):
    await club.start(game, pace="live")
    member, hand, choice = await club.ready_to_move()
    await club.wait(minutes=3)
    made = await club.movers()
    assert "nothing was played" in text(await club.press_late(member, hand, choice))
    assert await club.movers() == made


async def test_the_lobby_says_roughly_how_many_turns_the_game_takes(club, game):
    if not club.services.presenters[game.id].durations:
        pytest.skip("its durations have not been measured")

    await club.lobby(game)
    players, rng, turns_taken = game.player_counts[0], Random(0), 0
    for number in range(6):
        state = game.start(players, bytes([number]), **(await club.stored()).options)
        while state.to_move is not None:
            turns_taken += not state.mid_turn
            state = state.play(game.computer_move(state.view(state.to_move), rng))
    promised = int(text(club.table).split("about ")[1].split()[0])
    assert promised == pytest.approx(turns_taken / 6, rel=0.35)


async def test_an_expired_lobby_whose_message_is_gone_is_not_posted_again(club):
    await club.lobby(DUEL)
    club.env.backend.delete_message(club.channel.id, club.table.id)
    await club.wait(hours=25)
    assert not club.public()


async def test_a_stalled_timer_is_an_ailment(club):
    await club.start(DUEL)
    with club.env._bot_scope():
        assert club.env.bot.health_problem() is None
    await club.services.timer._waking.stop()
    await club.wait(minutes=21)
    with club.env._bot_scope():
        assert "timer has stalled" in club.env.bot.health_problem()
