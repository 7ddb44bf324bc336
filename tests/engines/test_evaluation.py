from dataclasses import replace
from random import Random

import pytest

from engines import review
from engines.catalog import GAMES
from engines.contract import IllegalMove
from engines.elements import beliefs, experience, styles
from engines.gunkimono.standing import turns_left
from engines.krass_kariert.standing import chance_after
from engines.review import Decision
from engines.thinking import Level
from tests.support.games import EVERY_SIZE, random_game, seed, shortest_options

DUEL = GAMES["elements"]


@pytest.mark.parametrize(("game_id", "players"), EVERY_SIZE)
def test_chances_are_of_legal_moves_best_first_and_include_any_that_is_named(game_id, players):
    game = GAMES[game_id]
    *played, _ = random_game(game, players, 5, **shortest_options(game))
    for state, move in [*played[:: 1 + len(played) // 8], played[-1]]:
        chances = game.evaluate(state.view(state.to_move), Random(0), 0.02, move)
        assert move in chances
        assert all(state.play(each) for each in chances)
        figures = list(chances.values())
        assert [1, *figures, 0] == sorted([1, *figures, 0], reverse=True)


def test_hard_plays_the_move_with_the_best_chance(game):
    for state, _ in list(random_game(game, game.player_counts[0], 6))[:6]:
        view = state.view(state.to_move)
        chances, move = (
            game.evaluate(view, Random(2), 0.03),
            game.computer_move(view, Random(2), Level.HARD, 0.03),
        )
        assert chances[move] >= max(chances.values()) - game.indifference


def test_only_the_mover_and_legal_moves_are_evaluated():
    state = DUEL.start(2, seed(0))
    with pytest.raises(IllegalMove, match="not the viewer's turn"):
        DUEL.evaluate(state.view(1 - state.to_move), Random(0))
    with pytest.raises(IllegalMove, match="A round begins with"):
        DUEL.evaluate(state.view(state.to_move), Random(0), 1, DUEL.parse_move("knock"))


def test_the_chances_at_the_deal_average_near_a_fair_share(game):
    players, stated = game.player_counts[0], []
    for number in range(12):
        state = game.start(players, seed(number))
        stated.append(max(game.evaluate(state.view(state.to_move), Random(0), 0.05).values()))
    assert sum(stated) / 12 == pytest.approx(game.fair_share(players), abs=0.08)


def test_krass_kariert_counts_lives_to_the_end_of_the_game():
    assert chance_after((0, 0, 0), 0, (0,)) == 0
    assert chance_after((0, 0, 0), 0, (1,)) == 1
    assert chance_after((1, 0, 0), 0, (0,)) == pytest.approx(2 / 3)
    assert chance_after((1, 1, 0), 0, (1,)) == pytest.approx(1 - 1 / 9)


def test_gunkimono_expects_as_many_turns_as_are_played():
    game, expected, taken = GAMES["gunkimono"], 0, 0
    for number in range(20):
        played = list(random_game(game, 3, number, stack="short"))
        state, _ = played[len(played) // 2]
        draws = [
            s.to_move for s, move in played[len(played) // 2 :] if str(move).startswith("draw")
        ]
        under_way = state.board.phase.name == "DRAW"
        expected += sum(turns_left(state.board, seat) for seat in range(3))
        taken += len(draws) - under_way
    assert taken / 20 == pytest.approx(expected / 20, abs=0.7)


def test_self_play_has_learnt_to_knock_only_when_it_is_likely_to_win():
    def knocking(gap, their_cards):
        row = experience.situation(
            gap, 66 - 4 * (their_cards + 4), their_cards, 0, 12, 3, experience.PLAYED
        )
        return experience.worths(row)[experience.MOVES.index(DUEL.parse_move("knock"))]

    assert knocking(0, 5) == 0  # they hold about 20, over the limit of 12
    assert knocking(-5, 3) < -0.3  # 7 against about 12


def test_hard_finds_out_that_its_opponent_is_the_normal_computer():
    state, rng = DUEL.start(2, seed(3)), Random(0)
    assert beliefs.read_opponent(state.view(0))[1] not in (styles.plain, styles.practised)
    while state.to_move is not None:
        view, last = state.view(state.to_move), state
        state = state.play(DUEL.computer_move(view, rng))
    assert beliefs.read_opponent(last.view(0))[1] is styles.plain


class Noisy:
    """A game in which `b` leads `a` by `lead`, give or take `noise`."""

    def __init__(self, lead, noise):
        self.lead, self.noise, self.work = lead, noise, 0

    def evaluate(self, view, rng, effort, *including):
        self.work += effort
        lead = self.lead(view, effort) if callable(self.lead) else self.lead
        return {"a": 0.5, "b": 0.5 + lead + rng.gauss(0, self.noise)}


def choices_of_a(count):
    """Each decision's view is its number."""
    return [Decision(number, number, "a") for number in range(count)]


def reviewed(game, decisions, number=0):
    rng = Random(number)
    found = review.Reviewer(game, decisions, rng).first_look()
    while not found.done:
        found = review.Reviewer(game, decisions, rng).advanced(found)
    return found


def test_noise_is_not_a_mistake():
    decisions = choices_of_a(20)
    reviews = [reviewed(Noisy(0, 0.05), decisions, number) for number in range(100)]
    assert sum(len(each.mistakes) for each in reviews) < 0.005 * 2000
    assert len(reviewed(Noisy(0.2, 0.05), decisions).mistakes) == 3
    praised = reviewed(Noisy(-0.2, 0.05), decisions)
    assert (praised.mistakes, praised.best.better) == ([], "a")


@pytest.mark.parametrize("count", [5, 50, 500])
@pytest.mark.parametrize("lead", [0, 0.03, 0.3])
def test_a_first_look_does_less_than_eight_evaluations_of_work_however_long_the_game(count, lead):
    for number in range(20):
        game = Noisy(lead, 0.03)
        found = review.Reviewer(game, choices_of_a(count), Random(number)).first_look()
        assert game.work < 8
        assert len(found.findings) == count
        assert len(found.mistakes) == 1 or lead < 0.3


def test_a_check_that_the_first_look_cuts_short_is_made_again_later():
    doubtful = iter([0.1, 0.1, 0.5, 0.1])  # one choice of a rival move, and three noisy measures

    def lead(number, effort):
        if effort < 1:
            return {0: 0.4, 1: 0.3}.get(number, 0)
        return next(doubtful) if number else 0

    found = review.Reviewer(Noisy(lead, 0), choices_of_a(9), Random(0)).first_look()
    assert (found.mistakes, found.to_check) == ([], (1,))


def test_a_mistake_keeps_its_number_when_a_costlier_one_is_found_later():
    game = Noisy(lambda number, effort: 0.3 + number * (0.01 if effort == 1 else -0.01), 0)
    assert [found.number for found in reviewed(game, choices_of_a(9)).mistakes] == [0, 1, 2]


def test_the_best_move_is_the_best_of_those_made_without_a_hint():
    game, (*own, last) = Noisy(lambda number, _: -0.1 * (number + 1), 0), choices_of_a(3)
    assert reviewed(game, [*own, last]).best.number == 2
    assert reviewed(game, [*own, replace(last, hinted=True)]).best.number == 1
