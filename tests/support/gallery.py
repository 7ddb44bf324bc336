"""Every kind of screen that a game has, from whole games with plans, pings and warnings."""

from dataclasses import replace
from functools import cached_property, partial
from operator import itemgetter
from random import Random

from benchmarks.games import profile_of
from bot.gamekit import controls
from bot.messages.language import ENGLISH
from bot.runtime.hints import Hint
from bot.screens.hand import HINTED_DRAFT, OVERTAKEN, Showing, hand_screen, steps_to_hint
from bot.screens.learning import lesson_screen
from bot.screens.more import Reader, more_screen
from bot.screens.parts import Offer
from bot.screens.replay import replay_screen
from bot.screens.table import table_post
from bot.tables import consequences, history, lobby
from bot.tables.clock import Conditions
from bot.tables.table import Person, Table
from cogs.review import decisions
from cogs.review.screens import REVIEW, overview_screen, shown
from cogs.review.second_try import Tried, try_screen, verdict_screen
from data.delivery import Ping, Reason
from data.records import Preferences, Seat, Status
from engines.phrases import Phrase
from engines.review import Finding, Review
from tests.support import phone
from tests.support.games import seed
from tests.support.screens import controls_of, presenter_of, without_drawing

NAMES = "Maximiliane", "Ben", "Wolfgang_88", "小早川ひでみ", "Dario", "Annabelle"
NOW = 1767225600
REVIEW_PROMPT = "Press Review to see where it was decided."


class Maker(partial):
    """Calling it makes a screen anew. `screen` is the one made at the first look."""

    @cached_property
    def screen(self):
        return self()


def tallest(screens):
    """Of each kind, by the bot's own estimate."""
    with without_drawing():
        measured = sorted(
            ((phone.height(make.screen), kind, make) for kind, make in screens), key=itemgetter(0)
        )
    return {kind: make for _, kind, make in measured}


def lesson(game, say=ENGLISH):
    presenter = presenter_of(game.id).speaking(say)
    for step in range(len(presenter.lesson.steps) + 1):
        yield f"lesson {step}", Maker(lesson_screen, presenter, step)


def whole_game(game, people, number=0, say=ENGLISH, *, hints=True):
    """Each kind's name, and a function that makes the screen."""
    presenter, rng = presenter_of(game.id).speaking(say), Random(number)
    table = Table(
        id=1,
        game_id=game.id,
        rules_version=game.rules_version,
        options=game.full_options({"lives": 1} if game.length.name == "lives" else {}),
        seed=seed(number),
        guild_id=1,
        channel_id=1,
        opened_at=NOW,
        seats=tuple(Seat(name, person) for name, person in zip(NAMES, people, strict=False)),
    )
    conditions = Conditions(NOW, dict.fromkeys(people, Preferences()))

    def after(seat, action):
        stepped = controls.applied(table, people[seat], len(table.moves), action)
        settled = consequences.applied(table, stepped, conditions)
        return settled.with_clock(notified_at=NOW, deadline=settled.awaited and NOW + 43200)

    def hand(seat, draft="", **showing):
        seen = table.seats[seat].events_seen
        return Maker(
            hand_screen, table, presenter, seat, Showing(draft, events_seen=seen, **showing)
        )

    yield "lobby", Maker(table_post, table, presenter)
    table = lobby.start(table, people[0])
    table = after(0, controls.draft())
    while table.status is Status.PLAYING:
        seat = table.to_move
        yield "table", Maker(table_post, table, presenter, [Ping(table.awaited, Reason.TURN)])
        yield "turn", hand(seat)
        yield "first game", hand(seat, first_game=True)
        yield "warned", hand(seat, notice=OVERTAKEN)
        if table.round_start and len(table.moves) - table.round_start < 4:
            for each in range(len(people)):
                yield "moment", Maker(hand_screen, table, presenter, each, Showing(events_seen=0))
        previews = partial(hand, seat, previews=rng.random() < 0.3)
        yield from _steps(previews(), previews, rng, say)
        yield from _hints(table, presenter) if hints else ()
        other = rng.choice([n for n in range(len(people)) if n != seat])
        yield "waiting", hand(other, next_table=(2, "Krass Kariert"))
        yield from (
            ("step ahead", m) for _, m in _steps(hand(other), partial(hand, other), rng, say)
        )
        planner = profile_of(game.id).planner
        if rng.random() < 0.4 and planner and not table.seats[other].plan:
            for action in planner(lambda other=other: table.view(other), rng):  # noqa: B023
                table = after(other, action)
                yield "plan", hand(other)
        running, table = (
            table,
            after(seat, controls.move(game.computer_move(table.view(seat), rng))),
        )
    yield (
        "more",
        Maker(more_screen, running, presenter, Reader(Person(people[0], ""), True, False, NOW)),
    )
    table = replace(
        table, result=tuple(o._replace(rating=1040, gain=40, wins=12) for o in table.result)
    )
    offers = [Offer(Phrase("Review"), REVIEW(), prompt=Phrase(REVIEW_PROMPT))]
    everyone = [Ping(person, Reason.RESULT) for person in people[1:]]
    yield "result", Maker(table_post, table, presenter, everyone, offers=offers)
    asleep = Showing(events_seen=0, next_table=(2, "Krass Kariert"), offers=offers)
    yield "last hand", Maker(hand_screen, table, presenter, 0, asleep)
    turns = len(history.after_each_turn(table))
    for turn in (0, *rng.sample(range(turns), 8), turns - 2, turns - 1):
        yield "replay", Maker(replay_screen, table, presenter, turn)
    yield from _review(table, presenter, people[0])


