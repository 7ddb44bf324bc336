"""Review, from the finished table to the verdict."""

import re
from copy import deepcopy
from datetime import timedelta

import msgspec
import pytest

from bot.runtime.process import Worker, WorkerLost
from bot.tables import history
from cogs.review import decisions, screens
from cogs.review import service as reviews
from data.records import Mover
from engines.catalog import GAMES
from engines.review import Finding, Review
from tests.support.messages import (
    SELECT,
    Control,
    alts,
    check_limits,
    controls,
    labels,
    parts,
    text,
)

KOBAYAKAWA, DUEL = GAMES["kobayakawa"], GAMES["elements"]


@pytest.fixture(autouse=True)
def hasty(monkeypatch):
    monkeypatch.setattr(reviews, "_EFFORT", 0.02)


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


async def reviewed_as(club, member, number, other, loss):
    """Open a made-up review, in which this move is the only finding."""
    table = await club.stored()
    played = table.moves[number].notation
    finding = Finding(number, played, {played: 0.4, other: 0.4 + loss}, other, clear=True)
    document = msgspec.json.encode(Review(1, (finding,), plans_in_place=True)).decode()
    await club.reviews._store.save(table.id, member.id, 0, document)
    return await review_of(club, member)


async def lost(*_):
    raise WorkerLost


async def test_a_mistake_is_tried_again_with_the_real_controls_and_then_explained(club, game):
    longer = {game.length.name: game.length.values[1]} if game.id != "gunkimono" else {}
    table = await finished(club, game, **longer)
    charts = [await review_of(club, member) for member in (club.aiko, club.ben)]
    member, screen = max(
        zip((club.aiko, club.ben), charts, strict=True), key=lambda p: "Mistake 1" in labels(p[1])
    )
    check_limits(screen)
    assert screen.is_ephemeral
    assert "computer's opinion" in text(screen)
    listed = re.findall(r"(\d+)%", text(screen))

    await club.restart()
    await club.press(member, screen, "Mistake 1")
    assert "%" not in text(screen)
    mistake = (await club.reviews.stored(table.id, member.id)).mistakes[0]
    then = decisions.table_before(table, mistake.number)
    hand = club.services.presenters[game.id].open_hand(then.view(then.to_move)).words
    await club.services.preferences.change(member.id, text_display=True)
    await club.press(member, await club.press(member, screen, "Chart"), "Mistake 1")
    assert f"**You hold:** {hand}" in text(screen)
    while "a chance of" not in text(screen):
        tries = [
            c for c in controls(screen) if c.enabled and re.match("try:(move|draft):.", c.action)
        ]
        await club.press(member, screen, tries[0])
    played, better = (
        int(re.search(rf"{x} (\d+)%", text(screen))[1]) for x in ("a chance of", "better, with")
    )
    assert played < better
    assert listed == [str(better), str(played)]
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


async def planned_pass(club):
    """The last of three plans to fight only if nobody has, and then they all do."""
    await club.start(KOBAYAKAWA, [club.aiko, club.ben, club.cleo])
    table = await club.stored()
    last = club.members[table.seats[table.view(None).board.order[-1]].person]
    await club.visit(last, "Draw", "Discard", "Only if", "If nobody fought")
    await club.fast_forward(lambda moves: next((m for m in moves if str(m) == "fight"), moves[0]))
    return last, decisions.of_person(await club.stored(), last.id)[2]


async def test_a_planned_move_is_judged_and_tried_again_where_it_was_played(club):
    last, decision = await planned_pass(club)
    assert (str(decision.move), len(decision.view.board.fighters)) == ("pass", 2)
    screen = await reviewed_as(club, last, decision.number, "fight", 0.1)
    await club.press(last, screen, "Mistake 1")
    assert "Your plan played **Pass** here." in text(screen)
    assert (alts(screen).count("fights"), parts(screen, SELECT)) == (2, [])
    await club.press(last, screen, "Fight")
    assert re.search(
        r"Your plan played \*\*Pass\*\*, for a chance of 40%\.\n"
        r"Had you waited, \*\*Fight\*\* was better, with 50%\.\n> \w",
        text(screen),
    )


async def test_a_stored_review_has_its_planned_moves_judged_afresh_outside_the_limit(
    club, monkeypatch
):
    last, planned = await planned_pass(club)
    table = await club.stored()
    own = decisions.of_person(table, last.id)[3]
    other = next(str(move) for move in own.view.legal_moves() if move != own.move)
    kept = Finding(own.number, str(own.move), {str(own.move): 0.1, other: 0.9}, other, clear=True)
    wrong = Finding(planned.number, "pass", {"pass": 0.0, "fight": 1.0}, "fight", clear=True)
    document = msgspec.json.encode({"decisions": 2, "findings": [wrong, kept]}).decode()
    await club.reviews._store.save(table.id, last.id, 0, document)
    monkeypatch.setattr(reviews, "PER_DAY", 0)
    assert "**Mistake 1** cut your chance from 90% to 10%." in text(await review_of(club, last))
    found = {f.number: f for f in (await club.reviews.current(table, last.id)).findings}
    assert (found[own.number], found[planned.number] == wrong) == (kept, False)


async def test_a_stored_review_that_left_a_planned_move_out_is_judged_afresh_too(club):
    last, _ = await planned_pass(club)
    table = await club.stored()
    await club.reviews._store.save(table.id, last.id, 0, '{"decisions": 0, "findings": []}')
    assert await club.reviews.current(table, last.id) is None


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
    first, second = (table.own_moves(member.id) for member in (club.aiko, club.dario))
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


