"""The daily deal, through the real bot."""

import asyncio
import json
from datetime import timedelta
from itertools import count

import pytest
import simcord

from bot.cli.backup import backup
from bot.services import now
from cogs.daily import dealer, deals
from cogs.daily.days import day_at, end_of, mostly_within, streaks
from cogs.daily.scoring import card_of, scores_at
from data.daily import SECRET, DailyStore, Result
from engines.catalog import GAMES
from engines.thinking import Level
from tests.support.club import use
from tests.support.daily import play
from tests.support.messages import Control, alts, control, labels, text
from tests.support.restoring import after_a_loss
from tests.support.shortcuts import hasty_par

REAL_DEALING = dealer._first_worth_playing


def today(club):
    return day_at(club.env.now().timestamp())


def store(club):
    return DailyStore(club.store.database)


async def attempt(club, member, day=None):
    return await club.services.tables.get(await store(club).table_of(day or today(club), member.id))


async def turn_to(club, game):
    await club.wait(hours=24 * next(n for n in count() if deals.game_of(today(club) + n) is game))


async def play_as_par(club, member, channel=None):
    await club.slash(member, "daily", channel)
    club.watched, par = (await attempt(club, member)).id, hasty_par(today(club))
    own = iter([move.notation for move in par.moves if move.seat == 0])
    await club.fast_forward(lambda _: next(own))
    return await club.slash(member, "daily", channel)


async def forged(club, member, table, action, message):
    return await club.press_late(member, message, Control("", f"k1:{table.id}:0:{action}"))


def other_server(club, *members):
    guild = club.env.create_guild()
    return guild.create_text_channel("there"), [guild.add_member(each.user) for each in members]


# Pure rules


def test_the_games_take_turns():
    assert {deals.game_of(day).id for day in range(100, 100 + len(GAMES))} == set(GAMES)


def test_a_seed_depends_on_the_secret_the_day_and_the_try():
    cases = ("one", 8, 0), ("two", 8, 0), ("one", 12, 0), ("one", 8, 1)
    assert len({deals.candidate(*case).seed for case in cases}) == 4
    assert deals.candidate(*cases[0]) == deals.candidate(*cases[0])


@pytest.mark.parametrize(
    ("easy", "normal", "par", "taken"),
    [(3, 5, 4, True), (3, 3, 9, False), (3, 2, 9, False), (3, 9, 3, False), (-2, -1, 0, True)],
)
def test_a_deal_is_passed_over_unless_par_and_normal_play_both_beat_easy_play(
    monkeypatch, easy, normal, par, taken
):
    scores = {Level.EASY: easy, Level.NORMAL: normal, Level.HARD: par}
    monkeypatch.setattr(deals, "played_out", lambda table: table)
    monkeypatch.setattr(deals, "scores_at", lambda table: [0, scores[table.seats[0].level]])
    deal = deals.candidate("a secret", 0, 0)
    assert deals.par_if_worth_playing(deal) == (deal if taken else None)


@pytest.mark.parametrize(
    ("scores", "par", "marks", "stars"),
    [
        ([4, 7, 7, 6], [4, 3, 3, 6], [1, 0, -1], 2),
        ([0, -2, 0, 2, 4], [0, 2, 3], [-1, 1, 1, 1], 3),
        ([0, -2, -4], [0, 2, 0, 2, 4], [-1, 0], 1),
    ],
)
def test_each_round_is_marked_against_pars(scores, par, marks, stars):
    card = card_of(scores, par)
    assert (card.marks, card.stars, card.over_par) == (marks, stars, scores[-1] - par[-1])


def test_a_streak_is_the_days_in_a_row_and_a_lost_day_neither_breaks_nor_lengthens_it():
    assert streaks([1, 2, 4, 5, 6], ()) == {1: 1, 2: 2, 4: 1, 5: 2, 6: 3}
    assert streaks([1, 2, 4, 5, 8], {3, 4, 6}) == {1: 1, 2: 2, 4: 3, 5: 4, 8: 1}