def _hints(table, presenter):
    """Following the normal computer's, through the steps of a turn."""
    game, view, draft = table.game, table.view(table.to_move), ""
    while (steps := steps_to_hint(presenter, view, draft)) is not None:
        move = game.computer_move(game.supposing(view, steps), Random(0))
        alone = replace(
            table,
            seats=tuple(
                replace(s, person=s.person if n == view.seat else None)
                for n, s in enumerate(table.seats)
            ),
        )
        show = partial(hand_screen, alone, presenter, view.seat)
        yield f"hint offered {len(steps)}", Maker(show, Showing(draft))
        yield (
            f"hint {len(steps)}",
            (make := Maker(show, Showing(draft, hint=Hint(0, steps, str(move), 0.54)))),
        )
        (use,) = (
            c.action for c in controls_of(make.screen) if c.label == presenter.say("Use this move")
        )
        for control in controls_of(make.screen)[:1] if not steps else ():
            if control.action.word == controls.DRAFT.word:  # they look around first
                looking = replace(make.args[-1], draft=control.action.detail)
                yield "hint beside a step", Maker(show, looking)
        if use.word != HINTED_DRAFT.word:
            return
        draft = use.detail


def _review(table, presenter, person):
    """With made-up findings, so that any decision may be a mistake."""
    rng, findings = Random(0), []
    for decision in decisions.of_person(table, person):
        moves = decision.view.legal_moves()
        played, other = (
            str(decision.move),
            str(next(m for m in rng.sample(moves, 2) if m != decision.move)),
        )
        chances = {played: rng.uniform(0.2, 0.5), other: rng.uniform(0.2, 0.6)}
        findings.append(Finding(decision.number, played, chances, other, clear=True))
    whole = Review(len(findings), tuple(findings))
    for review in (whole, Review(1, tuple(whole.mistakes[:1]), to_check=(0,))):
        yield "review", Maker(overview_screen, table, presenter, person, review)
        for finding in shown(review):
            yield "second try", Maker(try_screen, table, presenter, review, finding, "")
            tried = Tried(finding.other, finding.chances[finding.other])
            yield "verdict", Maker(verdict_screen, table, presenter, review, finding, tried)


def _steps(make, hand, rng, say):
    """One random way through the steps of a turn."""
    for depth in range(1, 9):
        offered = [c for c in controls_of(make.screen) if c.label != say("Back")]
        drafts = [c.action.detail for c in offered if c.action.word == controls.DRAFT.word]
        if not drafts:
            return
        make = hand(rng.choice(drafts))
        yield f"step {min(depth, 3)}", make
