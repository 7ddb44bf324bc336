"""Pings follow rounds."""

import re
from collections import Counter

import pytest

from data.records import Mover
from engines.catalog import GAMES
from tests.support import kobayakawa, krass_kariert
from tests.support.messages import labels, notification, text

KOBAYAKAWA, KARIERT = GAMES["kobayakawa"], GAMES["krass-kariert"]


async def test_one_post_pings_everyone_but_whoever_dealt_in_one_line(club, game):
    people = list(club.members.values())[: min(4, game.player_counts[-1])]
    await club.start(game, people)
    (post,) = club.public()
    assert sorted(club.pings()) == sorted(post.ping_user_ids) == [m.id for m in people[1:]]
    assert all(f"<@{member.id}>" in notification(post) for member in people[1:])


async def test_friends_who_decide_at_each_visit_get_a_post_and_a_ping_a_round(club):
    await club.start(KOBAYAKAWA, list(club.members.values()), rounds=7)
    member = club.aiko
    while "Game over" not in text(club.table):
        hand = await club.hand(member)
        while "Cancel plan" not in labels(hand) or "Fight" in labels(hand):
            steps = [x for x in labels(hand) if x.startswith(("Draw", "Discard")) or x == "Fight"]
            if not steps or re.search(r"Your plan:.*Fight\.", text(hand)):
                break
            await club.press(member, hand, steps[-1])
        await club.wait(minutes=5)
        member = club.rng.choice(list(club.members.values()))
    posts = [
        r for r in club.env.http_requests if r.method == "POST" and r.path.endswith("/messages")
    ]
    rounds = (await club.stored()).state.round
    assert len(posts) == rounds + 1 > 4
    assert max(Counter(club.pings()).values()) <= rounds + 1


async def test_an_unread_ping_starts_the_clock_when_the_turn_comes_and_only_the_reminder_follows(
    club,
):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    post, pinged = club.table.id, club.pings()
    await club.wait(hours=5)
    await club.restart()
    await club.visit(club.aiko, "Replace")
    assert (club.table.id, club.pings()) == (post, pinged)
    assert f"<@{club.ben.id}>" in text(club.table)
    await club.wait(hours=5, minutes=59)
    assert club.pings() == pinged
    await club.wait(minutes=1)
    assert club.pings() == [*pinged, club.ben.id]
    await club.wait(hours=6)
    assert Mover.STAND_IN in await club.movers()
    await club.visit(club.cleo, "Replace")
    await club.visit(club.aiko, "Fight")
    assert club.pings()[-1] == club.ben.id  # the stand-in has used up his ping
    assert "Your turn" in notification(club.public()[-1])


@pytest.mark.parametrize("button", ["Play", "Rules"])
async def test_whoever_looks_and_chooses_nothing_is_pinged_and_others_keep_their_mention(
    club, button
):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    post = club.table
    await club.press(club.ben, post, button)
    await club.visit(club.aiko, "Replace")
    (short,) = club.short_pings()
    assert (short.ping_user_ids, club.table.id) == ([club.ben.id], post.id)
    assert f"<@{club.cleo.id}>" in text(club.table)


async def test_a_rounds_ping_waits_for_morning_and_no_clock_runs_on_it_before(club):
    await club.slash(club.ben, "settings", quiet_hours="0-6")
    await club.slash(club.cleo, "settings", quiet_hours="0-7")
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.visit(club.aiko, "Replace")
    assert (club.pings(), (await club.stored()).clock.deadline) == ([], None)
    await club.wait(hours=7)
    assert club.pings() == [club.ben.id, club.cleo.id]


async def test_a_round_pings_by_direct_message_or_not_at_all_as_each_has_chosen(club):
    await club.slash(club.ben, "settings", pings="dm")
    await club.slash(club.cleo, "settings", pings="off")
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.visit(club.aiko, "Replace")
    (direct,) = club.direct(club.ben)
    assert ("has been dealt" in notification(direct), club.pings()) == (True, [])
    assert (await club.stored()).clock.deadline


async def test_a_lead_pings_those_who_have_chosen_nothing(club):
    await club.deal(KARIERT, krass_kariert.position("2 9", "3 5", "6 1", "7 1"))
    await club.hand(club.ben)
    await club.hand(club.cleo)
    await club.visit(club.dario, "Single 7", "Confirm")
    await club.visit(club.aiko, "Single 2", "Confirm")
    (post,) = club.public()
    assert sorted(post.ping_user_ids) == [club.ben.id, club.cleo.id]
    assert re.search("new trick .* Aiko led Single 2. It is Ben's turn", notification(post))


async def test_at_live_pace_every_turn_pings_and_no_round_does(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position(), pace="live")
    asked_to_agree = len(club.pings())
    assert "new round" not in text(club.table)
    for member in (club.aiko, club.ben):
        await club.visit(member, "Replace")
    assert club.pings()[asked_to_agree:] == [club.ben.id, club.cleo.id]