def test_a_day_is_lost_if_outages_take_more_than_half_of_it():
    hours = (13, 37), (72, 83), (73, 80), (97, 145), (168, 175), (180, 186)
    assert mostly_within((3600 * began, 3600 * ended) for began, ended in hours) == {1, 4, 5, 7}


# Playing


async def test_it_is_played_in_private_from_the_first_tap_to_the_finish(club, game):
    await turn_to(club, game)
    calls = len(club.env.http_requests)
    hand = await club.slash(club.aiko, "daily")
    assert f"### Your turn · {club.services.presenters[game.id].title}" in text(hand)
    assert f"Finish by <t:{end_of(today(club))}:f>" in text(hand)
    assert "Hint" not in labels(hand)
    finish = await play(club, club.aiko, hand=hand)
    assert {"Share", "Review", "Board"} <= set(labels(finish))
    table, par = await attempt(club, club.aiko), hasty_par(today(club))
    own, pars = (str(scores_at(each)[-1]).replace("-", "−") for each in (table, par))
    assert f"You scored {own}, and par is {pars}." in alts(finish)
    assert all("/interactions/" in call.path for call in club.env.http_requests[calls:])
    assert await club.store.outbox.owed() == []


async def test_the_same_moves_meet_the_same_answers(club, game):
    await turn_to(club, game)
    finish = await play_as_par(club, club.ben)
    played, par = await attempt(club, club.ben), hasty_par(today(club))
    assert [move.notation for move in played.moves] == [move.notation for move in par.moves]
    assert "Right on par!" in alts(finish)


async def test_par_is_the_hard_computers_and_is_worked_out_once_in_another_process(
    club, monkeypatch
):
    asked = []

    async def counted(secret, day):
        asked.append(day)
        return await REAL_DEALING(secret, day)

    monkeypatch.setattr(dealer, "_first_worth_playing", counted)
    await club.store.set_fact(SECRET, "a secret")
    await turn_to(club, GAMES["kobayakawa"])
    await club.slash(club.aiko, "daily")
    await club.restart()
    await club.slash(club.ben, "daily")
    assert asked == [today(club)]
    par = await club.services.tables.get(await store(club).table_of(today(club), 0))
    tries = (deals.candidate("a secret", today(club), number) for number in range(20))
    again = deals.played_out(next(deal for deal in tries if deal.seed == par.seed))
    assert (again.moves, par.seats[0].level) == (par.moves, Level.HARD)


async def test_tomorrows_deal_is_ready_before_its_day_and_is_closed_to_all(club):
    cog, day = club.env.bot.get_cog("Daily"), today(club)
    finish = await play(club, club.aiko)
    with club.env._bot_scope():
        due = await cog.dealer.look_ahead(now())
        assert await store(club).table_of(day + 1, 0) is None
        assert await cog.dealer.look_ahead(due) == due + 86400
    await club.env.settle()
    tomorrow = await club.services.tables.get(await store(club).table_of(day + 1, 0))
    assert due < end_of(day)
    assert "private" in text(await forged(club, club.aiko, tomorrow, "replay:", finish))


async def test_it_has_no_clock_survives_a_restart_and_counts_for_nothing_if_late(club):
    day = today(club)
    await play(club, club.aiko, taps=2)
    moves = (await attempt(club, club.aiko)).moves
    await club.restart()
    await club.wait(hours=30)
    assert ((await attempt(club, club.aiko, day)).moves, club.public()) == (moves, [])
    games = await club.slash(club.aiko, "games")
    finish = await play(club, club.aiko, hand=await club.press(club.aiko, games, "1."))
    assert "counts for no board or streak" in text(finish)
    assert await store(club).results_of(club.aiko.id) == []
    assert "Your turn" in text(await club.press(club.aiko, finish, "Today's deal"))


async def test_it_opens_from_the_home_screen_and_in_a_direct_message(club):
    home = await club.slash(club.aiko, "help")
    assert "Your turn" in text(await club.press(club.aiko, home, "📅 Daily deal"))
    ben = club.ben.user
    finish = await play(club, ben, hand=club._answer(await ben.slash("daily")))
    assert "streak has begun" in text(finish)
    assert "A direct message has none" in text(await club.press(ben, finish, "Board"))
    assert await store(club).board(club.guild.id, today(club), 10) == []


