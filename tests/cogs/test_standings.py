"""A result on every screen that shows it."""

import re
import sqlite3
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from bot.messages.words import literal
from bot.tables.table import Table
from data.errors import StorageError
from data.records import Status
from data.standings import Rating, StandingsStore
from engines.catalog import GAMES
from tests.support.messages import alts, control, labels, notification, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


async def stats(club, member, reader=None):
    return text(await club.slash(reader or member, "stats", member=member))


async def test_people_are_rated_by_their_places_on_this_server_only(club, game):
    await club.start(game)
    await club.fast_forward()
    await club.restart()
    table = await club.stored()
    aiko, ben = (table.outcome_of(member.id) for member in (club.aiko, club.ben))
    assert (aiko.rating > ben.rating, aiko.rating < ben.rating) == (
        aiko.place < ben.place,
        aiko.place > ben.place,
    )
    for own in (aiko, ben):
        assert own.place == table.state.places[own.seat]
        history = await club.slash(club.members[own.person], "history")
        assert not re.search(rf"\b{own.rating}\b", text(club.table) + text(history))
        shown = await stats(club, club.members[own.person])
        assert f"in 1 game · rating **{own.rating}?**" in shown
        board = text(await club.slash(club.members[own.person], "leaderboard", game=game.id))
        assert ("You need 4 more rated games" in board, own.name in board) == (True, False)

    abroad = club.env.create_guild("Abroad")
    visitor, channel = abroad.add_member(club.aiko.user), abroad.create_text_channel("x")
    assert "No finished games" in text(await club.slash(visitor, "stats", channel))


async def test_a_settled_rating_shows_its_change_and_has_no_mark(club):
    ratings = [Rating(member.id, 25, 3, 4) for member in (club.aiko, club.ben)]
    await club.standings.save(club.guild.id, DUEL.id, ratings)
    await club.start(DUEL)
    await club.go_round()
    await club.resign(club.ben)
    assert "New ratings: Aiko 1668 (+28) · Ben 1618 (−22)" in text(club.table)
    assert "Rating 1618 (−22)" in text(await club.slash(club.ben, "history"))
    assert "rating **1618**" in await stats(club, club.ben)


@pytest.mark.parametrize("label", ["More", "As text", "Log"])
async def test_looking_by_any_button_is_playing(club, label):
    await club.start(KOBAYAKAWA)
    await club.press(club.ben, club.table, label)
    await club.remove(club.ben)
    await club.fast_forward()
    assert "Ben was removed, and takes place 3." in text(await club.more(club.aiko))
    assert "0 wins in 1 game · rating" in await stats(club, club.ben)


async def test_someone_who_never_came_is_in_no_ranking(club, game):
    await club.start(game, pace="live")
    while member := await club.awaited():
        await (club.wait(minutes=3) if member is club.ben else club.fast_forward(until=club.ben))
    assert "Ben made no move" in text(await club.more(club.aiko))
    assert "Ben: did not play." in alts(club.table)
    assert "No finished games" in await stats(club, club.ben)
    assert "no finished games" in text(await club.slash(club.ben, "history"))
    assert "Ben" not in text(await club.slash(club.aiko, "history"))
    assert "not rated yet" in await stats(club, club.aiko)


async def test_resigning_a_duel_ends_it_and_tells_the_winner(club):
    await club.start(DUEL)
    assert "Aiko wins" not in text(await club.press(club.ben, club.table, "Resign"))
    await club.go_round()
    assert "ends, and Aiko wins" in text(await club.press(club.ben, club.table, "Resign"))
    await club.resign(club.ben)
    assert notification(club.table).startswith(
        f"<@{club.aiko.id}> Your game of Elements has finished. Aiko wins!"
    )
    assert ("Game over" in text(club.table), labels(club.table)) == (
        True,
        ["Rematch", "Other game", "Review", "More"],
    )
    assert "1 won, 0 lost" in await stats(club, club.ben, club.aiko)
    assert "Ben: " in alts(await club.press(club.ben, club.table, "Replay"))
    assert "took over" not in text(await club.press(club.ben, club.table, "Log"))
    await club.press(club.aiko, club.table, "Rematch")
    assert club.table.ping_user_ids == [club.ben.id]


async def test_the_one_who_stays_is_rated_when_the_other_deletes_their_data(club, game):
    await club.start(game)
    await club.go_round()
    await club.forget(club.ben)
    await club.fast_forward()
    assert int(re.search(r"rating \*\*(\d+)", await stats(club, club.aiko))[1]) > 1000
    assert "Ben" not in text(club.table) + alts(club.table)


