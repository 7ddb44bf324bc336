"""Review, from the finished table to the verdict."""

import json
import multiprocessing
import re
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.runtime.process import Worker, WorkerLost
from bot.tables import history
from cogs.review import decisions
from cogs.review import service as reviews
from data.records import Mover
from engines.catalog import GAMES
from tests.support.messages import Control, alts, check_limits, controls, labels, text

KOBAYAKAWA, DUEL = GAMES["kobayakawa"], GAMES["elements"]


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(reviews, "_EFFORT", 0.02)
    monkeypatch.setattr(reviews, "_NICENESS", 0)  # or the other tests would starve it


async def finished(club, game, people=None, **options):
    await club.start(game, people, **options)
    await club.fast_forward()
    return await club.stored()


async def review_of(club, member):
    return await club.press(member, club.table, "Review")


async def loser_of_a_duel(club):
    """One of them gives up the match at their first chance."""
    await club.start(DUEL)
    await club.fast_forward(lambda moves: moves[-1])
    table = await club.stored()
    return club.members[table.seats[table.view(None).places.index(2)].person]


async def test_a_mistake_is_tried_again_with_the_real_controls_and_then_explained(club, game):
    longer = {game.length.name: game.length.values[1]} if game.id != "gunkimono" else {}
    table = await finished(club, game, **longer)
    screens = [await review_of(club, member) for member in (club.aiko, club.ben)]
    member, screen = max(
        zip((club.aiko, club.ben), screens, strict=True), key=lambda p: len(labels(p[1]))
    )
    check_limits(screen)
    assert screen.is_ephemeral
    assert "computer's opinion" in text(screen)
    began, ended = map(int, re.search(r"began at (\d+)%.* ended at (\d+)%", alts(screen)).groups())
    cost, verb, rest = re.search(
        r"\*\*(\d+) percentage points?\*\*.*(gave you|took) \*\*(\d+)", text(screen)
    ).groups()
    assert began - int(cost) + int(rest) * (-1 if verb == "took" else 1) == ended

    await club.restart()
    await club.press(member, screen, "Mistake 1")
    assert "%" not in text(screen)
    mistake = (await club.reviews.stored(table.id, member.id)).mistakes[0]
    then = decisions.chosen(table, mistake.number).table
    hand = club.services.presenters[game.id].open_hand(then.view(then.to_move)).words
    await club.services.preferences.change(member.id, text_display=True)
    await club.press(member, await club.press(member, screen, "Chart"), "Mistake 1")
    assert f"**You hold:** {hand}" in text(screen)
    while "You played" not in text(screen):
        tries = [
            c for c in controls(screen) if c.enabled and re.match("try:(move|draft):.", c.action)
        ]
        await club.press(member, screen, tries[0])
    played, better = (
        int(re.search(rf"{x}: \*\*(\d+)%", text(screen))[1]) for x in ("You played", "Better")
    )
    assert played < better
    assert re.search("^[✅➕❌] .*\n(.*\n)+> .+", text(screen), re.MULTILINE)
    assert (await club.stored()).moves == table.moves


async def test_the_better_move_is_recognised_and_an_impossible_one_refused(club):
    member = await loser_of_a_duel(club)
    screen = await club.press(member, await review_of(club, member), "Mistake 1")
    table = await club.stored()
    mistake = (await club.reviews.stored(table.id, member.id)).mistakes[0]
    assert mistake.played == "give up"

    async def forged(who, action):
        return text(
            await club.press_late(
                who, club.table, Control("", f"k1:{table.id}:{mistake.number}:{action}")
            )
        )

    assert "✅ You found it." in await forged(member, f"try:move:{mistake.other}")
    for move in ("knock", "nonsense"):
        assert "not possible there" in await forged(member, f"try:move:{move}")
    assert "does not know that button" in await forged(club.dario, "verdict:")
    assert "You played" in text(await club.press(member, screen, "Show me"))


async def test_a_move_decided_ahead_is_judged_on_what_was_known_then(club):
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    table = await club.stored()
    seat = table.view(None).board.order[-1]
    last = club.members[table.seats[seat].person]
    await club.visit(last, "Draw", "Discard", "Fight")
    known = (await club.stored()).view(seat)
    await club.restart()
    await club.fast_forward()
    await club.restart()
    table = await club.stored()
    draw, discard, fight, *_ = decisions.of_person(table, last.id)
    assert [str(decision.move) for decision in (draw, fight)] == ["draw", "fight"]
    assert draw.view == replace(known, hand=known.hand[:1])  # before the card was shown
    assert discard.view == fight.view == known
    assert fight.ahead.own_moves == [draw.move, discard.move]
    await review_of(club, last)
    review = await club.reviews.stored(table.id, last.id)
    assert all(len(finding.chances) == 2 for finding in review.findings[:3])


