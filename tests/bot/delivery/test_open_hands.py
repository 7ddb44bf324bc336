"""People who keep their hands in view."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from bot.delivery import replies
from engines.catalog import GAMES
from tests.support import kobayakawa
from tests.support.messages import alts, control, labels, notification, onward, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def posts(club):
    calls = club.env.http_requests
    return [r for r in calls if r.method == "POST" and r.path.endswith("/messages")]


async def take_turn(club, member, hand):
    """Click on the open hand until a turn has ended."""
    made = len((await club.stored()).moves)
    while not any(move.ends_turn for move in (await club.stored()).moves[made:]):
        choices = [c for c in onward(hand) if not c.label.startswith(("Give up", "Knock"))]
        await club.press(member, hand, club.rng.choice(choices or onward(hand)))


async def both_looking(club, game, **options):
    await club.start(game, **options)
    return {member.id: await club.hand(member) for member in (club.aiko, club.ben)}


async def test_ten_live_turns_between_two_attentive_people_post_nothing(club, game):
    hands = await both_looking(club, game, pace="live", **{game.length.name: game.length.default})
    before, table = len(posts(club)), club.table.id
    for _ in range(10):
        member = await club.awaited()
        assert "### Your turn" in text(hands[member.id])
        assert f"**{'Aiko' if member is club.aiko else 'Ben'}** to " in text(club.table)
        await club.wait(seconds=15)
        await take_turn(club, member, hands[member.id])
    assert (len(posts(club)) - before, club.table.id) == (0, table)


@pytest.mark.parametrize("pace", ["live", "day"])
async def test_whoever_has_not_answered_in_twenty_seconds_is_pinged_which_starts_the_clock(
    club, pace
):
    hands = await both_looking(club, DUEL, pace=pace)
    first, second, table = await club.awaited(), await club.other(), club.table.id
    await take_turn(club, first, hands[first.id])
    await club.wait(seconds=19)
    assert (club.short_pings(), (await club.stored()).clock.deadline) == ([], None)
    assert "clock starts" not in text(hands[second.id]) + text(club.table)
    await club.wait(seconds=1)
    (ping,) = club.short_pings()
    assert notification(ping).startswith(f"<@{second.id}> Your turn in Elements")
    assert (club.table.id, "A stand-in plays" in text(club.table)) == (table, True)
    await take_turn(club, second, hands[second.id])
    assert club.short_pings() == []


async def test_whoever_has_dismissed_their_hand_or_gone_away_is_pinged_at_once(club):
    hands = await both_looking(club, DUEL)
    first, second = await club.awaited(), await club.other()
    club.env.backend.delete_message(club.channel.id, hands[second.id].id)
    await take_turn(club, first, hands[first.id])
    assert club.table.ping_user_ids == [second.id]
    await club.wait(minutes=6)
    await take_turn(club, second, await club.hand(second))
    assert club.table.ping_user_ids == [first.id]


async def test_a_restart_in_those_twenty_seconds_loses_no_ping(club):
    hands = await both_looking(club, DUEL)
    first, second = await club.awaited(), await club.other()
    await take_turn(club, first, hands[first.id])
    await club.restart()
    assert club.table.ping_user_ids == [second.id]


async def test_the_last_warning_offers_day_pace(club):
    await both_looking(club, DUEL, pace="live")
    awaited = await club.awaited()
    await club.wait(minutes=2)
    (warning,) = club.short_pings()
    assert (warning.ping_user_ids, labels(warning)) == ([awaited.id], ["Play", "Go on at day pace"])
    await club.press(await club.other(), warning, "Go on at day pace")
    await club.wait(hours=5)
    assert ((await club.stored()).moves, club.pings()[-1]) == ((), awaited.id)


async def test_a_second_warning_after_more_time_is_a_message_of_its_own(club):
    await both_looking(club, DUEL, pace="live")
    await club.wait(minutes=2)
    await club.press(await club.other(), club.table, "Give more time")
    await club.wait(minutes=3)
    first, second = (
        r.json
        for r in posts(club)
        if "Go on at day pace" in str(r.json) and "###" not in r.json["content"]
    )
    assert first["nonce"] != second["nonce"]


async def test_a_move_saves_its_table_once_and_its_delivery_at_most_once_more(club, game):
    people = [club.aiko, club.ben, club.cleo][: game.player_counts[0]]
    await club.start(game, people, **{game.length.name: game.length.default})
    write, saves = club.store.database.write, []

    async def noted(statements):
        statements = list(statements)
        if any(re.match("UPDATE tables|REPLACE INTO seats", sql) for sql, _ in statements):
            saves.append(any("INTO moves" in sql for sql, _ in statements))
        await write(statements)

    for _ in range(8):
        await club.wait(minutes=6)
        member, hand, choice = await club.ready_to_move()
        before = await club.stored()
        with patch.object(club.store.database, "write", noted):
            await club.press(member, hand, choice)
            await club.wait(minutes=1)
        # That the mover has seen a round's end is saved too, or they would be shown it again.
        ended = (await club.stored()).round_start != before.round_start
        assert (saves[0], sum(saves), len(saves) <= 2 + ended) == (True, 1, True)
        saves.clear()


async def test_a_double_tap_leaves_the_showdown_on_the_screen(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    for member in (club.aiko, club.ben, club.cleo):
        await club.visit(member, "Replace")
    for member in (club.aiko, club.ben):
        await club.visit(member, "Fight")
    fight = control(hand := await club.hand(club.cleo), "Fight")
    for _ in range(2):
        assert "won round 1" in alts(await club.press_late(club.cleo, hand, fight))


async def test_a_showdown_that_reached_a_phone_in_a_pocket_is_shown_again(club):
    await club.deal(KOBAYAKAWA, replace(kobayakawa.position(), hands=((1,), (12,), (2,))))
    for member in (club.aiko, club.ben, club.cleo):
        await club.visit(member, "Replace")
    await club.resign(club.cleo)
    await club.visit(club.aiko, "Fight")
    assert "won round 1" in alts(await club.visit(club.ben, "Fight"))
    await club.wait(minutes=20)
    assert "won round 1" in alts(await club.hand(club.ben))


async def test_a_game_against_computers_pings_nobody_and_asks_nothing(club, game):
    newcomer = club.member("Esme")
    await club.start(game, [newcomer])
    (hand,) = club.private(newcomer)
    for _ in range(2):
        await take_turn(club, newcomer, hand)
        await club.wait(hours=20)
    assert (club.pings(), club.private(newcomer)) == ([], [hand])
    assert "stand-in" not in text(hand) + text(club.table)


async def test_a_hand_is_refreshed_as_the_original_only_if_it_was_the_first_answer(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.hand(club.ben)
    with deferred_answers():
        late = await club.hand(club.cleo)
    calls = len(club.env.http_requests)
    await club.visit(club.aiko, "Replace")
    edited = [r.path for r in club.env.http_requests[calls:] if r.method == "PATCH"]
    by_token = [path.rpartition("/")[2] for path in edited if "/webhooks/" in path]
    assert sorted(by_token) == [str(late.id), "@original"]
    assert ("Aiko replaced" in text(late), "### Your" in text(club.table)) == (True, False)


def deferred_answers():
    """Each hand is so slow to make that its click has been acknowledged meanwhile."""
    privately = replies.privately

    async def late(interaction, *screen, **details):
        await replies.quietly(interaction)
        return await privately(interaction, *screen, **details)

    return patch.object(replies, "privately", late)


@pytest.mark.parametrize("seed", range(2))
async def test_no_turn_waits_on_someone_who_was_neither_pinged_nor_looking(club, game, seed):
    """Judged only by what reaches the people, who come, go and decide ahead at random."""
    rng, told = Random(seed), {}
    people = list(club.members.values())[: min(3, game.player_counts[-1])]

    def hear(event, message):
        ping = re.match(r"<@(\d+)> Your turn", message.get("content") or "")
        if event == "MESSAGE_CREATE" and ping:
            told[int(ping[1])] = int(re.search(r"k1:\d+:(\d+):", str(message["components"]))[1])

    club.env.backend.subscribers.append(hear)
    await club.start(game, people, **{game.length.name: game.length.default})
    await club.hand(people[0])
    told[people[0].id], checked = 0, 0
    for _ in range(25):
        table, member = await club.stored(), await club.awaited()
        if member is None:
            break
        began = max((n + 1 for n, move in enumerate(table.moves) if move.ends_turn), default=0)
        if told.get(member.id, -1) < began:
            assert "### Your turn" in text(club.private(member)[-1])
            await club.wait(seconds=20)
            assert told.get(member.id, -1) >= began
        checked += 1
        await club.wait(minutes=rng.choice([0, 0, 1, 30]))
        if (other := rng.choice(people)) is not member and rng.random() < 0.4:
            await club.decide_ahead(other)
        await take_turn(club, member, await club.hand(member))
    assert checked > 10
