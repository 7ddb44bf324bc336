"""The ends of rounds, the story between them, and the finish."""

import re
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from unittest.mock import patch

import pytest

from bot.gamekit.moments import lead_taken
from bot.messages.blocks import Picture, in_words
from bot.messages.language import ENGLISH, language
from bot.screens import finish, narration
from bot.screens.hand import Showing, hand_screen
from bot.screens.learning import lesson_screen
from bot.screens.replay import replay_screen
from bot.screens.scenes import scene_at
from bot.screens.table import table_in_words, table_post
from bot.tables import history, presence
from data.delivery import Ping, Reason
from engines.catalog import GAMES
from tests.support import kobayakawa, krass_kariert
from tests.support.messages import alts, text
from tests.support.screens import presenter_of, without_drawing
from tests.support.sitting import AIKO, BEN, CLEO, PEOPLE, Sitting

DUEL, KOBAYAKAWA = GAMES["elements"], GAMES["kobayakawa"]
KARIERT, GUNKIMONO = GAMES["krass-kariert"], GAMES["gunkimono"]


@pytest.fixture(autouse=True)
def blank_pictures(request):
    if request.node.get_closest_marker("painted"):
        yield
    else:
        with without_drawing():
            yield


def pictures(screen):
    return [block for block in screen.blocks if isinstance(block, Picture)]


def words(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))


def sensibly(sitting):
    table = sitting.table
    sitting.move(lambda _: table.game.computer_move(table.view(table.to_move), sitting.rng))


def showdown(*calls, **changes):
    """Aiko, Ben and Cleo hold 9, 12 and 2 against a Kobayakawa of 8, and call in that order."""
    state = kobayakawa.position()
    state = replace(state, board=replace(state.board, **changes))
    sitting = Sitting.dealt(KOBAYAKAWA, state)
    sitting.play("draw", "discard 3", "draw", "discard 4", "draw", "discard 5", *calls)
    return sitting


def test_everyone_is_shown_each_end_of_a_round_that_they_were_in_or_a_summary_of_it(game):
    presenter, summed_up = presenter_of(game.id), 0
    for deal in range(4):
        rng, people = Random(deal), PEOPLE[: min(3, game.player_counts[-1])]
        sitting = Sitting.started(game, len(people), deal=deal, **game.full_options({}))
        told = {person: [] for person in people}

        def look(person, sitting=sitting, told=told):
            screen = sitting.look(person)
            told[person].append(([p.text for p in pictures(screen)], words(screen)))

        while sitting.table.is_open:
            if sitting.awaited is BEN and deal % 2:  # who sleeps through most of the game
                sitting.wait(hours=12)
            else:
                look(mover := sitting.awaited)
                sensibly(sitting)
                look(mover)
            if rng.random() < 0.01:
                look(rng.choice(people))
        for seat, person in enumerate(people):
            look(person)
            scene = scene_at(sitting.table, seat, ENGLISH)
            ends = narration.endings(presenter, scene)
            dealt_in = [
                end
                for start, end in pairwise([0, *ends])
                if any(
                    getattr(event, "seat", None) == seat and type(event).__name__ == "Dealt"
                    for event in scene.view.events[start:end]
                )
            ]
            pictured = {picture for shown, _ in told[person] for picture in shown}
            unpictured = [end for end in dealt_in if presenter.sum_up(scene, end) not in pictured]
            read = "\n".join(said for _, said in told[person])
            assert dealt_in[-1] not in unpictured
            assert all(presenter.sum_up(scene, end).split("\n")[0] in read for end in unpictured)
            summed_up += len(unpictured)
    assert summed_up or game is GUNKIMONO


def test_a_moment_stands_above_the_next_decision_until_it_has_been_seen():
    sitting = showdown("fight", "fight", "fight")
    told = "Ben won round 1, and a pot of 4. 12 beats 2 + 8 = 10. Shown: Aiko 9, Ben 12 and Cleo 2."
    for person in (CLEO, BEN):
        moment, table = pictures(screen := sitting.look(person))
        assert moment.alt == told.replace(person.name, "You")
        assert (table.alt[:7], "Draw" in str(screen.blocks[-2])) == ("Round 2", True)
        assert len(pictures(sitting.look(person))) == 1


def test_the_public_table_shows_it_until_the_turn_has_gone_round():
    sitting, presenter = showdown("fight", "fight", "fight"), presenter_of(KOBAYAKAWA.id)
    for _ in range(3):
        assert "Ben won round 1" in table_post(sitting.table, presenter).picture.alt
        sitting.play("replace")
    assert "won round" not in table_post(sitting.table, presenter).picture.alt


def test_as_text_tells_it_too():
    table = showdown("fight", "fight", "fight").table
    assert "Ben won round 1" in table_in_words(table, presenter_of(KOBAYAKAWA.id), None)