# One attempt


@pytest.mark.parametrize("way", ["again", "resigning", "deleting", "time zone", "elsewhere"])
async def test_nothing_gives_a_second_attempt(club, way):
    hand, member, channel = await play(club, club.aiko, taps=1), club.aiko, None
    tables = await club.store.highest_id()
    if way == "resigning":
        await club.press(member, await club.press(member, hand, "Resign"), "Yes")
    elif way == "deleting":
        await club.forget(member)
    elif way == "time zone":
        await club.services.preferences.change(member.id, time_zone="Pacific/Kiritimati")
    elif way == "elsewhere":
        channel, (member,) = other_server(club, member)
        await club.env.settle()
    answer = text(await club.slash(member, "daily", channel))
    expected = {"resigning": "has no score", "deleting": "You have had today's deal"}
    assert expected.get(way, "Your turn") in answer
    assert await club.store.highest_id() == tables
    await club.wait(hours=24)
    assert "One attempt" in text(await club.slash(member, "daily", channel))


async def test_a_restore_keeps_attempts_and_results_as_they_were(club, tmp_path):
    await play(club, club.aiko, taps=1)
    backup(club.settings, file := tmp_path / "backup")
    await play(club, club.aiko, taps=2)
    await play(club, club.ben, taps=1)
    await play(club, club.cleo)
    await play(club, club.dario)
    await club.forget(club.dario)
    people = club.aiko, club.ben, club.cleo
    before = [await attempt(club, member) for member in people]
    results = await store(club).board(club.guild.id, today(club), 10)
    await club.put_back(file)
    assert [await attempt(club, member) for member in people] == before
    assert await store(club).board(club.guild.id, today(club), 10) == results != []
    assert "You have had today's deal" in text(await club.slash(club.dario, "daily"))
    assert club.public() == []


# Secrets


async def test_nobody_sees_anothers_game_before_their_own_has_ended(club, moderator):
    finish = await play(club, club.aiko)
    replays = [control(finish, label) for label in ("Par", "You")]
    hand = await club.slash(club.ben, "daily")
    for member, message in ((club.ben, hand), (moderator, await club.slash(moderator, "help"))):
        for replay in replays:
            for verb in ("replay:", "log:", "text:", "more:", "deals:", "record:", "rematch:"):
                button = Control("", replay.value.replace("replay:", verb))
                assert text(await club.press_late(member, message, button)).endswith("is private.")
    running = await attempt(club, club.ben)
    assert "is private" in text(await forged(club, club.aiko, running, "log:", finish))
    assert "no finished games" in text(await club.slash(club.ben, "history", member=club.aiko))
    assert "Ben" not in text(await club.slash(club.cleo, "tables"))

    finish = await play(club, club.ben, hand=hand)
    for label in ("Par", "Aiko"):
        replay = await club.press(club.ben, finish, label)
        assert f"Every hand. {label}: " in alts(await club.press(club.ben, replay, "Next"))


@pytest.mark.parametrize("resigns", [False, True])
async def test_the_seed_stays_secret_until_the_day_is_over(club, resigns):
    hand = await play(club, club.aiko, taps=1 if resigns else None)
    if resigns:
        await club.press(club.aiko, await club.press(club.aiko, hand, "Resign"), "Yes")
    table, finish = await attempt(club, club.aiko), await club.slash(club.aiko, "daily")

    async def known():
        answers = [await forged(club, club.aiko, table, v, finish) for v in ("deals:", "record:")]
        return (
            table.seed.hex() in text(answers[0]),
            bool(answers[1].attachments),
            "Record" in labels(await club.press(club.aiko, finish, "More")),
            table.seed.hex() in json.dumps(await club.export(club.aiko)),
        )

    assert await known() == (False,) * 4
    await club.wait(hours=24)
    assert await known() == (True, *[not resigns] * 3)


