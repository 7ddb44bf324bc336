"""What every game in the catalog must do in Discord."""

from copy import deepcopy

import pytest

from data.records import Status
from tests.support.messages import (
    Control,
    alts,
    check_limits,
    control,
    controls,
    labels,
    onward,
    parts,
    text,
)


async def move_on(club, member, hand, after_each_click=None):
    """Click at random on an open hand until a move has been made."""
    made = len(await club.movers())
    while len(await club.movers()) == made:
        hand = await club.press(member, hand, club.rng.choice(onward(hand)))
        assert "⚠️" not in text(hand)
        if after_each_click:
            await after_each_click()


@pytest.mark.painted
async def test_people_play_a_whole_game_by_clicking_and_their_names_stay_text(club, game):
    people = [club.member("@everyone **x**"), club.member(f"<@{club.dario.id}>"), club.cleo]
    await club.start(game, people[: game.player_counts[-1]])

    async def look():
        for message in club.messages():
            assert not message.mention_everyone
            assert not message.ping_role_ids
            assert club.dario.id not in message.mention_user_ids
            assert "@everyone" not in text(message)
            assert "**x**" not in text(message)

    await club.play_out(look)
    (message,) = club.tables()
    assert "Game over" in text(message)
    assert all(
        name in alts(message) for name in ("everyone", str(club.dario.id), "Final standings")
    )
    assert (await club.stored()).status is Status.FINISHED
    assert "\\@\u200beveryone \\*\\*x\\*\\*" in await club.as_text()


@pytest.mark.parametrize("dice", range(3))
async def test_one_person_plays_computers_in_two_messages_and_is_never_pinged(club, game, dice):
    club.rng.seed(dice)
    await club.start(game, [club.aiko])
    lobby_id = club.table.id
    (hand,) = club.private(club.aiko)
    async for _ in club.each_phase():
        await move_on(club, club.aiko, hand)
    assert club.pings() == []
    assert [message.id for message in club.tables()] == [lobby_id]
    assert club.private(club.aiko) == [hand]
    assert "Game over" in text(hand)


async def test_a_restart_after_every_click_of_each_phase_loses_nothing(club, game):
    await club.start(game)

    async def restart():
        before = await club.stored()
        await club.restart()
        after = await club.stored()
        assert (after, after.state) == (before, before.state)

    async for member in club.each_phase():
        hand = await club.hand(member)
        await restart()
        await move_on(club, member, hand, restart)
    await restart()
    assert "Game over" in text(club.table)


async def test_at_live_pace_a_turn_is_one_new_post_for_a_player_who_is_not_looking(club, game):
    await club.start(game, pace="live")
    pings = 0
    async for mover in club.each_phase():
        before, made = club.table.id, len((await club.stored()).moves)
        club.dismiss_hands()
        await club.move()
        (message,) = club.tables()
        awaited = await club.awaited()
        if not any(move.ends_turn for move in (await club.stored()).moves[made:]):
            assert message.id == before
        elif awaited:
            assert message.id != before
            assert message.ping_user_ids == [awaited.id]
            pings += 1
        else:
            assert message.ping_user_ids == [m.id for m in (club.aiko, club.ben) if m is not mover]
    assert pings


async def test_a_doubled_click_moves_once(club, game):
    await club.start(game)
    for _ in range(3):
        member, hand, choice = await club.ready_to_move()
        await club.press(member, hand, choice)
        moves = (await club.stored()).moves
        answer = await club.press_late(member, hand, choice)
        assert (await club.stored()).moves == moves
        assert answer.is_ephemeral
        assert "⚠️" not in text(answer)
        if not await club.awaited():
            break


async def test_a_stale_click_on_ones_own_turn_gets_the_current_hand(club, game):
    await club.start(game, [club.aiko])
    _, hand, old = await club.ready_to_move()
    await club.press(club.aiko, hand, old)
    moves = (await club.stored()).moves
    answer = await club.press_late(
        club.aiko, hand, Control("", f"{old.custom_id.partition(':m')[0]}:move:another")
    )
    assert (await club.stored()).moves == moves
    assert "earlier in the game" in text(answer)
    assert onward(answer)


async def test_out_of_turn_and_strangers_clicks_change_nothing(club, game):
    await club.start(game)
    member, _, choice = await club.ready_to_move()
    other = club.ben if member is club.aiko else club.aiko
    await club.hand(other)
    before, table = await club.stored(), deepcopy(club.table)

    answer = await club.press_late(other, table, choice)
    assert answer.is_ephemeral
    assert "not your turn" in text(answer)
    for attempt in (choice, control(table, "Play"), control(await club.more(other), "Resign")):
        answer = await club.press_late(club.dario, table, attempt)
        assert answer.is_ephemeral
        assert "not playing at this table" in text(answer)
        assert not answer.attachments
    assert (await club.stored(), club.table) == (before, table)


@pytest.mark.parametrize("letter", ["*", "😀"])
async def test_a_full_table_of_the_longest_names_fits_discords_limits(club, game, letter):
    people = [club.member(letter * 32) for _ in range(game.player_counts[-1])]
    await club.lobby(game, people)
    check_limits(club.table)
    await club.press(people[0], club.table, "Start")
    for _ in range(12):
        if await club.awaited():
            await club.move()
            check_limits(club.table)


async def test_every_page_of_the_rules_can_be_read(club, game):
    page = await club.slash(club.aiko, f"{game.id} rules")
    assert page.is_ephemeral
    seen = {text(page)}
    titles = labels(page)[:-1]
    for title in titles[1:]:
        seen.add(text(await club.press(club.aiko, page, title)))
    assert len(seen) == len(titles) > 1
    assert page.attachments
    assert any("Kamon's own" in words for words in seen)


async def test_help_has_a_page_for_the_game_that_opens_a_table(club, game):
    screen = await club.slash(club.aiko, "help")
    (page,) = (choice for choice in controls(screen) if choice.action == f"about:{game.id}")
    assert f"/{game.id} start" in text(await club.press(club.aiko, screen, page))
    assert parts(screen, 12)
    await club.press(club.aiko, screen, "Open a table")
    assert (await club.stored()).game_id == game.id
    assert {"Join", "Leave", "Add computer", "Start", "Cancel"} <= set(labels(club.table))


async def test_one_tap_on_help_deals_a_game_against_computers(club, game):
    screen = await club.slash(club.aiko, "help")
    hand = await club.press(club.aiko, screen, club.services.presenters[game.id].title)
    assert ("### Your turn" in text(hand), labels(club.table)) == (True, ["Play", "More"])
    assert club.pings() == []