def test_so_does_the_hand_of_someone_whose_opponent_then_resigned():
    sitting = Sitting.started(DUEL, points=6)
    sitting.play(sitting.table.state.legal_moves()[0], "give up")
    sitting.do(presence.resign, sitting.table.people[sitting.table.moves[-1].seat])
    (stayed,) = sitting.table.people
    assert "gave up" in pictures(sitting.look(PEOPLE[stayed - 1]))[0].alt


def test_whoever_wins_without_a_showdown_is_told_which_way():
    assert "All others passed" in pictures(showdown("pass", "pass").look(CLEO))[0].alt
    assert "Nobody dared" in pictures(showdown("fight", "pass", "pass").look(AIKO))[0].alt


def test_the_last_round_is_announced_as_double():
    sitting = showdown("pass", "pass", rounds=2)
    assert "The last round counts double" in words(sitting.look(AIKO))
    assert "Kobayakawa, double last round" in sitting.notifications()[-1]
    assert (
        "Stakes are doubled" in table_post(sitting.table, presenter_of(KOBAYAKAWA.id)).picture.alt
    )


def test_someone_who_goes_out_is_pinged_and_sees_that_round_before_the_result():
    sitting = showdown("fight", "fight", "pass", kamons=(1, 4, 7))
    assert Ping(AIKO.id, Reason.OUT) not in sitting.pings  # 9 + 8 has won
    sitting = showdown("fight", "fight", "fight", kamons=(1, 4, 7))
    assert Ping(AIKO.id, Reason.OUT) in sitting.pings
    sitting.play_out()
    own, result = pictures(screen := sitting.look(AIKO))
    assert re.findall(r"won round (\d)", words(screen)) == [*"234567"]
    assert re.fullmatch(r"Ben won round 1.* You are out of kamons\.", own.alt)
    assert result.alt.startswith("Final standings")


async def test_so_does_someone_whose_computers_finish_the_game_at_once(club):
    state = kobayakawa.position()
    board = replace(state.board, kamons=(1, 5, 6), phase=type(state.board.phase).FIGHT)
    rigged = replace(state, board=board, hands=((3,), (14,), (15,)))
    club.rigged.enter_context(patch.object(type(KOBAYAKAWA), "set_up", return_value=rigged))
    await club.start(KOBAYAKAWA, [club.aiko])
    hand = await club.visit(club.aiko, "Fight")
    assert "Game over" in text(hand)
    assert re.match(r"\w+ won round 1.* You are out of kamons\. Final standings", alts(hand))


def test_a_knock_shows_both_hands_to_both_players_in_every_round():
    sitting, knocks = Sitting.started(DUEL, points=6), 0
    while sitting.table.is_open:
        sensibly(sitting)
        if sitting.table.moves[-1].notation == "knock":
            knocks += 1
            for person in (AIKO, BEN):
                shown = pictures(sitting.look(person))[0].alt
                assert len(re.findall(r"held [\d ]+|held nothing", shown)) == 2
    assert knocks > 1


def test_a_bust_shows_the_play_that_could_not_be_beaten():
    state = krass_kariert.position("9 9 1", "3 5", "4 8")
    state = replace(state, board=replace(state.board, reserves=((), (), ())))
    sitting = Sitting.dealt(KARIERT, state)
    sitting.play("play 9-9 at 1")
    assert pictures(sitting.look(BEN))[0].alt == (
        "You went bust in round 1. Nothing beat Aiko's Pair 9-9. That costs a life."
    )


def test_a_game_of_one_round_shows_no_lives():
    sitting = Sitting.started(KARIERT, lives=0)
    assert "♡" not in words(in_words(sitting.look(AIKO)))
    sitting.play_out()
    assert not re.search("life|lives", words(in_words(sitting.look(AIKO))))


@pytest.mark.painted
@pytest.mark.parametrize(
    ("game", "deal", "hands", "others", "moves"),
    [
        (
            KOBAYAKAWA.id,
            kobayakawa.position,
            ((9,), (12,), (2,)),
            ((10,), (11,), (2,)),
            ["replace"] * 3 + ["fight", "pass", "pass"],
        ),
        (
            DUEL.id,
            lambda: replace(s := DUEL.start(2, b"1"), board=replace(s.board, to_move=0)),
            ((6, 1, 2, 3, 4, 5), (6, 6, 5, 4, 3, 2)),
            ((6, 6, 6, 3, 4, 5), (6, 6, 5, 4, 3, 2)),
            ["play 6", "give up"],
        ),
        (
            KARIERT.id,
            lambda: replace(
                s := krass_kariert.position("9", "3", "4"),
                board=replace(s.board, reserves=((),) * 3),
            ),
            ((12, 1, 7), (3, 5), (4, 8)),
            ((12, 2, 6), (7, 10), (4, 8)),
            ["play 12 at 1"],
        ),
    ],
    indirect=["game"],
)
def test_a_moment_shows_no_card_that_the_rules_keep_hidden(game, deal, hands, others, moves):
    def seen_by_the_last_seat(held):
        sitting = Sitting.dealt(game, replace(deal(), hands=held))
        sitting.play(*moves)
        moment, _ = pictures(sitting.look(PEOPLE[len(held) - 1]))
        return moment, table_post(sitting.table, presenter_of(game.id)).picture

    assert seen_by_the_last_seat(hands) == seen_by_the_last_seat(others)


