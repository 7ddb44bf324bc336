"""Whole tournaments, under SimCord."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing

import discord
import pytest

from bot.cli.backup import backup
from bot.tables import presence
from cogs.tournament import scoring
from cogs.tournament.service import Tournaments
from data.records import Ending
from data.tournaments import Stage, TournamentStore
from engines.catalog import GAMES
from tests.standin.seeding import query
from tests.support.league import League
from tests.support.messages import Control, alts, check_limits, labels, notification, text
from tests.support.sitting import MODERATOR

DUEL = GAMES["elements"]


@pytest.fixture
def league(club):
    return League(club)


async def test_seven_play_to_a_champion_through_restarts(club, league, game):
    await league.open(game, 7)
    assert "**7 players** so far" in text(league.message)
    await club.restart()
    await club.wait(hours=23)
    assert await league.tables() == []
    await club.wait(hours=1)
    tables = await league.tables()
    assert Counter(person for t in tables for person in t.people) == {
        m.id: 2 for m in league.players
    }
    assert {t.channel_id for t in tables} == {thread.id for thread in club.channel.threads}
    assert len(club.channel.threads) == len(tables)
    assert club.public()[-1] is league.message
    for played, table in enumerate(tables):
        assert f"{played} of {len(tables)} played" in alts(league.message)
        assert (await club.post_of(table)).ping_user_ids
        await league.play(table)
        await club.restart()
    tournament = await league.stored()
    standings, (champion, *_) = scoring.standings(tournament), tournament.champions
    member, size = league.players[champion], len(tables[0].seats)
    assert [s.played for s in standings] == [2] * 7
    assert all(sum(f.points) == size * (size - 1) for f in tournament.fixtures)
    assert (standings[0].entrant, tournament.settled) == (champion, True)
    assert tournament.entrants[champion].name in notification(league.message)
    assert member.id in league.message.ping_user_ids
    check_limits(league.message)
    assert "Champion of Winter Cup" in text(
        await club.slash(league.organiser, "stats", member=member)
    )
    assert "Champion" not in text(await club.slash(league.organiser, "stats"))
    assert "You are number 1" in text(await club.press(member, league.message, "Standings"))


@pytest.mark.parametrize("writes", range(1, 6))
async def test_it_survives_being_cut_short_at_any_of_its_writes(club, league, monkeypatch, writes):
    """From that write on, nothing of it is saved until the restart."""
    await league.open(DUEL, 3, games=1)
    saving, left = TournamentStore.saving, iter(range(writes - 1))

    def failing(store, tournament):
        if next(left, None) is None:
            raise asyncio.CancelledError
        return saving(store, tournament)

    with monkeypatch.context() as patch:
        patch.setattr(TournamentStore, "saving", failing)
        await club.wait(hours=24)
        await league.play_out()
    await club.restart()
    await league.play_out()
    tournament = await league.stored()
    assert (tournament.stage, len(await league.tables()), len(club.channel.threads)) == (
        Stage.FINISHED,
        2,
        2,
    )
    assert [s.played for s in scoring.standings(tournament)] == [1, 1, 1]
    assert "The podium" in alts(league.message)


async def test_a_thread_whose_table_was_not_saved_is_used_after_the_restart(
    club, league, monkeypatch
):
    async def crash(*_):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(Tournaments, "open_table", crash)
        await league.start(DUEL, 2, games=1)
    assert (len(club.channel.threads), await league.tables()) == (1, [])
    await club.restart()
    assert [t.channel_id for t in await league.tables()] == [t.id for t in club.channel.threads]


@pytest.mark.parametrize("why", ["permission", "limit"])
async def test_where_it_may_open_no_threads_its_tables_share_the_channel(club, league, why):
    if why == "limit":
        club.fail("POST", "/channels/*/threads", 400, 160006)
    else:
        denied = {club.env.bot.user: discord.PermissionOverwrite(create_public_threads=False)}
        club.channel = club.guild.create_text_channel("flat", overwrites=denied)
    await league.start(DUEL, 4)
    assert {table.channel_id for table in await league.tables()} == {club.channel.id}


async def test_sign_up_refuses_twice_late_and_the_removed_and_lets_people_leave(club, league):
    await league.open(GAMES["kobayakawa"], 4)
    assert "already joined" in text(await club.press(club.ben, league.message, "Join"))
    assert "have left" in text(await club.press(club.ben, league.message, "Leave"))
    await league.remove(club.cleo)
    assert "not playing" in text(await league.remove(club.cleo))
    assert "were removed" in text(await club.press(club.cleo, league.message, "Join"))
    assert "Joined so far: 2" in text(
        await club.press(league.organiser, league.message, "Start now")
    )
    assert "already" in text(
        await club.slash(league.organiser, "tournament", name="2", game="elements")
    )
    await club.wait(hours=24)
    assert ("too few" in text(league.message), labels(league.message)) == (True, [])


async def test_only_the_organiser_and_moderators_manage_it(club, league, moderator):
    await league.open(DUEL, 2)
    before = await league.stored()
    assert labels(await club.press(club.ben, league.message, "More")) == ["Rules"]
    for action in ("start-tournament:{}", "call-off:{}", f"expel:{{}} {club.aiko.id}"):
        forged = Control("", f"k1:0:0:{action.format(before.id)}")
        assert "Only the organiser" in text(await club.press_late(club.ben, league.message, forged))
    assert await league.stored() == before
    assert "Cancel tournament" in labels(await club.press(moderator, league.message, "More"))


async def test_cancelling_ends_its_games_with_no_result_and_each_player_hears_once(club, league):
    await league.start(DUEL, 4)
    await club.slash(club.ben, "settings", pings="dm")
    await club.slash(club.cleo, "settings", quiet_hours="0-6")
    before, direct = len(club.pings()), len(club.direct(club.ben))
    question = await club.press(league.organiser, league.message, "Cancel tournament")
    await club.press(league.organiser, question, "Yes")
    tables = await league.tables()
    assert {(table.ending, table.result) for table in tables} == {(Ending.CALLED_OFF, ())}
    assert "called off" in text(await club.post_of(tables[0]))
    assert club.pings()[before:] == [club.aiko.id, club.dario.id]
    assert [m.content for m in club.direct(club.ben)[direct:]] == [
        "The tournament Winter Cup has been cancelled."
    ]
    await club.restart()
    await club.wait(hours=6)
    assert club.pings()[before + 2 :] == [club.cleo.id]
    assert ("cancelled" in text(league.message), (await league.stored()).settled) == (True, True)


async def test_withdrawal_removal_an_ended_table_and_deleted_data_do_not_stall_it(club, league):
    await league.start(GAMES["kobayakawa"], 7)
    await club.press(club.aiko, await club.press(club.aiko, league.message, "Withdraw"), "Yes")
    await league.remove(club.ben)
    with club.env._bot_scope():
        await club.eraser.forget(club.cleo.id)
    await club.env.settle()
    gone, tables = {club.aiko.id, club.ben.id, club.cleo.id}, await league.tables()
    assert not any(gone & set(table.people) for table in tables)
    theirs = next(t for t in tables if t.is_open and t.leavers)
    assert not any(
        "Take over" in x
        for x in labels(await club.press(league.organiser, await club.post_of(theirs), "More"))
    )
    club.watched = theirs.id
    await club.change(lambda table: presence.end(table, MODERATOR, moderator=True))
    await league.play_out()
    tournament = await league.stored()
    ranked = {tournament.entrants[s.entrant].user_id for s in scoring.standings(tournament)}
    assert (tournament.stage, ranked) == (Stage.FINISHED, {m.id for m in league.players} - gone)
    with closing(sqlite3.connect(club.database)) as connection:
        dump = "\n".join(connection.iterdump())
    assert (str(club.cleo.id) in dump, "Cleo" in dump) == (False, False)


async def test_it_ends_even_if_everyone_is_away_and_nobody_comes(club, league):
    await league.open(DUEL, 2, games=1)
    for member in league.players:
        await club.slash(member, "away", days=21)
    await club.wait(hours=24 + 4 * 12 + 1)
    assert "no champion" in text(league.message)


async def test_a_table_whose_thread_is_deleted_or_that_is_damaged_gives_no_points(club, league):
    await league.start(DUEL, 4, games=1)
    deleted, damaged = await league.tables()
    club.env.backend.delete_channel(deleted.channel_id)
    await club.store.set_aside(damaged.id)
    query(club.database, "UPDATE tables SET rules_version = 99 WHERE id = ?", damaged.id)
    club.expects_errors = True
    await club.restart()
    await club.wait(hours=4 * 24)
    tournament = await league.stored()
    assert (tournament.stage, tournament.fixtures[1].points) == (Stage.FINISHED, (None, None))


async def test_its_message_comes_back_when_deleted_and_its_name_stays_text(club, league):
    await league.open(DUEL, 2, name="@everyone **Cup**\n# x")
    assert "@everyone" not in text(league.message)
    assert "\\*\\*Cup" in notification(league.message)
    more = await club.press(league.organiser, league.message, "More")
    club.env.backend.delete_message(club.channel.id, league.message.id)
    await club.press(league.organiser, more, "Start now")
    assert "Standings" in labels(league.message)


async def test_a_players_export_has_it_and_a_departed_servers_deletion_takes_it(
    club, league, manager
):
    await club.press(manager, await club.slash(manager, "setup"), "Short games")
    await league.start(DUEL, 2, games=1)
    await league.play_out()
    (entry,) = (await club.export(club.ben))["tournaments"]
    assert (entry["name"], entry["points"] in ([0], [2]), entry["champion"]) == (
        "Ben",
        True,
        entry["points"] == [2],
    )
    assert (await club.export(league.organiser))["tournaments"][0]["organiser"]
    club.env.backend.emit(
        "GUILD_DELETE", {"id": str(club.env.backend.guilds.pop(club.guild.id).id)}
    )
    await club.wait(hours=30 * 24 + 1)
    assert query(club.database, "SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM servers") == []


async def test_a_restore_keeps_the_title_that_was_won_since_the_backup(club, league, tmp_path):
    await league.start(DUEL, 2, games=1)
    backup(club.settings, file := tmp_path / "backup")
    await league.play_out()
    won, message = await league.stored(), league.message
    await club.put_back(file)
    assert ((await league.stored()).champions, league.message) == (won.champions, message)


async def test_and_the_results_so_far_of_one_that_goes_on(club, league, tmp_path):
    await league.open(DUEL, 4, games=1)
    backup(club.settings, file := tmp_path / "backup")
    await club.wait(hours=24)
    await league.play((await league.tables())[0])
    counted = (await league.stored()).fixtures
    await club.put_back(file)
    assert (await league.stored()).fixtures == counted
    assert [(t.terms.event_game, bool(t.result)) for t in await league.tables()] == [
        (0, True),
        (1, False),
    ]
    await league.play_out()
    assert (await league.stored()).stage is Stage.FINISHED


async def test_a_game_that_is_ended_with_no_result_gives_no_point_and_no_title(
    club, league, moderator
):
    await league.start(DUEL, 2, games=1)
    (table,) = await league.tables()
    question = await club.press(moderator, await club.post_of(table), "End table")
    assert "no result" in text(question)
    await club.press(moderator, question, "Yes")
    assert "no champion" in text(league.message)


async def test_an_opponents_withdrawal_before_any_move_is_a_win_in_the_league_alone(club, league):
    await league.start(DUEL, 2, games=1)
    await club.press(club.ben, await club.press(club.ben, league.message, "Withdraw"), "Yes")
    assert "1 played · 1 won" in text(await club.press(club.aiko, league.message, "Standings"))
    assert "1 game" not in text(await club.slash(club.aiko, "stats"))
    assert "no finished games" in text(await club.slash(club.aiko, "history"))


async def test_a_game_against_the_computer_has_no_hint(club, league):
    await league.start(DUEL, 3, games=1)
    table = next(table for table in await league.tables() if table.computers)
    member = club.members[table.awaited]
    hand = await club.press(member, await club.post_of(table), "Play")
    assert ("Your turn" in text(hand), "Hint" in labels(hand)) == (True, False)
    forged = Control("", f"k1:{table.id}:{len(table.moves)}:hint:")
    assert "no hints" in text(await club.press_late(member, hand, forged))


async def test_everyone_begins_equally_often(club, league, game):
    people = min(4, game.player_counts[-1])
    await league.start(game, people, games=people)
    assert {t.awaited for t in await league.tables()} == {m.id for m in league.players}


async def test_whoever_is_removed_gets_no_rematch_of_the_games_that_they_had_finished(club, league):
    await league.start(DUEL, 2)
    await league.play((await league.tables())[0])
    await league.remove(club.ben)
    assert "Rematch" not in labels(await club.slash(club.ben, "history"))


async def test_it_stands_still_while_the_bot_is_not_in_its_server(club, league, caplog):
    await league.open(DUEL, 2)
    backend, calls = club.env.backend, len(club.env.http_requests)
    guild = backend.guilds.pop(club.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.wait(hours=26)
    assert ("must wait" in caplog.text, len(club.env.http_requests)) == (False, calls)
    backend.guilds[guild.id] = guild
    await club.restart()
    assert len(await league.tables()) == 2


@pytest.mark.parametrize("state", ["playing", "withdrawn", "deleted"])
async def test_nobody_who_plays_in_it_judges_it_or_its_tables(club, league, moderator, state):
    league.organiser = moderator
    await league.open(DUEL, 3, games=2)
    for label in ("Join", "Start now"):
        await club.press(moderator, league.message, label)
    if state == "withdrawn":
        await club.press(moderator, await club.press(moderator, league.message, "Withdraw"), "Yes")
    elif state == "deleted":
        await club.forget(moderator)
    number = (await league.stored()).id
    assert "Cancel tournament" not in labels(await club.press(moderator, league.message, "More"))
    for action in (f"call-off:{number}", f"expel:{number} {club.aiko.id}"):
        answer = await club.press_late(moderator, league.message, Control("", f"k1:0:0:{action}"))
        assert "You play in this tournament" in text(answer)
    for table in (table for table in await league.tables() if table.is_open):
        for action in ("end:", f"replace:{table.people[0]}"):
            forged = Control("", f"k1:{table.id}:0:{action}")
            answer = await club.press_late(moderator, await club.post_of(table), forged)
            assert "who is not playing" in text(answer)


@pytest.mark.parametrize(("deleted", "stage"), [(False, Stage.RUNNING), (True, Stage.CANCELLED)])
async def test_a_thread_that_has_archived_is_told_from_one_that_is_gone(
    club, league, deleted, stage
):
    thread = club.env.backend.create_thread(club.channel.id, "ours", league.organiser.id)
    await club.env.settle()
    (club.channel,) = club.channel.threads
    await league.open(DUEL, 2)
    club.env.bot.get_guild(club.guild.id)._clear_threads()
    if deleted:
        club.env.backend.delete_channel(thread.id)
    await club.wait(hours=24)
    assert (await league.stored()).stage is stage


async def test_a_title_from_a_hidden_channel_is_not_named(club, league):
    denied = {club.dario: discord.PermissionOverwrite(view_channel=False)}
    public, club.channel = club.channel, club.guild.create_text_channel("staff", overwrites=denied)
    await league.start(DUEL, 2, games=1)
    await club.remove(club.aiko)
    assert "🏆" not in text(await club.slash(club.dario, "leaderboard", public, game="elements"))
    assert "Champion of a tournament" in text(
        await club.slash(club.dario, "stats", public, member=club.ben)
    )


async def test_opening_its_tables_does_not_rewrite_it_for_each(club, league, monkeypatch):
    await league.open(DUEL, 4, games=6)
    saves, save = [], TournamentStore.saving
    monkeypatch.setattr(TournamentStore, "saving", lambda *both: saves.append(1) or save(*both))
    await club.wait(hours=24)
    assert len(saves) < 8 < len(await league.tables())


@pytest.mark.parametrize("choice", [{"pings": "dm"}, {"quiet_hours": "23-6"}])
async def test_a_champion_who_is_asleep_or_takes_direct_messages_is_told_once(club, league, choice):
    await league.start(DUEL, 2, games=1)
    for member in league.players:
        await club.slash(member, "settings", **choice)
    await league.play_out()
    (champion,) = (league.players[number] for number in (await league.stored()).champions)

    def told():
        mentions = [m for m in club.public() if champion.id in m.ping_user_ids]
        return [m for m in (*mentions, *club.direct(champion)) if "Winter Cup" in notification(m)]

    assert len(told()) == ("pings" in choice)
    await club.restart()
    await club.wait(hours=7)
    assert len(told()) == 1


async def test_a_newcomer_who_enters_is_offered_quiet_hours(club, league):
    await league.open(DUEL, 5)
    offers = [["Set quiet hours" in labels(m) for m in club.private(p)] for p in league.players]
    assert list(map(any, offers)) == [False] * 4 + [True]


async def test_its_post_says_how_far_it_has_got_and_who_leads(club, league):
    await league.start(DUEL, 4)
    assert "In the lead" not in text(league.message)
    await league.play((await league.tables())[0])
    winner = (await club.stored()).result[0].name
    assert "Games finished: 1 of 4" in text(league.message)
    assert f"In the lead: {winner} **2**" in text(league.message)


async def test_sign_up_pings_the_role_until_it_closes(club, league):
    role = club.guild.create_role("Players", mentionable=True)
    await club.store.servers.change(club.guild.id, role_id=role.id)
    await league.open(DUEL, 2)
    (ping,) = (message for message in club.public() if message.ping_role_ids == [role.id])
    assert "Sign-up is open for the tournament Winter Cup" in notification(ping)
    await club.press(league.organiser, league.message, "Start now")
    assert ping not in club.public()


async def test_run_it_again_opens_the_next_season_once_and_invites_the_same_people(club, league):
    await league.start(DUEL, 3, games=1, pace="slow", sign_up_hours=5)
    await league.play_out()
    first, final = await league.stored(), league.message
    assert "Only its players" in text(await club.press(club.dario, final, "Run it again"))
    await club.press(club.ben, final, "Run it again")
    assert "opened already" in text(await club.press(club.aiko, final, "Run it again"))
    second, post = await league.stored(), club.public()[-1]
    assert (second.name, second.organiser) == ("Winter Cup #2", club.ben.id)
    assert (second.options, second.pace, second.games_each) == (first.options, first.pace, 1)
    assert "You are invited to Winter Cup" in notification(post)
    assert post.ping_user_ids == [club.aiko.id, club.cleo.id]
    await club.press(club.aiko, post, "Join")
    await club.wait(hours=5)
    await league.play_out()
    await club.press(club.ben, club.public()[-1], "Run it again")
    assert (await league.stored()).name == "Winter Cup #3"
    board = text(await club.slash(club.dario, "leaderboard", game="elements"))
    assert (board.count("🏆"), first.entrants[first.champions[0]].name in board) == (2, True)
    assert "🏆" not in text(await club.slash(club.dario, "leaderboard", game="gunkimono"))


async def test_an_organiser_plays_or_removes_but_not_both_and_the_removed_are_told(club, league):
    await league.open(DUEL, 2)
    await club.press(league.organiser, league.message, "Join")
    forged = Control("", f"k1:0:0:expel:{(await league.stored()).id} {club.ben.id}")
    assert "You play in" in text(await club.press_late(league.organiser, league.message, forged))
    await club.press(league.organiser, league.message, "Leave")
    await league.remove(club.ben)
    assert "You were removed from the tournament" in notification(club.public()[-1])
    assert club.pings() == [club.ben.id]
    await club.forget(league.organiser)
    assert "you cannot play" in text(await club.press(league.organiser, league.message, "Join"))


async def test_a_removal_from_a_running_game_is_told_by_its_table_alone(club, league):
    await league.start(DUEL, 2, games=1)
    before = len(club.pings())
    await league.remove(club.ben)
    assert club.pings()[before:].count(club.ben.id) == 1
