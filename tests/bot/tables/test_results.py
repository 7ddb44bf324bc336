"""Ratings, and deleting what is stored."""

import json
import sqlite3
from contextlib import closing
from itertools import permutations
from threading import current_thread, main_thread

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.messages.words import literal
from bot.screens.table import table_post
from bot.tables.results import counted, places_of_people, shown_rating
from cogs.general import privacy
from data.errors import StorageError
from data.records import Rating, Status
from engines.catalog import GAMES
from tests.support.messages import alts, text

DUEL = GAMES["elements"]


async def ratings(club, game):
    found = {}
    for member in (club.aiko, club.ben, club.cleo):
        of_person = await club.store.ratings.of_person(member.id)
        if rating := of_person.get((club.guild.id, game.id)):
            found[member] = rating
    return found


async def test_people_are_rated_by_their_places_on_this_server_only(club, game):
    await club.start(game)
    await club.fast_forward()
    await club.restart()
    table, rated = await club.stored(), await ratings(club, game)
    places = {member: table.state.places[table.seat_of(member.id)] for member in rated}
    aiko, ben = rated[club.aiko], rated[club.ben]
    assert [(r.games, r.rated_games, r.wins) for r in (aiko, ben)] == [
        (1, 1, place == 1) for place in places.values()
    ]
    assert (aiko.mu > ben.mu, aiko.mu < ben.mu) == (
        places[club.aiko] < places[club.ben],
        places[club.aiko] > places[club.ben],
    )
    for member, rating in rated.items():
        gain = f"{shown_rating(rating) - 1000:+}".replace("-", "−")
        name = table.seats[table.seat_of(member.id)].name
        assert f"{name} {shown_rating(rating)} ({gain})" in text(club.table)
    assert "in 1 game · rating" in text(await club.slash(club.cleo, "stats", member=club.aiko))
    board = await club.slash(club.cleo, "leaderboard", game=game.id)
    best = max(rated, key=lambda member: rated[member].mu)
    assert f"1. {table.seats[table.seat_of(best.id)].name} · " in text(board)
    assert not board.ping_user_ids

    abroad = club.env.create_guild("Abroad")
    assert "No finished games" in text(
        await club.slash(
            abroad.add_member(club.aiko.user), "stats", abroad.create_text_channel("x")
        )
    )


async def test_a_game_against_computers_counts_but_is_not_rated(club):
    await club.start(DUEL, [club.aiko])
    await club.fast_forward()
    assert "in 1 game · not rated yet" in text(await club.slash(club.aiko, "stats"))
    assert "No rating changes, as that takes two people" in text(club.table)
    assert "Nobody is rated" in text(await club.slash(club.aiko, "leaderboard", game="elements"))


async def test_resigning_is_last_even_if_the_computer_goes_on_to_win(club):
    await club.start(DUEL)
    await club.hand(club.ben)
    assert "count as last" in text(await club.press(club.ben, club.table, "Resign"))
    await club.resign(club.ben)
    await club.fast_forward(lambda moves: moves[-1])  # Aiko gives up every round
    assert (await club.stored()).state.places == (2, 1)
    rated = await ratings(club, DUEL)
    assert (rated[club.ben].wins, rated[club.ben].mu < rated[club.aiko].mu) == (0, True)
    assert "**Stand\\-in for Ben wins!**" in text(club.table)
    assert (
        f"Ben resigned, and counts as last. Their rating is {shown_rating(rated[club.ben])} (−"
        in text(club.table)
    )


async def test_so_is_leaving_most_turns_to_the_stand_in(club):
    await club.start(DUEL, pace="live", points=6)
    await club.hand(club.ben)
    while member := await club.awaited():
        if member is club.ben:
            await club.wait(minutes=3)
        else:
            await club.fast_forward(lambda moves: moves[-1], until=club.ben)
    assert (await club.stored()).state.places == (2, 1)
    rated = await ratings(club, DUEL)
    assert (rated[club.ben].wins, rated[club.ben].mu < rated[club.aiko].mu) == (0, True)
    assert "Ben wins" not in text(club.table).replace("for Ben wins", "")
    assert "Ben missed most turns, and counts as last." in text(club.table)


async def test_a_result_is_counted_with_its_last_move_or_not_at_all(club):
    async def crash(store, table):
        assert await store.ratings.of_person(club.aiko.id)
        raise sqlite3.OperationalError("disk I/O error")

    await club.start(DUEL)
    club.services.tables.on_result(crash)
    with pytest.raises(StorageError):
        await club.fast_forward()
    await club.restart()
    assert ((await club.stored()).status, await ratings(club, DUEL)) == (Status.PLAYING, {})
    await club.fast_forward()
    await club.restart()
    assert [rating.games for rating in (await ratings(club, DUEL)).values()] == [1, 1]


def dump(club):
    with closing(sqlite3.connect(club.database)) as connection:
        return "\n".join(connection.iterdump())