def test_a_banners_value_is_told_to_its_taker_and_to_the_others_only_at_the_end():
    presenter = presenter_of(GUNKIMONO.id)
    table = presenter.lesson.table(GUNKIMONO.id, len(presenter.lesson.steps))
    own, other = (in_words(hand_screen(table, presenter, seat, Showing())) for seat in (0, 1))
    assert "Your new banner is worth **15**" in words(own)
    assert "Learner scored 15 points and 5 honor. **That won a banner.**" in words(other)
    assert "worth **15" not in words(other)
    sitting = Sitting.started(GUNKIMONO)
    while sitting.table.is_open:
        sensibly(sitting)
    values = " + ".join(map(str, sitting.table.view(None).banners[1]))
    assert values
    assert f"Ben {values}" in pictures(sitting.look(AIKO))[0].alt


def test_the_result_says_once_who_has_won_and_its_picture_has_every_score(game):
    sitting, presenter = Sitting.started(game), presenter_of(game.id)
    sitting.play_out()
    post, view = table_post(sitting.table, presenter), sitting.table.view(None)
    assert (
        len(re.findall(r"\bwins?\b|[🥇🥈🥉]", post.text + post.picture.alt.partition("Final")[2]))
        == 1
    )
    for seat, held in enumerate(sitting.table.seats):
        assert f"{held.name}: {presenter.score(view, seat)}" in post.picture.alt


@pytest.mark.parametrize(
    ("course", "places", "turn"),
    [
        ([(2, 0), (2, 2), (2, 4), (4, 5)], (2, 1), (1, 2)),
        ([(1, 0), (3, 0)], (1, 2), (0, 0)),
        ([(1, 0), (3, 3)], (1, 1), None),
        ([(1, 0), (3, 0)], (2, 1), None),  # the leader has resigned
    ],
)
def test_the_turning_point_is_where_the_winner_went_ahead_for_good(course, places, turn):
    assert lead_taken(course, places) == turn


def test_the_turning_point_agrees_with_the_scores_of_the_replay():
    presenter, checked = presenter_of(KOBAYAKAWA.id), 0
    for deal in range(5):
        sitting = Sitting.started(KOBAYAKAWA, 3, deal=deal, rounds=7)
        sitting.play_out()
        states = list(history.states(sitting.table))
        ends = [b for a, b in pairwise(states) if b.round != a.round or b.places]
        if turn := lead_taken([end.board.kamons for end in ends], states[-1].places):
            said = f"in round {turn[1] + 1}." if turn[1] else "from the first round on."
            alt = table_post(sitting.table, presenter).picture.alt
            assert re.search(f"{PEOPLE[turn[0]].name} [a-z ]+ {said}", alt)
            checked += 1
    assert checked > 2


def test_the_replay_shows_every_moment(game):
    sitting, presenter = Sitting.started(game), presenter_of(game.id)
    sitting.play_out()
    table, scene = sitting.table, scene_at(sitting.table, None, ENGLISH)
    turns = range(len(history.after_each_turn(table)))
    shown = {p.text for turn in turns for p in pictures(replay_screen(table, presenter, turn))}
    assert {presenter.sum_up(scene, end) for end in narration.endings(presenter, scene)} <= shown


@pytest.mark.parametrize(
    ("game", "taught"),
    [
        (KOBAYAKAWA.id, ["9 + 8 = 17 beats 15", "Nobody dared"]),
        (DUEL.id, ["You held", "Crane held"]),
        (KARIERT.id, ["You won the trick", "Crane went bust"]),
        (GUNKIMONO.id, ["Choose **d5**", "That won a banner"]),
    ],
    indirect=["game"],
)
def test_a_lesson_plays_what_it_teaches(game, taught):
    presenter = presenter_of(game.id)
    steps = range(len(presenter.lesson.steps) + 1)
    shown = "\n".join(words(in_words(lesson_screen(presenter, step))) for step in steps)
    assert [lesson for lesson in taught if lesson not in shown] == []


@pytest.mark.painted
def test_every_kind_of_moment_and_finish_can_be_painted(game):
    presenter, painted = presenter_of(game.id).speaking(language("ja")), set()
    for people, deal in product(game.player_counts, range(2)):
        sitting = Sitting.started(game, people, deal=deal, **game.full_options({}))
        sitting.play_out()
        scene = scene_at(sitting.table, 0, presenter.say)
        for end in narration.endings(presenter, scene):
            painted.add(narration.moment(presenter, scene, end)[0].png)
        painted.add(finish.picture(sitting.table, presenter).png)
    assert len(painted) > 2 * len(game.player_counts)
