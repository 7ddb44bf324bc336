import pytest

from benchmarks import friends
from benchmarks.games import profile_of


async def test_the_benchmarks_friends_find_every_choice_on_their_screens(game):
    if profile_of(game.id).planner is None:
        pytest.skip("the game has no planner in benchmarks/games/")
    people, short = min(4, game.player_counts[-1]), {game.length.name: game.length.values[0]}
    ahead, waiting = [
        await friends.play(friends.Group(game.id, people, short, decide_ahead), seed=1)
        for decide_ahead in (True, False)
    ]
    assert ahead.posts < waiting.posts