async def test_a_moderator_who_ends_her_own_game_has_lost_it(club, moderator):
    await club.start(DUEL, [moderator, club.ben])
    await club.go_round()
    assert "Ben" not in labels(await club.more(moderator))
    question = await club.press(moderator, club.table, "End table")
    assert "is resigning" in text(question)
    await club.press(moderator, question, "Yes")
    assert "0 won, 1 lost" in await stats(club, club.ben, moderator)


async def test_the_players_hear_when_a_moderator_ends_a_table_or_a_lobby(club, moderator):
    for begin, way in ((club.start, ["End table", "Yes"]), (club.lobby, ["Cancel"])):
        await begin(KOBAYAKAWA, [club.aiko, club.ben])
        message = club.table
        for label in way:
            message = await club.press(moderator, message, label)
        assert club.table.ping_user_ids == [club.aiko.id, club.ben.id]
        assert "has closed. A moderator ended this table." in notification(club.table)
    assert "No finished games" in await stats(club, club.aiko)


async def test_resigning_against_a_computer_is_in_the_stats_and_the_history(club, game):
    await club.start(game, [club.aiko])
    await club.resign(club.aiko)
    assert "0 wins in 1 game" in await stats(club, club.aiko)
    assert "** · Resigned\n-# Against Crane" in text(await club.slash(club.aiko, "history"))