async def test_a_shared_result_spoils_nothing_and_pings_nobody(club):
    rogue = club.member("@everyone **x**")
    post = await club.press(rogue, await play_as_par(club, rogue), "Share")
    rounds = len(scores_at(hasty_par(today(club)))) - 1
    assert not post.is_ephemeral
    assert text(post).splitlines() == [
        "📅 **\\@\u200beveryone \\*\\*x\\*\\*** played the daily deal.",
        f"{club.services.presenters[deals.game_of(today(club)).id].title} · Thu 1 Jan",
        "⬜" * rounds,
        "⭐⭐ **Right on par!**",
    ]
    assert "Your turn" in text(await club.press(club.ben, post, "Play"))


# Boards


async def test_a_result_is_on_its_own_servers_board_alone_and_changes_no_rating(club):
    there, (aiko_there, ben_there) = other_server(club, club.aiko, club.ben)
    await club.env.settle()
    await play_as_par(club, club.aiko)
    finish = await play(club, ben_there, there)
    assert "Nobody else here" in text(finish)
    assert "Aiko" not in labels(finish)
    assert "is private" in text(
        await forged(club, ben_there, await attempt(club, club.aiko), "replay:", finish)
    )
    assert "Aiko" not in text(await club.press(ben_there, finish, "Board"))
    assert "not on this board" in text(await club.slash(aiko_there, "daily", there))
    finish = await play_as_par(club, club.cleo)
    assert "You are number 1 of 2 here." in text(finish)
    board = text(await club.press(club.cleo, finish, "Board"))
    assert "1\\. Aiko · **±0**\n1\\. Cleo · **±0**\n###" in board
    assert "streak is **1**" in text(await club.slash(club.ben, "stats"))
    assert "No finished games" in text(await club.slash(club.aiko, "stats", member=club.ben))
    assert await club.standings.ratings_of(club.aiko.id) == {}


async def test_streaks_and_the_week_add_up_and_go_with_a_persons_data(club):
    finishes = []
    for hours in (0, 24, 48, 24):  # Thursday, Friday, Sunday and Monday
        await club.wait(hours=hours)
        finishes.append(text(finish := await play_as_par(club, club.aiko)))
        finishes[-1] += text(await club.press(club.aiko, finish, "Board"))
    assert ["2 days in a row" in each for each in finishes] == [False, True, False, True]
    assert all(f"**{n} ⭐**" in each for n, each in zip((2, 4, 6, 2), finishes, strict=True))
    exported = (await club.export(club.aiko))["daily_results"]
    assert [(each["day"], each["over_par"]) for each in exported[-1:]] == [("2026-01-01", 0)]
    await club.forget(club.aiko)
    for name in ("daily_results", "tables", "seats", "outcomes", "used_allowances"):
        rows = await club.store.database.rows(f"SELECT * FROM {name}")
        assert not any(
            word in str(tuple(row)) for row in rows for word in ("Aiko", str(club.aiko.id))
        )
    assert await club.eraser.store.tables_naming(club.aiko.id) == []


async def test_the_stats_have_the_streaks_and_a_calendar_and_an_outage_breaks_no_streak(club):
    await club.wait(hours=9)
    for wait, down in ((0, 0), (24, 0), (12, 36), (48, 0)):  # Thursday, Friday, Sunday, Tuesday
        await club.wait(hours=wait)
        await club.restart(down_for_hours=down)
        finish = text(await play_as_par(club, club.aiko))
        assert ("3 days in a row" in finish) == bool(down)
    await club.wait(hours=24)
    shown = text(await club.slash(club.aiko, "stats"))
    assert "8 stars\n🔥 The streak is **1**, and the best is **3**" in shown
    assert f"{'⬛' * 7}\n{'⬛' * 7}\n⬛⬛⬛2️⃣2️⃣➖2️⃣\n⬛2️⃣⬛\n" in shown
    await club.restart(down_for_hours=1)
    await club.wait(hours=100 * 24)
    await club.restart(down_for_hours=1)
    assert "is **0**, and the best is **3**" in text(await club.slash(club.aiko, "stats"))


async def test_an_outage_that_begins_just_after_a_game_at_night_breaks_no_streak(club):
    await club.wait(hours=25)
    await play_as_par(club, club.aiko)
    await club.restart(down_for_hours=72)
    assert "2 days in a row" in text(await play_as_par(club, club.aiko))


