"""What a phone's notification says, and what an edit does to it."""

import re
from dataclasses import replace

import pytest

from bot.delivery.components import for_sending
from bot.messages.blocks import Screen
from bot.runtime.tables import key_of
from engines.catalog import GAMES
from tests.support import kobayakawa, krass_kariert
from tests.support.messages import check_limits, labels, notification, text
from tests.support.screens import presenter_of
from tests.support.sitting import Sitting

DUEL, KOBAYAKAWA, KARIERT = GAMES["elements"], GAMES["kobayakawa"], GAMES["krass-kariert"]


def test_every_ping_of_a_game_is_about_its_readers_and_fits_a_notification(game):
    people, lines = min(4, game.player_counts[-1]), []
    for deal in range(4):
        length = {game.length.name: game.length_named("standard")}
        sitting = Sitting.started(game, people, deal=deal, **length)
        sitting.play_out(
            lambda _, s=sitting: game.computer_move(s.table.view(s.table.to_move), s.rng)
        )
        lines += [line for line in sitting.notifications() if " is ready. " not in line]
    title = presenter_of(game.id).title
    opening = "Your turn in|You can decide ahead in|Your game of"
    for line in lines:
        words = re.fullmatch(rf"(?:@\w+ )+((?:{opening}) {title}.*?\. .+[.!])", line)
        assert words, line
        assert len(words[1]) <= 120, line
        assert not re.search(r"\*|'s turn|knock or|may knock", line)
    assert len(lines) > 40


def test_a_turns_ping_says_how_the_game_stands_and_what_has_just_happened():
    sitting = Sitting.dealt(KOBAYAKAWA, kobayakawa.position(), rounds=7)
    sitting.play("replace")
    assert sitting.notifications()[-1] == (
        "@Ben Your turn in Kobayakawa, round 1 of 7. You have 4 kamons, Aiko 4. "
        f"Aiko replaced the Kobayakawa with {sitting.table.view(None).board.kobayakawa}."
    )


def test_a_tricks_ping_gives_the_play_to_beat_and_is_the_same_whether_or_not_it_can_be():
    for hand in ("9 10", "1 5"):
        sitting = Sitting.dealt(KARIERT, krass_kariert.position("7 2", "3 5", hand))
        sitting.move(lambda moves: moves[0])
        sitting.move(lambda moves: moves[-1])
        assert re.fullmatch(
            r"@Cleo Your turn in Krass Kariert, round 1\. You have 2 cards and \d lives\. "
            r"Aiko's Single 7 is the one to beat\.",
            sitting.notifications()[-1],
        )


async def test_a_turn_posts_the_table_anew_and_a_deal_has_a_short_message_until_all_have_come(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    (deal,) = club.short_pings()
    assert sorted(deal.ping_user_ids) == [club.ben.id, club.cleo.id]
    calls = len(club.env.http_requests)
    await club.visit(club.aiko, "Replace")
    made = [r.method for r in club.env.http_requests[calls:] if r.path.startswith("/channels")]
    assert made == ["POST", "DELETE"]
    assert notification(club.table).startswith(f"<@{club.ben.id}> Your turn in Kobayakawa")
    assert ("A stand-in plays <t:" in text(club.table), club.short_pings()) == (True, [deal])
    await club.hand(club.cleo)
    assert club.public() == [club.table]


async def test_a_deal_pings_by_direct_message_or_not_at_all_as_each_has_chosen(club):
    await club.slash(club.ben, "settings", pings="dm")
    await club.slash(club.cleo, "settings", pings="off")
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    (direct,) = club.direct(club.ben)
    assert ("You can decide ahead" in notification(direct), club.pings()) == (True, [])


async def test_a_direct_ping_says_the_same_opens_the_hand_and_leaves_the_table_in_place(club):
    await club.start(DUEL)
    reader, posted = await club.other(), club.table.id
    await club.slash(reader, "settings", pings="dm")
    club.dismiss_hands()
    await club.turn()
    (ping,) = club.direct(reader)
    assert re.fullmatch(r"Your turn in Elements, first to 2\. \w+ .+\.", notification(ping))
    assert (club.table.id, "A stand-in plays" in text(club.table)) == (posted, True)
    assert "### Your turn" in text(await club.press(reader.user, ping, "Play"))


async def test_an_edit_keeps_a_mention_for_as_long_as_it_is_their_turn(club):
    await club.deal(KOBAYAKAWA, kobayakawa.position())
    await club.slash(club.cleo, "settings", pings="off")
    await club.visit(club.aiko, "Replace")
    await club.restart()
    post = club.table.id
    for step, mentioned in (("Draw", [club.ben.id]), ("Discard", [])):
        await club.visit(club.ben, step)
        edits = (r for r in club.env.http_requests if r.method == "PATCH" and str(post) in r.path)
        edit = list(edits)[-1].json
        assert list(map(int, edit["allowed_mentions"].get("users", []))) == mentioned
        assert ("<@" in edit["content"], "Your turn" in edit["content"]) == (bool(mentioned),) * 2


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
    club.env.backend.delete_message(club.channel.id, (await club.post_of(table)).id)

    def as_released(delivery):
        mentioning = delivery.amending(delivery.mentioned, message_id=old.id)
        return replace(mentioning, message_id=old.id, editable=False)

    await club.services.outbox.update(key_of(table.id), as_released)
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