async def test_the_later_steps_of_a_planned_turn_are_judged_on_its_preview(club):
    await club.start(GAMES["gunkimono"])
    planner = await club.other()
    await club.decide_ahead(planner)
    table = await club.stored()
    row = table.view(None).board.row
    (turn,) = table.plan_of(table.seat_of(planner.id)).turns
    await club.fast_forward(lambda moves: moves[0 if "draw" in str(moves[0]) else -1])
    table = await club.stored()
    place, score, draw, *_ = decisions.of_person(table, planner.id)
    assert (place.ahead.own_moves, score.ahead, draw.ahead) == ([], None, None)
    assert history.state_after(table, draw.number).board.row != row == draw.view.board.row
    assert (score.view.board.laid, score.move) == ((turn.place.tile,), turn.score)


async def test_only_ones_own_moves_are_reviewed(club):
    await club.start(KOBAYAKAWA, rounds=7)
    await club.fast_forward(until=club.aiko)
    await club.turn()
    await club.fast_forward(until=club.aiko)
    await club.wait(hours=13)
    await club.resign(club.aiko)
    await club.press(club.dario, club.table, "Take over")
    handover = len((await club.stored()).moves)
    await club.fast_forward()
    table = await club.stored()
    first, second = (decisions.own_moves(table, member.id) for member in (club.aiko, club.dario))
    by_people = [
        n for n, move in enumerate(table.moves) if (move.seat, move.mover) == (0, Mover.PERSON)
    ]
    assert Mover.STAND_IN in await club.movers()
    assert (first + second, first[-1] < handover <= second[0]) == (by_people, True)
    assert "Your chance began" in alts(await review_of(club, club.aiko))
    assert "for those who played" in text(await review_of(club, club.cleo))


async def test_there_is_no_review_of_a_running_game(club):
    await club.start(DUEL)
    await club.move()
    for member in (club.aiko, club.ben):
        assert "only for a game that has ended" in text(await club.press_old(member, "review:"))


async def test_it_is_worked_out_in_its_own_process_with_progress_and_then_kept(club):
    member = await loser_of_a_duel(club)
    screen = await review_of(club, member)
    edits = [
        json.dumps(r.json, ensure_ascii=False)
        for r in club.env.http_requests
        if "/webhooks/" in r.path
    ]
    assert any("▰▰▰▰▰▰▱▱▱▱" in edit or "▰▰▰▰▰▰▰▰▱▱" in edit for edit in edits)
    assert "Mistake 1" in labels(screen)
    assert len(multiprocessing.active_children()) == 1
    assert not any(worker.answered for worker in club.services.computers._workers)

    await club.restart()
    again = await club.press(member, await club.slash(member, "history"), "Review")
    assert (text(again), club.reviews._worker.answered) == (text(screen), 0)


async def test_a_person_has_so_many_new_reviews_a_day_even_if_they_delete_their_data(
    club, monkeypatch
):
    monkeypatch.setattr(reviews, "PER_DAY", 1)
    await finished(club, DUEL)
    first = deepcopy(club.table)
    await review_of(club, club.aiko)
    await finished(club, DUEL)
    assert "new reviews a day" in text(await review_of(club, club.aiko))
    assert "opinion" in text(await club.press(club.aiko, first, "Review"))
    assert "opinion" in text(await review_of(club, club.ben))
    await club.forget(club.aiko)
    await finished(club, DUEL)
    assert "new reviews a day" in text(await review_of(club, club.aiko))
    await club.wait(hours=25)
    assert "opinion" in text(await review_of(club, club.aiko))


async def test_a_review_that_fails_says_so_and_can_be_started_again(club, monkeypatch):
    async def lost(*_):
        raise WorkerLost

    await finished(club, DUEL)
    club.expects_errors = True
    with monkeypatch.context() as broken:
        broken.setattr(Worker, "run", lost)
        screen = await review_of(club, club.aiko)
    assert "could not be finished" in text(screen)
    assert "opinion" in text(await club.press(club.aiko, screen, "Start again"))


async def test_a_review_is_exported_and_deleted_with_its_persons_data(club):
    table = await finished(club, DUEL)
    for member in (club.aiko, club.ben):
        await review_of(club, member)
    assert (await club.export(club.aiko))["reviews"][str(table.id)]["findings"]
    await club.eraser.forget(club.aiko.id)
    kept = [await club.reviews._store.load(table.id, member.id) for member in (club.aiko, club.ben)]
    assert [document is not None for document in kept] == [False, True]
