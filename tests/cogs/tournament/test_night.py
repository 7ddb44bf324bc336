"""Game night: a live tournament, in rounds."""

import asyncio
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from bot.tables import presence
from cogs.tournament import scoring
from data.records import Pace
from data.tournaments import Stage, TournamentStore
from engines.catalog import GAMES
from tests.support.league import League
from tests.support.messages import alts, check_limits, labels, notification, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


@pytest.fixture
def night(club):
    return League(club)


async def running(night):
    return [table for table in await night.tables() if table.is_open]


async def seated(night):
    return Counter(person for table in await running(night) for person in table.people)


async def test_nine_play_three_rounds_at_one_table_each_to_a_podium(club, night, game):
    await night.start(game, 9, games=3, pace="live")
    for number in (1, 2, 3):
        tables = await running(night)
        assert await seated(night) == {member.id: 1 for member in night.players}
        assert len({len(table.seats) for table in tables}) == 1
        assert f"**Round {number} is" in text(night.message)
        assert {*club.pings()[-9:]} == {member.id for member in night.players}
        await night.play_out()
        await club.restart()
        await club.wait(seconds=110)
        assert await running(night) == []
        await club.wait(seconds=10)
    tournament = await night.stored()
    assert [standing.played for standing in scoring.standings(tournament)] == [3] * 9
    assert (tournament.stage, "The podium" in alts(night.message)) == (Stage.FINISHED, True)
    assert night.message is club.public()[-1]
    check_limits(night.message)


@pytest.mark.parametrize("writes", range(1, 9))
async def test_it_survives_being_cut_short_at_any_of_its_writes(club, night, monkeypatch, writes):
    await night.open(DUEL, 3, games=2, pace="live", sign_up_hours=1)
    saving, left = TournamentStore.saving, iter(range(writes - 1))

    def failing(store, tournament):
        if next(left, None) is None:
            raise asyncio.CancelledError
        return saving(store, tournament)

    async def go_on():
        for _ in range(2):
            await night.play_out()
            await club.wait(minutes=2)

    with monkeypatch.context() as patch:
        patch.setattr(TournamentStore, "saving", failing)
        await club.wait(hours=1)
        await go_on()
    await club.restart()
    await club.wait(minutes=2)
    await go_on()
    tournament = await night.stored()
    assert [standing.played for standing in scoring.standings(tournament)] == [2, 2, 2]
    assert (tournament.settled, len(await night.tables()), len(night.messages)) == (True, 4, 1)


async def test_people_join_and_leave_between_rounds_and_keep_their_points(club, night):
    await night.start(DUEL, 2, games=4, pace="live")
    assert "next round" in text(await club.press(club.cleo, night.message, "Join"))
    assert club.cleo.id not in await seated(night)
    await night.play_out()
    assert "keep your points" in text(await club.press(club.ben, night.message, "Leave"))
    await club.wait(minutes=2)
    assert {*await seated(night)} == {club.aiko.id, club.cleo.id}
    await night.play_out()
    await club.press(club.ben, night.message, "Join")
    await club.wait(minutes=2)
    assert len(await seated(night)) == 3
    await night.play_out()
    for member in (club.aiko, club.ben):
        await club.press(member, night.message, "Leave")
    await club.wait(minutes=2)
    tournament = await night.stored()
    assert tournament.stage is Stage.FINISHED
    assert {s.entrant: s.played for s in scoring.standings(tournament)} == {0: 3, 1: 2, 2: 2}
    assert not any("You sit out the next" in text(message) for message in club.public())


async def test_whoever_has_gone_silent_is_told_and_left_out_until_they_come_back(club, night):
    await night.start(KOBAYAKAWA, 3, games=3, pace="live")
    await club.slash(club.ben, "settings", quiet_hours="23-7")
    club.watched = (await running(night))[0].id
    while (await club.stored()).is_open:
        await club.fast_forward(until=club.ben)
        await club.wait(minutes=3 * ((await club.stored()).awaited == club.ben.id))
    (word,) = (message for message in club.public() if "You sit out" in notification(message))
    assert word.ping_user_ids == [club.ben.id]
    await club.wait(minutes=2)
    assert {*await seated(night)} == {club.aiko.id, club.cleo.id}
    await club.press(club.ben, word, "Join")
    await night.play_out()
    await club.wait(minutes=2)
    assert (club.ben.id in await seated(night), word in club.public()) == (True, False)


