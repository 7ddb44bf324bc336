"""Controls that the bot never offered: truncated, made up, or another table's."""

import asyncio
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engines.catalog import GAMES
from tests.support.club import InlineRenderer, open_club
from tests.support.messages import Control, controls, text
from tests.support.screens import without_drawing
from tests.support.shortcuts import inline_sqlite

# These do what they say for whoever sends them, so a forged one proves nothing.
HONEST = {"rematch", "resign", "forget", "open", "quiet?"}


def forgeries(words, real_ids, real_details, table_ids):
    """Pairs of a custom_id and a select value, or None for a button."""
    verbs = st.sampled_from([*(word for word in words if word not in HONEST), "menu", "off"])
    ids, details = st.sampled_from(real_ids), st.sampled_from(real_details)
    noise = st.text(max_size=4) | st.from_regex(r"-?[0-9]{1,22}", fullmatch=True)
    spliced = st.tuples(details, st.integers(0, 40), noise).map(
        lambda t: t[0][: t[1]] + t[2] + t[0][t[1] + 1 :]
    )
    digits = st.tuples(details, st.integers(0, 99)).map(lambda t: re.sub(r"\d+", str(t[1]), t[0]))
    action = st.builds("{}:{}".format, verbs, st.one_of(details, spliced, digits, noise))
    address = st.builds(
        "k1:{}:{}:".format,
        st.sampled_from([*table_ids, *table_ids, 0, 7, 10**30]),
        st.sampled_from([0, 0, 0, 1, 999999]),
    )
    made_up = st.builds(str.__add__, address, action)
    truncated = st.builds(lambda whole, length: whole[:length], ids, st.integers(3, 60))
    return st.tuples(made_up | truncated, st.none()) | st.tuples(
        address.map(lambda a: f"{a}menu:1"), action | made_up | noise
    )


def test_no_forgery_breaks_the_bot_moves_for_another_or_shows_a_hand(game, tmp_path, caplog):
    with without_drawing(), inline_sqlite(), asyncio.Runner() as runner:
        opening = open_club(tmp_path / "kamon.sqlite3", InlineRenderer)
        club = runner.run(opening.__aenter__())
        try:
            table_ids, offered = runner.run(two_tables(club, game))
            real_ids = [control.custom_id for control in offered]
            details = [control.action.partition(":")[2] for control in offered]

            @settings(
                derandomize=True,
                deadline=None,
                max_examples=120,
                suppress_health_check=list(HealthCheck),
                database=None,
            )
            @given(
                forgeries(list(club.env.bot.routes.handlers), real_ids, details, table_ids),
                st.sampled_from(["mover", "other", "stranger"]),
            )
            def check(forgery, role):
                runner.run(attempt(club, table_ids, Control("", *forgery), role))
                assert not [record for record in caplog.records if record.levelname == "ERROR"]

            check()
        finally:
            runner.run(opening.__aexit__(None, None, None))


async def two_tables(club, game):
    """Cleo's table, then Aiko's and Ben's, with the controls that lead to a move."""
    await club.start(game, [club.cleo])
    first = (await club.stored()).id
    await club.start(game, computers=0 if 2 in game.player_counts else 1)
    offered = controls(club.table)
    for member in (club.aiko, club.ben):
        hand = await club.hand(member)
        for _ in range(4):
            offered += controls(hand)
            steps = [
                c
                for c in controls(hand)
                if c.action.startswith(("draft:", "sketch:")) and c.label != "Back"
            ]
            if steps:
                await club.press(member, hand, steps[0])
    return [first, (await club.stored()).id], offered


async def attempt(club, table_ids, forged, role):
    tables = club.services.tables
    before = [await tables.get(table_id) for table_id in table_ids]
    mover = await club.awaited() or club.aiko
    member = {
        "mover": mover,
        "other": club.ben if mover is club.aiko else club.aiko,
        "stranger": club.dario,
    }[role]
    answer = await club.press_late(member, club.table, forged)
    after = [await tables.get(table_id) for table_id in table_ids]
    assert after[0] == before[0]
    assert answer is None or answer.is_ephemeral
    if role != "mover":
        assert after[1].moves == before[1].moves
    if role == "stranger":
        assert after[1] == before[1]
        assert not re.search("### Your (turn|hand)", text(answer))


async def test_a_button_that_is_no_longer_known_answers_with_the_hand(club):
    await club.start(GAMES["elements"])
    answer = await club.press_old(await club.awaited(), "sketch:3")
    assert ("Your turn" in text(answer), "⚠️" in text(answer)) == (True, False)
    assert "does not know that button" in text(await club.press_old(club.dario, "sketch:3"))
