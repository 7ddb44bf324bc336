"""`/tables`, `/history`, and what `/stats` and `/leaderboard` say of oneself."""

from unittest.mock import AsyncMock

import discord

from data.standings import Rating, StandingsStore
from engines.catalog import GAMES
from tests.support.messages import labels, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


def closed_to(club, member):
    denied = {member: discord.PermissionOverwrite(view_channel=False)}
    return club.guild.create_text_channel("closed", overwrites=denied)


async def test_a_newcomer_finds_open_seats_first_and_joins_from_the_list(club):
    assert "`/tables`" in text(await club.slash(club.dario, "games"))
    assert "no tables here yet" in text(await club.slash(club.dario, "tables"))
    await club.lobby(KOBAYAKAWA, [club.cleo])
    lobby = club.table
    await club.start(KOBAYAKAWA)
    await club.resign(club.ben)
    await club.start(DUEL)
    await club.start(DUEL)
    listing = await club.slash(club.dario, "tables")
    assert labels(listing) == ["Join", "Take over a seat", "Previous", "Next", "Keep me playing"]
    assert "5 open seats" in text(listing)
    assert str(lobby.id) in text(await club.press(club.dario, listing, "Join"))
    assert "Dario" in text(lobby)
    last = await club.press(club.dario, await club.slash(club.dario, "tables"), "Next")
    assert ("2 of 2" in text(last), text(last).count("Elements")) == (True, 1)


async def test_tables_and_history_keep_to_channels_that_the_asker_can_see(club):
    public, club.channel = club.channel, closed_to(club, club.dario)
    await club.slash(club.aiko, "elements start", thread=True)
    await club.start(DUEL)
    await club.fast_forward()
    for member, seen in ((club.cleo, True), (club.dario, False)):
        assert ("Elements" in text(await club.slash(member, "tables", public))) == seen
        assert (
            "Elements" in text(await club.slash(member, "history", public, member=club.ben))
        ) == seen


async def test_a_game_in_an_archived_thread_is_still_in_the_history_but_not_one_in_a_private_thread(
    club,
):
    parent = club.channel
    for kind in (12, 11):
        thread = club.env.backend.create_thread(parent.id, "ours", club.aiko.id, type=kind)
        club.env.backend.add_thread_member(thread.id, club.ben.id)
        await club.env.settle()
        club.channel = parent.threads[-1]
        await club.start(DUEL)
        await club.fast_forward()
    club.env.bot.get_guild(club.guild.id)._clear_threads()
    for member, games in ((club.cleo, 1), (club.aiko, 2)):
        assert (
            text(await club.slash(member, "history", parent, member=club.ben)).count("Elements")
            == games
        )


async def test_history_has_opponents_result_rating_replay_and_rematch(club, game):
    await club.start(game)
    await club.fast_forward()
    table = await club.stored()
    place, rating = (
        table.state.places[table.seat_of(club.ben.id)],
        table.outcome_of(club.ben.id).rating,
    )
    page = await club.slash(club.ben, "history")
    assert ("Won" if place == 1 else f"Place {place} of") in text(page)
    assert ("Aiko" in text(page), f" {rating}" in text(page)) == (True, False)
    assert labels(await club.slash(club.cleo, "history", member=club.ben)) == ["Replay"]
    assert "The deal" in text(await club.press(club.ben, page, "Replay"))
    await club.press(club.ben, page, "Rematch")
    assert club.table.ping_user_ids == [club.aiko.id]


async def test_it_is_paged_and_stats_count_the_games_against_each_other(club):
    wins = 0
    for _ in range(4):
        await club.start(DUEL)
        await club.hand(club.ben)
        await club.fast_forward()
        wins += (await club.stored()).state.places[0] == 1
        await club.wait(hours=1)
    await club.start(DUEL)
    await club.go_round()
    await club.resign(club.aiko)
    page = await club.slash(club.aiko, "history")
    assert "1 of 2\n**Elements** · Resigned" in text(page)
    assert labels(await club.press(club.aiko, page, "Next")).count("Replay") == 2
    record = f"{wins} won, {5 - wins} lost, 0 tied"
    assert record in text(await club.slash(club.aiko, "stats", member=club.ben))
    assert "against them" not in text(await club.slash(club.aiko, "stats"))


async def test_the_leaderboard_has_ones_own_place_beyond_the_top_and_can_be_posted(
    club, monkeypatch
):
    active = AsyncMock(return_value={*range(25), club.ben.id})
    monkeypatch.setattr(StandingsStore, "lately_rated", active)
    others = [Rating(n, 60 - n, 1, 9) for n in range(1, 25)]
    await club.standings.save(club.guild.id, DUEL.id, [*others, Rating(club.ben.id, 37.5, 1, 9)])
    assert "You are" not in text(await club.slash(club.aiko, "leaderboard", game=DUEL.id))
    board = await club.slash(club.ben, "leaderboard", game=DUEL.id)
    assert "You are number 23" in text(board)
    await club.press(club.ben, board, "Post")
    (post,) = club.public()
    assert (r"20\. " in text(post), "You are" in text(post), post.ping_user_ids) == (
        True,
        False,
        [],
    )
