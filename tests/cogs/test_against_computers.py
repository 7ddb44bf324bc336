"""What someone who plays alone is offered."""

from random import Random

import pytest

from engines.catalog import GAMES
from engines.thinking import Level
from tests.support.messages import controls, labels, text

DUEL = GAMES["elements"]


async def duel(club, *, wins):
    """Play on, with rematches, until a game ends that way."""
    rng = Random(0)
    while True:
        table = await club.stored()

        def choose(moves, table_id=table.id):
            view = club.services.tables._cache[table_id].view(0)
            return DUEL.computer_move(view, rng) if wins else DUEL.parse_move("give up")

        await club.fast_forward(choose)
        if (await club.stored()).outcome_of(club.aiko.id).won == wins:
            return
        await club.press(club.aiko, club.table, "Rematch")


async def test_a_win_offers_the_next_level_and_stats_keep_each_levels_record(club):
    await club.slash(club.aiko, "elements start", computers=1, level="easy", length="short")
    await club.press(club.aiko, club.table, "Start")
    await duel(club, wins=True)
    assert "a win at the easy level" in text(club.table)
    assert "Your turn" in text(await club.press(club.aiko, club.table, "Next: normal"))
    assert (await club.stored()).seats[1].level == Level.NORMAL
    await duel(club, wins=False)
    assert not any(label.startswith("Next") for label in labels(club.table))
    assert "rating" not in text(club.table)
    await club.start(DUEL)
    await club.fast_forward()
    stats = text(await club.slash(club.aiko, "stats"))
    assert "🤖 Easy: 1 of " in stats
    assert "🤖 Normal: 0 of 1 won" in stats
    assert "🤖" not in text(await club.slash(club.ben, "stats"))


@pytest.mark.parametrize("hours", [0, 22.5])
async def test_a_lobby_that_nobody_has_joined_offers_the_computers(club, game, hours):
    await club.lobby(game)
    await club.wait(hours=hours)
    assert ("Nobody has joined" in text(offer := club.public()[-1])) == bool(hours)
    assert "not seated" in text(await club.press(club.ben, offer, "Play the computers"))
    assert "Your turn" in text(await club.press(club.aiko, offer, "Play the computers"))
    assert len((await club.stored()).seats) == game.player_counts[0]


async def test_the_offer_ends_once_someone_joins(club):
    await club.lobby(GAMES["kobayakawa"])
    (offer,) = (c for c in controls(club.table) if c.label == "Play the computers")
    await club.press(club.ben, club.table, "Join")
    assert "Play the computers" not in labels(club.table)
    assert "Someone has joined" in text(await club.press_late(club.aiko, club.table, offer))