async def test_each_round_can_have_another_game(club, night):
    answer = await club.slash(night.organiser, "tournament", name="x", game="each", pace="day")
    assert "Only a live tournament has rounds" in text(answer)
    await night.start(type("Each", (), {"id": "each"}), 4, games=5)
    for game in (*GAMES.values(), KOBAYAKAWA):
        short = game.full_options({game.length.name: game.length_named("short")})
        assert {(t.game_id, t.options == short) for t in await running(night)} == {(game.id, True)}
        assert club.services.presenters[game.id].title in text(night.message)
        await night.play_out()
        await club.wait(minutes=2)
    assert "Winter Cup" in text(await club.slash(club.ben, "leaderboard", game="gunkimono"))


@pytest.mark.parametrize("between_rounds", [False, True])
async def test_an_organiser_who_plays_can_end_the_evening_early(club, night, between_rounds):
    night.organiser = club.aiko
    await night.start(DUEL, 2, games=3, pace="live")
    assert "End the evening" not in labels(await club.press(club.ben, night.message, "More"))
    if between_rounds:
        await club.change(partial(presence.resign, user_id=club.aiko.id))
    await club.press(
        club.aiko, await club.press(club.aiko, night.message, "End the evening"), "Yes"
    )
    assert ("made this the last round" in text(night.message)) != between_rounds
    assert "Join" not in labels(night.message)
    await night.play_out()
    await club.wait(minutes=5)
    assert ("is the champion" in notification(night.message), len(await night.tables())) == (
        True,
        1,
    )


async def test_those_who_finish_first_watch_the_others_and_are_offered_no_rematch(club, night):
    await night.start(DUEL, 4, pace="live")
    first, other = await running(night)
    member = club.members[first.people[0]]
    assert "### Your" in text(await club.press(member, night.message, "My table"))
    await night.play(first)
    assert "no game in this round" in text(await club.press(member, night.message, "My table"))
    result = await club.post_of(first)
    assert "Rematch" not in labels(result)
    watching = text(await club.press(member, result, "Watch"))
    assert (await club.services.link_to(other) in watching, watching.count("](")) == (True, 1)


async def test_a_table_whose_thread_is_deleted_holds_it_up_for_a_quarter_of_an_hour(club, night):
    await night.start(DUEL, 4, pace="live")
    lost, other = await running(night)
    club.env.backend.delete_channel(lost.channel_id)
    await night.play(other)
    await club.wait(minutes=21)
    assert (await night.stored()).round == 2


async def test_a_live_tournament_that_began_all_its_games_at_once_ends_with_them(club, night):
    await night.start(DUEL, 2, games=3)
    with club.env._bot_scope():
        await club.tournaments.change(
            (await night.stored()).id, lambda t: replace(t, pace=Pace.LIVE)
        )
    await night.play_out()
    await club.wait(minutes=5)
    assert ((await night.stored()).stage, len(await night.tables())) == (Stage.FINISHED, 3)


async def test_but_not_while_they_lead(club, night):
    night.organiser = club.aiko
    await night.start(DUEL, 2, games=3, pace="live")
    await club.change(partial(presence.resign, user_id=club.ben.id))
    assert "You are in the lead" in text(await club.press(club.aiko, night.message, "End the"))


@pytest.mark.parametrize("judged", [False, True])
async def test_a_moderator_can_come_late_unless_a_game_was_judged(club, night, moderator, judged):
    await night.start(KOBAYAKAWA, 3, pace="live")
    if judged:
        await club.remove(club.ben)
    answer = await club.press(moderator, night.message, "Join")
    assert ("You have joined" in text(answer)) != judged