async def test_a_deal_that_was_played_under_a_wrong_date_breaks_and_adds_nothing(club):
    await play_as_par(club, club.aiko)
    club.set_date(timedelta(days=365))
    await play_as_par(club, club.aiko)
    club.set_date(timedelta())
    await club.wait(hours=24)
    assert "2 days in a row" in text(finish := await play_as_par(club, club.aiko))
    assert "4 stars\n🔥 The streak is **2**, and the best is **2**" in text(
        await club.slash(club.aiko, "stats")
    )
    assert len(labels(await club.press(club.aiko, finish, "Board"))) == 3  # two deals, and Back


@pytest.mark.parametrize("wrong_by", [-30, 30])
async def test_a_wrong_date_excuses_no_day_that_was_missed(club, wrong_by):
    for hours in (1, 48, 48):
        await club.wait(hours=hours)
        await play_as_par(club, club.aiko)
    for days in (wrong_by, 0):
        club.set_date(timedelta(days=days))
        await club.restart()
    await club.wait(hours=48)
    await play_as_par(club, club.aiko)
    assert "is **1**, and the best is **1**" in text(await club.slash(club.aiko, "stats"))


async def test_a_result_is_shared_once_in_a_channel_unless_that_fails(club):
    finish = await play_as_par(club, club.aiko)
    club.read(finish)
    club.fail("POST", "/interactions/*", 404, 10062)
    await use(club.aiko, simcord.ResponseMessage(club.env, finish), control(finish, "Share"))
    club.recover()
    assert not (await club.press(club.aiko, finish, "Share")).is_ephemeral
    await club.restart()
    assert "here already" in text(await club.press(club.aiko, finish, "Share"))
    assert len(club.public()) == 1
    there = await club.slash(club.aiko, "daily", club.guild.create_text_channel("there"))
    assert not (await club.press(club.aiko, there, "Share")).is_ephemeral


async def test_mondays_post_names_the_weeks_winners_and_counts_those_that_it_leaves_out(club):
    await club.store.database.rows("PRAGMA foreign_keys = OFF")
    for n, stars in enumerate((3, 3, 3, 3, 3, 2), 1):
        await store(club).save(Result(n, today(club), club.guild.id, n, f"P{n}", 0, stars))
    await club.store.database.write([store(club).setting_channel(club.guild.id, club.channel.id)])
    await club.restart()
    await club.wait(hours=4 * 24 + 1)
    *earlier, monday = map(text, club.public())
    assert monday.endswith(
        "**Last week's most stars**\n1\\. P1 · **3 ⭐**\n1\\. P2 · **3 ⭐**\n1\\. P3 · **3 ⭐**\n"
        "-# 2 more share place 1."
    )
    assert ["most stars" in post for post in earlier] == [False] * 4
    assert earlier[1].endswith("3 more share place 1.")