async def test_a_computers_moves_are_its_own_and_a_leaver_keeps_her_name(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    await club.resign(club.cleo)
    for _ in range(3):
        await club.turn()
    log = text(await club.press(club.aiko, club.table, "Log"))
    assert re.search(r"Crane took over Cleo's seat.*\nCrane (drew|replaced)", log, re.DOTALL)
    assert log.count("Cleo") == 1
    await club.press(club.dario, club.table, "Take over Cleo")
    await club.fast_forward()
    assert "Cleo resigned, and takes place 3." in text(await club.more(club.aiko))


async def test_the_final_picture_has_a_leaver_last_whatever_the_computer_made_of_the_seat(
    club, game
):
    await club.start(game, computers=max(1, game.player_counts[0] - 2) if game is not DUEL else 0)
    await club.hand(club.ben)
    if game is DUEL:
        while member := await club.awaited():
            idle = member is club.ben
            await (club.wait(hours=12) if idle else club.fast_forward(lambda m: m[-1], club.ben))
    else:
        await club.resign(club.ben)
        await club.fast_forward()
    how = "missed turns" if game is DUEL else "resigned"
    assert f"Ben: {how}." in alts(club.table)
    assert re.findall("(?m)^Place .*", await club.as_text())[-1].endswith(f"**Ben** · {how}")


async def test_a_removed_player_is_not_listed_and_is_offered_no_rematch(club):
    await club.start(KOBAYAKAWA)
    await club.hand(club.ben)
    await club.remove(club.ben)
    assert "Ben" not in text(await club.slash(club.cleo, "tables"))
    await club.fast_forward()
    history = await club.slash(club.ben, "history")
    assert ("Removed" in text(history), labels(history)) == (True, ["Replay"])


async def test_equal_ratings_share_a_rank_even_beyond_the_end_of_the_list(club, monkeypatch):
    ratings = [Rating(n, 60 - n // 3, 1, 9) for n in range(3, 27)]
    await club.standings.save(club.guild.id, DUEL.id, [*ratings, Rating(club.ben.id, 48, 1, 9)])
    monkeypatch.setattr(
        StandingsStore, "lately_rated", AsyncMock(return_value={*range(27), club.ben.id})
    )
    board = text(await club.slash(club.ben, "leaderboard", game=DUEL.id))
    assert re.findall(r"^(\d+)\\\.", board, re.MULTILINE)[:5] == ["1", "1", "1", "4", "4"]
    assert "1 more shares place 19.\nYou are number 25" in board


async def settled_duel(club):
    """Two people whose next rated game is their fifth have played."""
    ratings = [Rating(member.id, 25, 3, 4) for member in (club.aiko, club.ben)]
    await club.standings.save(club.guild.id, DUEL.id, ratings)
    await club.start(DUEL)
    await club.fast_forward()


async def test_only_those_with_a_rated_game_in_thirty_days_are_ranked_and_only_those_count(club):
    async def board():
        return text(await club.slash(club.aiko, "leaderboard", game=DUEL.id))

    await settled_duel(club)
    await club.restart(down_for_hours=29 * 24)
    await club.start(DUEL, [club.aiko])
    await club.fast_forward()
    assert re.search(r"Aiko · \*\*\d+\*\* · \d wins? in 1 game\n", await board())
    assert re.search("in 1 game · rating .*\n.*unrated.* in 2 games", await stats(club, club.aiko))
    await club.restart(down_for_hours=2 * 24)
    assert ("Aiko" in await board(), "need 1 more rated game " in await board()) == (False, True)


async def test_a_game_with_a_date_far_ahead_keeps_nobody_ranked(club):
    club.set_date(timedelta(days=365))
    await settled_duel(club)
    club.set_date(timedelta())
    assert "Aiko" not in text(await club.slash(club.cleo, "leaderboard", game=DUEL.id))


async def test_a_friendly_table_has_hints_for_everyone_is_not_rated_and_is_rematched_so(club, game):
    await club.lobby(game, [club.aiko, club.ben], max(0, game.player_counts[0] - 2))
    assert "Only the host" in text(await club.press(club.ben, club.table, "Friendly"))
    await club.press(club.aiko, lobby := club.table, "Friendly")
    assert "· Friendly" in text(club.table)
    rated = control(lobby, "Rated")
    await club.press(club.aiko, club.table, "Start")
    await club.press_old(club.aiko, rated.action)
    await club.restart()
    for member, other in ((club.aiko, club.ben), (club.ben, club.aiko)):
        await club.fast_forward(until=member)
        before = await club.hand(other)
        seen = text(before), alts(before), labels(before)
        assert "💡 Try" in text(await club.visit(member, "Hint"))
        after = await club.hand(other)
        assert (text(after), alts(after), labels(after)) == seen
    await club.fast_forward()
    assert "friendly game, so it is not rated" in text(club.table)
    assert await club.standings.ratings_at(club.guild.id, game.id) == {}
    await club.press(club.aiko, club.table, "Rematch")
    assert "· Friendly" in text(club.table)


async def test_the_record_against_a_friend_replays_no_game(club, monkeypatch):
    await club.start(DUEL)
    await club.go_round()
    await club.resign(club.ben)
    await club.restart()
    monkeypatch.delattr(Table, "replayed")
    assert "1 won, 0 lost, 0 tied" in await stats(club, club.ben, club.aiko)


async def test_a_game_against_computers_counts_but_is_not_rated(club):
    await club.start(DUEL, [club.aiko])
    await club.fast_forward()
    assert "in 1 game · not rated yet" in text(await club.slash(club.aiko, "stats"))
    assert "rating" not in text(club.table)
    assert "Nobody is ranked" in text(await club.slash(club.aiko, "leaderboard", game="elements"))


async def test_a_result_is_counted_with_its_last_move_or_not_at_all(club):
    async def crash(store, table):
        assert await StandingsStore(store.database).ratings_of(club.aiko.id)
        raise sqlite3.OperationalError("disk I/O error")

    await club.start(DUEL)
    club.services.hooks.result.append(crash)
    with pytest.raises(StorageError):
        await club.fast_forward()
    await club.restart()
    assert (await club.stored()).status is Status.PLAYING
    assert await club.standings.ratings_at(club.guild.id, DUEL.id) == {}
    await club.fast_forward()
    await club.restart()
    ratings = await club.standings.ratings_at(club.guild.id, DUEL.id)
    assert [rating.rated_games for rating in ratings.values()] == [1, 1]


async def test_the_leaderboard_has_the_latest_names_as_text_even_of_those_who_left_a_seat(club):
    odd = club.member("**@everyone**")
    ratings = [Rating(member.id, 25, 3, 4) for member in (club.aiko, odd, club.cleo, club.dario)]
    await club.standings.save(club.guild.id, KOBAYAKAWA.id, ratings)
    await club.start(KOBAYAKAWA, [club.aiko, odd, club.cleo])
    for member in (odd, club.cleo):
        await club.hand(member)
    await club.resign(club.cleo)
    await club.press(club.dario, club.table, "Take over")
    await club.fast_forward()
    board = text(await club.slash(club.ben, "leaderboard", game="kobayakawa"))
    assert all(f". {name} · " in board for name in ("Aiko", "Cleo", literal("**@everyone**")))
    assert ("<@" in board, "Dario" in board) == (False, False)
