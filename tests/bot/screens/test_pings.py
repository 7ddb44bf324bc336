"""What a phone's notification says, and what an edit does to it."""

import re
from functools import partial

import pytest

from bot.delivery.components import for_sending
from bot.messages.blocks import Screen
from engines.catalog import GAMES
from tests.support.messages import check_limits, labels, notification, text

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]


async def test_every_ping_of_a_game_is_classic_and_its_first_line_stands_alone(club, game):
    title, seen = club.services.presenters[game.id].title, set()
    await club.start(game)

    async def read_new_posts():
        for message in club.public():
            if message.ping_user_ids and message.id not in seen:
                seen.add(message.id)
                line, reader = notification(message), message.ping_user_ids[0]
                opponent = "Ben" if reader == club.aiko.id else "Aiko"
                assert re.match(rf"<@{reader}> .*{title} with .*{opponent}.*?\. .+[.!] .+\.$", line)
                assert "**" not in line

    await club.play_out(read_new_posts)
    assert len(seen) > 2
    assert "has finished" in notification(club.table)
    assert not any(message.content for message in club.private(club.aiko))


async def test_a_turns_ping_names_the_game_the_opponents_the_last_move_and_what_to_do(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo], pace="live")
    await club.fast_forward(lambda moves: moves[-1], until=club.aiko)
    calls = len(club.env.http_requests)
    await club.visit(club.aiko, "Replace")
    assert re.fullmatch(
        rf"<@{club.ben.id}> Your turn in Kobayakawa with Aiko and Cleo\. "
        r"Aiko replaced \d+ with \d+\. Fight or pass\.",
        notification(club.table),
    )
    to_channel = [
        r.method for r in club.env.http_requests[calls:] if r.path.startswith("/channels")
    ]
    assert to_channel == ["POST", "DELETE"]
    assert "A stand-in plays <t:" in text(club.table)


async def test_a_direct_ping_says_the_same_opens_the_hand_and_leaves_the_table_in_place(club):
    await club.start(DUEL)
    reader, posted = await club.other(), club.table.id
    await club.slash(reader, "settings", pings="dm")
    await club.turn()
    (ping,) = club.direct(reader)
    assert re.fullmatch(r"Your turn in Elements with \w+\. \w+ .+\. Play a .+", notification(ping))
    assert (club.table.id, "A stand-in plays" in text(club.table)) == (posted, True)
    assert "### Your turn" in text(await club.press(reader.user, ping, "Play"))


async def test_an_edit_keeps_a_mention_but_not_words_that_are_no_longer_true(club):
    await club.start(DUEL)
    await club.turn()
    pinged = await club.awaited()
    await club.slash(await club.other(), "settings", pings="off")
    await club.restart()
    await club.turn()
    edit = next(
        r.json
        for r in reversed(club.env.http_requests)
        if r.method == "PATCH" and "/channels" in r.path
    )
    assert list(map(int, edit["allowed_mentions"]["users"])) == [pinged.id]
    assert f"<@{pinged.id}>" in edit["content"]
    assert "Your turn" not in text(club.table)


async def test_while_anothers_mention_stands_a_ping_is_a_short_message_until_it_is_answered(club):
    await club.slash(club.ben, "settings", quiet_hours="0-6")
    lobby = await club.slash(club.aiko, "kobayakawa start", invite=club.ben, invite_2=club.cleo)
    await club.wait(hours=6)
    kept, short = club.public()
    assert (kept, lobby.ping_user_ids, short.ping_user_ids) == (
        lobby,
        [club.cleo.id],
        [club.ben.id],
    )
    assert "invited to Kobayakawa with Aiko" in notification(short)
    await club.press(club.ben, short, "Join")
    assert club.public() == [lobby]


async def test_a_table_that_the_first_release_posted_is_replaced_at_its_first_change(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo], pace="live")
    await club.turn()
    table, awaited = await club.stored(), await club.awaited()
    with club.env._bot_scope():
        channel = club.env.bot.get_partial_messageable(club.channel.id)
        old = await channel.send(**for_sending(Screen(["In Components V2"])))
    hand = await club.hand(awaited)
    club.env.backend.delete_message(club.channel.id, table.delivery.message_id)
    as_released = partial(type(table).with_delivery, message_id=old.id, editable=False)
    await club.services.tables.update(table.id, as_released)
    await club.press(awaited, hand, "Draw")
    (message,) = club.public()
    assert ("to discard" in message.content, message.ping_user_ids) == (True, [awaited.id])
    assert message.flags & 4096  # it makes no sound


@pytest.mark.parametrize("letter", ["*", "😀"])
async def test_a_classic_table_fits_however_much_it_has_to_say_of_the_longest_names(
    club, game, letter
):
    people = [club.member(letter * 32) for _ in range(game.player_counts[-1])]
    await club.start(game, people)
    for member in people:
        await club.slash(member, "away", days=2)
    check_limits(club.table)
    await club.fast_forward(until=people[-1])
    for member in people[1:]:
        if "Resign" in labels(await club.more(member)):
            await club.resign(member)
            check_limits(club.table)
    await club.slash(people[0], "away", days=0)
    await club.fast_forward()
    check_limits(club.table)