async def test_a_large_board_is_one_query_with_ties_and_the_readers_own_place(club):
    database = club.store.database
    await database.rows("PRAGMA foreign_keys = OFF")
    rows = [Result(n, 5, 1, n, f"P{n}", -(n // 2), 1) for n in range(1, 10_001)]
    await database.write(("INSERT INTO daily_results VALUES (?,?,?,?,?,?,?)", row) for row in rows)
    board = await store(club).board(1, 5, 3, reader=9001)
    assert [(x.rank, x.name) for x in board] == [(1, "P1"), (2, "P2"), (2, "P3"), (9000, "P9001")]
    assert {x.out_of for x in board} == {10_000}


async def set_up_post(club, manager, *channels):
    page = await club.press(manager, await club.slash(manager, "setup"), "📅 Daily post")
    return await club.pick(manager, page, "No channel", *channels)


async def test_a_named_channel_gets_one_silent_post_a_day(club, manager):
    await set_up_post(club, manager, club.channel)
    await set_up_post(club, manager, club.channel)
    (post,) = club.public()
    await play(club, club.aiko, hand=await club.press(club.aiko, post, "Play"))
    await club.restart()
    await club.wait(hours=23)
    assert len(club.public()) == 1
    await club.wait(hours=1, minutes=1)
    _, second = club.public()
    assert "Yesterday's best, against par**\n1\\. Aiko · " in text(second)
    sent = [
        r.json for r in club.env.http_requests if r.path.endswith(f"{club.channel.id}/messages")
    ]
    assert [(body["flags"] & 4096, body["allowed_mentions"].get("users")) for body in sent] == [
        (4096, [])
    ] * 2
    assert "One attempt" in text(await club.press(club.aiko, post, "Play"))
    await set_up_post(club, manager)
    await club.wait(hours=24)
    assert len(club.public()) == 2


async def test_a_refused_post_costs_one_call_a_day_and_is_made_once_it_is_set_up_again(
    club, manager
):
    await set_up_post(club, manager, club.channel)
    club.fail("POST", "/channels/*", 403, 50001)
    calls = len(club.env.http_requests)
    await club.wait(hours=3 * 24 + 1)
    assert len(club.env.http_requests) - calls == 3
    club.recover()
    await set_up_post(club, manager, club.channel)
    assert len(club.public()) == 2


async def test_only_a_manager_names_the_channel_and_a_departed_server_leaves_nothing(club, manager):
    home = await club.slash(club.aiko, "help")
    for verb in ("daily-setup:", "daily-channel:"):
        assert "Manage Server" in text(
            await club.press_late(club.aiko, home, Control("", f"k1:0:0:{verb}"))
        )
    await set_up_post(club, manager, club.channel)
    assert club.guild.id in await club.eraser.store.servers()
    await play(club, club.aiko)
    await club.eraser.forget_server(club.guild.id)
    assert (
        await store(club).channel_of(club.guild.id),
        await store(club).results_of(club.aiko.id),
    ) == (None, [])


async def test_a_deletion_that_a_restore_repeats_spares_what_was_played_after_it(club, tmp_path):
    await play(club, club.aiko)
    await club.reviews._store.save((await attempt(club, club.aiko)).id, club.aiko.id, 2e9, "{}")
    backup(club.settings, file := tmp_path / "backup")
    await club.forget(club.aiko)
    await club.wait(hours=24)
    await play(club, club.aiko)
    stored = await club.export(club.aiko)
    await club.put_back(file)
    assert (await club.export(club.aiko), len(stored["daily_results"])) == (stored, 1)
    assert "Share" in labels(await club.slash(club.aiko, "daily"))


@pytest.mark.parametrize("begun", [False, True], ids=["dealt anew", "not counted"])
async def test_after_a_loss_nobody_scores_on_a_deal_that_they_may_have_played(
    club, tmp_path, monkeypatch, begun
):
    def deal(secret, day):
        return asyncio.sleep(0, hasty_par(day, secret))

    monkeypatch.setattr(dealer, "_first_worth_playing", deal)
    if begun:
        await play(club, club.ben)
    backup(club.settings, file := tmp_path / "backup")
    await play(club, club.aiko)
    seen = (await attempt(club, club.aiko)).seed
    await club.put_back(file, after_a_loss)
    await play(club, club.aiko)
    board = [line.name for line in await store(club).board(club.guild.id, today(club), 10)]
    same_cards = (await attempt(club, club.aiko)).seed == seen
    assert (same_cards, board) == ((True, ["Ben"]) if begun else (False, ["Aiko"]))


async def test_an_attempt_goes_on_after_leaving_the_server_where_it_began(club):
    await club.slash(club.aiko, "daily")
    there, (aiko,) = other_server(club, club.aiko)
    club.guild.remove_member(club.aiko)
    await club.env.settle()
    assert "Share" in labels(await play(club, aiko, there))


async def test_a_post_that_was_refused_comes_once_it_may_and_no_restore_repeats_it(
    club, manager, tmp_path
):
    club.fail("POST", "/channels/*", 403, 50013)
    await set_up_post(club, manager, club.channel)
    backup(club.settings, file := tmp_path / "backup")
    club.recover()
    await set_up_post(club, manager, club.channel)
    await club.wait(hours=1)
    await club.put_back(file)
    assert len(club.public()) == 1
