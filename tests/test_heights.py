"""How tall screens are from the picture down, in a real Chromium. These tests share one page."""

import asyncio
from functools import partial
from itertools import islice
from random import Random

import pytest
import pytest_asyncio

from benchmarks.games import profile_of
from bot.cli.demo import demo_page
from bot.messages.language import codes, language
from bot.screens.hand import Showing, hand_screen
from engines.catalog import GAMES
from tests.support import club_gallery, daily_gallery, gallery
from tests.support.browser import NEEDS_CHROMIUM, Showcase, visit
from tests.support.screens import presenter_of, without_drawing
from tests.support.shortcuts import inline_decoding
from tests.support.sitting import Sitting
from tests.support.survey import PEOPLE, survey

EVERYDAY = "table", "turn", "waiting", "plan", "step 1", "replay"

pytestmark = [NEEDS_CHROMIUM, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def showcase():
    """SimCord must be left by the task that entered it, which a fixture's two halves are not."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def keep_open():
        async with demo_page(plain=True) as demo, visit(demo.url, width=375, height=900) as aiko:
            opened.set_result(Showcase(demo, aiko))
            await finished.wait()

    with inline_decoding():
        keeper = asyncio.create_task(keep_open())
        await asyncio.wait([opened, keeper], return_when=asyncio.FIRST_COMPLETED)
        if opened.done():
            yield opened.result()
        finished.set()
        await keeper


def budget(game):
    return 760 if game.id == "gunkimono" else 660


@pytest.mark.parametrize("code", codes())
async def test_the_tallest_screen_of_each_kind_fits_a_phone(showcase, shared_folder, game, code):
    """At a full table, and in the lesson."""
    heights = await showcase.heights(survey(game, code, shared_folder).tallest)
    assert {kind: height for kind, height in heights.items() if height > budget(game)} == {}
    assert min(heights["turn"], heights["table"]) > 200
    assert await showcase.wrapped_labels() == []


@pytest.mark.parametrize(
    "game", [n for n, g in GAMES.items() if g.player_counts[:-1]], indirect=True
)
async def test_the_everyday_screens_fit_a_phone_at_every_player_count(showcase, game):
    screens = {}
    for players in game.player_counts[:-1]:
        played = gallery.whole_game(game, PEOPLE[:players], hints=False)
        tallest = gallery.tallest((kind, make) for kind, make in played if kind in EVERYDAY)
        screens |= {(players, kind): make() for kind, make in tallest.items()}
    heights = await showcase.heights(screens)
    assert {case: height for case, height in heights.items() if height > budget(game)} == {}
    assert min(heights[game.player_counts[0], kind] for kind in ("turn", "table")) > 200


@pytest.mark.parametrize("code", codes())
async def test_the_screens_of_a_large_club_fit_a_phone(showcase, code):
    screens = dict(club_gallery.screens(showcase.env.bot.guilds[0], language(code)))
    heights = await showcase.heights(screens)
    assert {kind: height for kind, height in heights.items() if not 150 < height <= 660} == {}


@pytest.mark.parametrize("code", codes())
async def test_the_daily_deals_screens_fit_a_phone(showcase, code):
    say = language(code)
    screens = dict(daily_gallery.boards(say))
    for game in GAMES.values():
        screens |= daily_gallery.of_game(game, say)
    heights = await showcase.heights(screens)
    assert {k: h for k, h in heights.items() if not 150 < h <= (760 if "gunki" in k else 660)} == {}


def everyday_hands(game):
    """Those of friends who each open their hand on their turn, and play as the computer would."""
    for deal in range(99):
        people = min(4, game.player_counts[-1])
        sitting = Sitting.started(game, people, deal=deal, **game.full_options({}))
        while sitting.table.is_open:
            table = sitting.table
            showing = Showing(events_seen=table.seats[table.to_move].events_seen)
            if not (table.state.mid_turn and profile_of(game.id).whole_turns):
                yield partial(hand_screen, table, presenter_of(game.id), table.to_move, showing)
            with without_drawing():
                sitting.look(sitting.awaited)
            sitting.play(game.computer_move(table.view(table.to_move), sitting.rng))


async def test_nine_everyday_hands_in_ten_fit_entirely(showcase):
    fitting = []
    for game in GAMES.values():
        hands = Random(0).sample(list(islice(everyday_hands(game), 300)), 20)
        heights = await showcase.heights({n: make() for n, make in enumerate(hands)}, whole=True)
        fitting += [height <= budget(game) for height in heights.values()]
    assert sum(fitting) >= 0.9 * len(fitting)
