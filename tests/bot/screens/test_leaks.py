"""Two tables with different secrets and the same public history must look the same in public."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from tests.support.games import random_game, shortest_options
from tests.support.messages import control


def public_face(club):
    message = club.table
    payload = json.dumps([message.components, message.content, message.ping_user_ids])
    ratings = r"Provisional ratings: [^\"]*"  # the twins are rated one after the other
    ids = r"k1:\d+|attachments/\d+/\d+|\"attachment_id\": \"\d+\"|\b[0-9a-f]{64}\b|<t:\d+"
    without_ids = re.sub(f"{ids}|{ratings}", "", payload)
    return without_ids, club.pictures(message)


def twins(game, state, rng):
    """The longest line found that two positions with different secrets both play alike."""
    best = None
    for _ in range(30):
        twin = game.imagine(state.view(None), rng)
        one, other, line = state, twin, []
        while one.to_move is not None and len(line) < 6:
            theirs = list(other.legal_moves())
            move = rng.choice(one.legal_moves())
            alike = (
                m
                for m in [move, *theirs[:40]]
                if m in theirs and other.play(m).view(None) == one.play(move).view(None)
            )
            if (match := next(alike, None)) is None:
                break
            one, other = one.play(move), other.play(match)
            line.append((move, match))
        differs = any(twin.view(seat) != state.view(seat) for seat in (0, 1))
        if differs and (best is None or len(line) > len(best[1])):
            best = twin, line
    return best


async def faces(club, game, state, moves):
    """Deal this position to a new table, and play these moves on it through the bot."""
    await club.deal(game, state)
    seen = [public_face(club)]
    for number, move in enumerate(moves):
        member = await club.awaited()
        hand = await club.hand(member)
        table_id = control(club.table, "Play").custom_id.split(":")[1]
        button = replace(
            control(club.table, "Play"), custom_id=f"k1:{table_id}:{number}:move:{move}"
        )
        await club.press_late(member, hand, button)
        assert len((await club.stored()).moves) == number + 1
        seen.append(public_face(club))
    table = await club.stored()
    await club.store.delete(table.id)  # or its twin, which gets its id, would show a running score
    club.services.clear_caches()
    with club.env._bot_scope():
        for person in table.people:
            await club.services.open_hands.remove(table.id, person)
    return seen


@pytest.mark.parametrize("progress", [0, 0.25, 0.5, 0.75, 0.95])
@pytest.mark.painted
async def test_the_public_message_does_not_depend_on_secrets(club, game, progress):
    history = list(random_game(game, game.player_counts[0], 3, **shortest_options(game)))[:-1]
    state, _ = history[int(progress * len(history))]
    twin, line = twins(game, state, Random(0))
    assert line
    ours = await faces(club, game, state, [move for move, _ in line])
    theirs = await faces(club, game, twin, [move for _, move in line])
    assert ours == theirs
    assert all(pictures for _, pictures in ours)
    assert ours[0] != ours[-1]
