import json
import re
from dataclasses import replace
from random import Random

import pytest

from bot.cli import main
from bot.runtime import computers
from bot.tables.table import Table
from data.records import Seat, Status
from engines.arena import Match, estimate
from engines.catalog import GAMES
from engines.events import Secret
from engines.krass_kariert.computer import cost
from engines.krass_kariert.events import RoundLost
from engines.krass_kariert.playout import Playout
from engines.thinking import Level
from tests.support.games import EVERY_SIZE, random_game, seed, shortest_options


def with_other_secrets(game, state):
    """Return the position with the rivals' hands dealt anew, or None if they cannot differ."""
    seat = state.to_move
    # The log is filtered here, so that a view which leaks a secret cannot pass it to the twin.
    known = tuple(e for e in state.log if not isinstance(e, Secret) or e.seat == seat)
    view = replace(state.view(seat), events=known)
    twins = (game.imagine(view, Random(number)) for number in range(20))
    return next((twin for twin in twins if twin.hands != state.hands), None)


def table_at(game, players, state):
    return Table(
        id=1,
        game_id=game.id,
        rules_version=game.rules_version,
        options=shortest_options(game),
        seed=seed(4),
        guild_id=None,
        channel_id=1,
        opened_at=0,
        seats=(Seat("Computer"),) * players,
        status=Status.PLAYING,
        state=state,
    )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("game_id", "players"), EVERY_SIZE)
def test_a_computer_makes_the_same_legal_move_whatever_its_rivals_hold(
    game_id, players, level, monkeypatch
):
    monkeypatch.setattr(computers, "_effort", lambda table: 0.02)
    game = GAMES[game_id]
    positions = [
        state for state, move in random_game(game, players, 4, **shortest_options(game)) if move
    ]
    sample = positions[:: 1 + len(positions) // 7]
    pairs = [(state, twin) for state in sample if (twin := with_other_secrets(game, state))]
    assert len(pairs) >= 3
    for state, twin in pairs:
        seat = state.to_move
        assert twin.hands != state.hands
        assert twin.hands[seat] == state.hands[seat]
        tables = [table_at(game, players, each) for each in (state, twin)]
        one, other = (computers.thought(table, level)() for table in tables)
        assert one == other
        assert one in list(state.legal_moves())
        assert tables[0].view(seat) == tables[1].view(seat)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_krass_kariert_playouts_agree_with_the_rules(players):
    game = GAMES["krass-kariert"]
    for number in range(12):
        for start, move in list(random_game(game, players, number, lives=0))[::4]:
            state = start
            while state.to_move is not None:
                view = state.view(state.to_move)
                state = state.play(min(view.legal_moves(), key=lambda m, view=view: cost(view, m)))
            (loss,) = (event for event in state.log if isinstance(event, RoundLost))
            assert move is None or Playout(start).losers() == list(loss.losers)


def test_easy_never_knocks_into_a_certain_loss():
    game, knocks = GAMES["elements"], 0
    for number in range(40):
        for state, _ in list(random_game(game, 2, number))[:-1]:
            view = state.view(state.to_move)
            if str(move := game.computer_move(view, Random(number), Level.EASY)) == "knock":
                knocks += 1
                outcomes = (game.imagine(view, Random(n)).play(move).view(None) for n in range(60))
                assert any(after.last_ending.winner == view.seat for after in outcomes)
    assert knocks


def test_the_arena_rotates_the_seats_over_one_deal():
    def first_move(game, view, rng):
        return view.legal_moves()[0]

    match = Match("kobayakawa", [first_move] * 3)
    places = match.play(0)
    assert len(set(places)) > 1
    assert [match.play(n) for n in (1, 2)] == [places[1:] + places[:1], places[2:] + places[:2]]


def test_intervals_cover_the_truth_about_95_times_in_100():
    rng = Random(0)
    for games in (30, 300):
        shares = [
            estimate([float(rng.random() < 0.3) for _ in range(games)], 3) for _ in range(5000)
        ]
        assert 4600 <= sum(share.low <= 0.3 <= share.high for share in shares) <= 4900
    assert estimate([1.0] * 200, 2).low < 1


def test_the_arena_reports_each_entry_in_order(capsys):
    assert (
        main(["arena", "kobayakawa", "random", "normal", "random", "--games", "90", "--json"]) == 0
    )
    players = json.loads(capsys.readouterr().out)["players"]
    assert [player["level"] for player in players] == ["random", "normal", "random"]
    assert sum(player["win_share"] for player in players) == pytest.approx(1)
    assert 1 / 3 < players[1]["low"] < players[1]["win_share"] < players[1]["high"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "is for 2 players, not 1"),
        ("easy easy --option points=5", "points must be"),
        ("easy easy --games 0", "--games"),
    ],
)
def test_the_arena_names_what_is_wrong(capsys, arguments, cause):
    assert main(["arena", "elements", *arguments.split()]) == 1
    assert re.search(cause, capsys.readouterr().err)