async def test_a_person_can_have_their_data_and_then_have_it_deleted(club, game):
    await club.slash(club.ben, "settings", time_zone="Tokyo")
    await club.start(game)
    await club.fast_forward()
    finished = club.table
    await club.slash(club.cleo, "elements start", invite=club.ben)
    await club.lobby(game, [club.ben])
    await club.start(game)
    await club.resign(club.ben)
    await club.press(club.dario, club.table, "Take over")
    await club.start(game)

    menu = await club.slash(club.ben, "privacy")
    data = json.loads(club.pictures(await club.press(club.ben, menu, "Send me"))[0])
    assert (data["settings"]["time_zone"], len(data["ratings"])) == ("Asia/Tokyo", 1)
    assert ["record" in table for table in data["tables"]] == [True, False, False, False, False]

    await club.press(club.ben, menu, "Delete my data")
    assert str(club.ben.id) in dump(club)
    assert "deleted" in text(await club.press(club.ben, menu, "Yes, delete"))
    assert str(club.ben.id) not in dump(club)
    assert not any(
        b"Ben" in file.read_bytes()
        for file in club.database.parent.glob("kamon.*")
        if "shm" not in file.name
    )
    assert await club.awaited() is club.aiko
    await club.restart()
    assert "Former player" in alts(await club.press(club.aiko, finished, "Replay"))
    await club.fast_forward()
    assert "Game over" in text(club.table)


@pytest.mark.parametrize("case", ["removed", "removed while down", "invited back"])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club, case):
    await club.start(DUEL)
    await club.fast_forward()
    backend = club.env.backend
    guild = backend.guilds.pop(club.guild.id)
    if case == "removed while down":
        await club.restart()
    else:
        backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await club.wait(hours=29 * 24 + 23)
    assert str(guild.id) in dump(club)
    if case == "invited back":
        backend.guilds[guild.id] = guild
        await club.restart()
    await club.wait(hours=1)
    assert (str(guild.id) in dump(club), str(club.aiko.id) in dump(club)) == (
        case == "invited back",
    ) * 2


async def test_taking_ones_seat_back_for_the_last_turn_is_still_last_and_a_latecomer_is_unrated(
    club,
):
    await club.start(DUEL, points=6)
    await club.hand(club.ben)
    await club.resign(club.ben)
    await club.fast_forward(lambda moves: moves[-1])
    table = await club.stored()
    assert places_of_people(table.with_seat(1, resigned=False))[club.ben.id] > 2
    latecomer = table.seen_by(5).with_seat(
        1, resigned=False, user_id=5, former=(club.ben.id,), since=len(table.moves)
    )
    assert set(places_of_people(latecomer)) == {club.aiko.id, club.ben.id}
    shown = table_post(latecomer, club.services.presenters["elements"]).text
    assert "Stand\\-in for Ben wins!" in shown
    assert "Ben sat down too late to move, and is not counted" in shown
    assert "A player before Ben resigned" in shown


async def test_someone_who_never_opened_their_hand_is_not_rated(club, game):
    await club.start(game, pace="live")
    assert "costs you nothing" in text(await club.press(club.ben, club.table, "Resign"))
    while member := await club.awaited():
        await (club.wait(minutes=3) if member is club.ben else club.fast_forward(until=club.ben))
    assert "Ben never opened their hand, and is not counted or rated." in text(club.table)
    assert {member: r.rated_games for member, r in (await ratings(club, game)).items()} == {
        club.aiko: 0
    }


async def test_a_game_that_all_resign_says_how_it_counts(club):
    await club.start(DUEL)
    await club.hand(club.ben)
    for member in (club.aiko, club.ben):
        await club.resign(member)
    assert "everyone counts as last" in text(club.table)
    assert "0 wins in 1 game" in text(await club.slash(club.ben, "stats"))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.integers(1, 6), min_size=2, max_size=6), st.floats(0, 50), st.floats(0.5, 25 / 3)
)
@example([1, 1, 3, 4], 25, 25 / 3)
def test_between_equals_a_better_place_never_gains_less_and_equal_places_gain_alike(
    places, mu, sigma
):
    people = dict(enumerate(places))
    after, changes = counted(people, {person: Rating(person, mu, sigma) for person in people})
    for one, other in permutations(people, 2):
        if places[one] == places[other]:
            assert (after[one].mu, after[one].sigma) == pytest.approx(
                (after[other].mu, after[other].sigma)
            )
        elif places[one] < places[other]:
            assert after[one].mu > after[other].mu
            assert changes[one].after >= changes[other].after


async def test_the_leaderboard_has_the_latest_names_as_text_even_of_those_who_left_a_seat(club):
    odd = club.member("**@everyone**")
    await club.start(GAMES["kobayakawa"], [club.aiko, odd, club.cleo])
    for member in (odd, club.cleo):
        await club.hand(member)
    await club.resign(club.cleo)
    await club.press(club.dario, club.table, "Take over")
    await club.fast_forward()
    board = text(await club.slash(club.ben, "leaderboard", game="kobayakawa"))
    assert all(
        f". {name} · " in board for name in ("Aiko", "Cleo", "Dario", literal("**@everyone**"))
    )
    assert "<@" not in board


async def test_an_export_is_encoded_off_the_event_loop(club, monkeypatch):
    threads, encode = [], privacy.json_file
    monkeypatch.setattr(
        privacy, "json_file", lambda *a: threads.append(current_thread()) or encode(*a)
    )
    await club.press(club.aiko, await club.slash(club.aiko, "privacy"), "Send me my data")
    assert [thread is main_thread() for thread in threads] == [False]


async def test_a_guests_name_is_exported_and_deleted_with_their_data(club):
    await club.slash(club.aiko, "elements start", invite=club.cleo)
    assert (await club.services.privacy.export(club.cleo.id))["tables"][0]["name"] == "Cleo"
    await club.press(
        club.cleo,
        await club.press(club.cleo, await club.slash(club.cleo, "privacy"), "Delete"),
        "Yes",
    )
    assert ("Cleo" in text(club.table), b"Cleo" in club.database.read_bytes()) == (False, False)