async def test_the_rest_is_worked_out_when_asked_for_and_is_not_a_new_review(club, monkeypatch):
    monkeypatch.setattr(reviews, "PER_DAY", 1)
    await finished(club, DUEL, points=6)
    screen = await review_of(club, club.aiko)
    assert labels(screen) == ["Mistake 1", "Look for more", "Replay"]
    first = re.search(r"\*\*Mistake 1\*\* cut your chance from \d+% to \d+%\.", text(screen))[0]
    await club.wait(hours=23)
    await club.restart()
    await club.press(club.aiko, await club.press(club.aiko, screen, "Mistake 1"), "Show me")
    await club.press(club.aiko, screen, "Look for more")
    assert (first in text(screen), "Look for more" in labels(screen)) == (True, False)
    assert "Mistake 2" in labels(screen)
    await club.wait(hours=2)
    await finished(club, DUEL)
    assert "opinion" in text(await review_of(club, club.aiko))


async def test_a_move_that_a_plan_made_is_never_said_to_be_played_by_hand(club, game):
    await club.start(game)
    for _ in range(8):
        table = await club.stored()
        if table.awaited is None or Mover.PLAN in await club.movers():
            break
        await club.decide_ahead(await club.other())
        await club.turn()
    await club.fast_forward()
    table = await club.stored()
    number = (await club.movers()).index(Mover.PLAN)
    member, played = club.members[table.seats[table.moves[number].seat].person], table.moves[number]
    legal = map(str, history.state_after(table, number).legal_moves())
    other = next(move for move in legal if move != played.notation)
    screen = await reviewed_as(club, member, number, other, -0.1)
    words = text(await club.press(member, screen, "Best move"))
    assert ("Your plan played" in words, "You played" in words) == (True, False)


@pytest.mark.parametrize(
    ("loss", "button", "caption"), [(-0.1, "Best move", "your"), (0.1, "Mistake 1", "the better")]
)
async def test_the_caption_and_the_reason_go_with_the_right_move(club, loss, button, caption):
    table = await finished(club, GAMES["gunkimono"])
    decision = decisions.of_person(table, club.aiko.id)[0]
    other = next(move for move in decision.view.legal_moves() if move != decision.move)
    screen = await reviewed_as(club, club.aiko, decision.number, str(other), loss)
    await club.press(club.aiko, screen, button)
    if loss > 0:
        await club.press(club.aiko, screen, "Show me")
    assert f"The picture shows {caption} move." in text(screen)
    assert ("was better" if loss > 0 else "You played") in re.search(r".*\n> ", text(screen))[0]


async def test_only_the_moves_of_a_turn_with_a_hint_count_as_hinted(club, game):
    await club.start(game, [club.aiko])
    made = len((await club.stored()).moves)
    hand = await club.press(club.aiko, await club.hand(club.aiko), "Hint")
    await club.restart()
    await club.press(club.aiko, hand, "Use this move")
    await club.fast_forward()
    table = await club.stored()
    end = next(n for n in range(made, len(table.moves)) if table.moves[n].ends_turn)
    found = decisions.of_person(table, club.aiko.id)
    assert [decision.hinted for decision in found] == [each.number <= end for each in found]
    assert found[0].hinted


async def test_it_is_worked_out_in_its_own_process_and_then_kept(club):
    member = await loser_of_a_duel(club)
    screen = await review_of(club, member)
    assert "Mistake 1" in labels(screen)
    assert club.reviews._worker.answered
    assert not any(worker.answered for worker in club.services.computers._workers)

    await club.restart()
    again = await club.press(member, await club.slash(member, "history"), "Review")
    assert (text(again), club.reviews._worker.answered) == (text(screen), 0)


async def test_a_review_with_a_date_far_ahead_does_not_count_against_today(club, monkeypatch):
    monkeypatch.setattr(reviews, "PER_DAY", 1)
    for days in (365, 0):
        club.set_date(timedelta(days=days))
        await finished(club, DUEL)
        assert "opinion" in text(await review_of(club, club.aiko))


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


@pytest.mark.parametrize(
    "fault", [(Worker, "run", lost), (screens.chart, "chance_chart", None)], ids=["work", "chart"]
)
async def test_a_review_that_fails_says_so_and_can_be_started_again(club, monkeypatch, fault):
    await finished(club, DUEL)
    club.expects_errors = True
    with monkeypatch.context() as broken:
        broken.setattr(*fault)
        screen = await review_of(club, club.aiko)
    assert "could not be finished" in text(screen)
    assert "opinion" in text(await club.press(club.aiko, screen, "Start again"))


async def test_a_failure_to_look_for_more_keeps_what_was_found(club, monkeypatch):
    await finished(club, DUEL, points=6)
    screen = await review_of(club, club.aiko)
    first, club.expects_errors = text(screen), True
    with monkeypatch.context() as broken:
        broken.setattr(Worker, "run", lost)
        await club.press(club.aiko, screen, "Look for more")
        assert "could not be finished" in text(screen)
        assert text(await club.press(club.aiko, screen, "Chart")) == first
        await club.press(club.aiko, screen, "Look for more")
    assert "Mistake 2" in labels(await club.press(club.aiko, screen, "Start again"))


async def test_a_review_is_exported_and_deleted_with_its_persons_data(club):
    table = await finished(club, DUEL)
    for member in (club.aiko, club.ben):
        await review_of(club, member)
    assert (await club.export(club.aiko))["reviews"][str(table.id)]["findings"]
    await club.eraser.forget(club.aiko.id)
    kept = [await club.reviews._store.load(table.id, member.id) for member in (club.aiko, club.ben)]
    assert [document is not None for document in kept] == [False, True]
