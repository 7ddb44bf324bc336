"""Every kind of screen that a game has, from whole games with plans, pings and warnings."""

from dataclasses import replace
from functools import partial
from operator import itemgetter
from random import Random

from benchmarks.deciding import PLANNERS
from bot.gamekit import controls
from bot.screens import phone
from bot.screens.hand import OVERTAKEN, Showing, hand_screen
from bot.screens.learning import lesson_screen
from bot.screens.more import Reader, more_screen
from bot.screens.replay import replay_screen
from bot.screens.table import table_post
from bot.tables import consequences, history, lobby
from bot.tables.clock import Conditions
from bot.tables.table import Person, Table
from data.records import Ping, Preferences, RatingChange, Reason, Seat, Status
from tests.support.games import seed
from tests.support.screens import controls_of, presenter_of, without_drawing

NAMES = "Maximiliane", "Ben", "Wolfgang_88", "小早川ひでみ", "Dario", "Annabelle"
NOW = 1767225600


def tallest(screens):
    """Of each kind, by the bot's own estimate."""
    with without_drawing():
        measured = sorted(
            ((phone.height(make()), kind, make) for kind, make in screens), key=itemgetter(0)
        )
    return {kind: make for _, kind, make in measured}


def lesson(game):
    presenter = presenter_of(game.id)
    for step in range(len(presenter.lesson.steps) + 1):
        yield f"lesson {step}", partial(lesson_screen, presenter, step)


def whole_game(game, people, number=0):
    """Each kind's name, and a function that makes the screen."""
    presenter, rng = presenter_of(game.id), Random(number)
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
        settled = consequences.settled(table, stepped, conditions)
        return settled.with_clock(told_at=NOW, deadline=settled.awaited and NOW + 43200)

    def hand(seat, draft="", **showing):
        shown = Showing(draft, events_seen=table.seats[seat].events_seen, **showing)
        return partial(hand_screen, table, presenter, seat, shown)

    yield "lobby", partial(table_post, table, presenter)
    table = lobby.start(table, people[0])
    table = after(0, controls.draft())
    while table.status is Status.PLAYING:
        seat, everyone = table.to_move, [Ping(p, Reason.ROUND) for p in table.delivery.unanswered]
        yield "table", partial(table_post, table, presenter, [Ping(table.awaited, Reason.TURN)])
        yield "round", partial(table_post, table, presenter, everyone)
        yield "turn", hand(seat)
        yield "warned", hand(seat, notice=OVERTAKEN)
        yield from _steps(partial(hand, seat), rng)
        other = rng.choice([n for n in range(len(people)) if n != seat])
        yield "waiting", hand(other, next_table=(2, "Krass Kariert"))
        if rng.random() < 0.4 and not table.seats[other].plan:
            for action in PLANNERS[game.id](lambda other=other: table.view(other), rng):  # noqa: B023
                table = after(other, action)
                draft = action.detail if action.word == controls.DRAFT.word else ""
                yield "step ahead" if draft else "plan", hand(other, draft)
            yield "changing", hand(other, changing=True)
        running, table = (
            table,
            after(seat, controls.move(game.computer_move(table.view(seat), rng))),
        )
    yield (
        "more",
        partial(more_screen, running, presenter, Reader(Person(people[0], ""), True, False)),
    )
    table = replace(table, rating_changes=tuple(RatingChange(p, 1000, 1040) for p in people))
    yield (
        "result",
        partial(table_post, table, presenter, [Ping(p, Reason.RESULT) for p in people[1:]]),
    )
    yield "last hand", hand(0, next_table=(2, "Krass Kariert"))
    turns = len(history.moments(table))
    for turn in (0, *rng.sample(range(turns), 8), turns - 2, turns - 1):
        yield "replay", partial(replay_screen, table, presenter, turn)


def _steps(hand, rng):
    """One random way through the steps of a turn."""
    draft = ""
    for depth in range(1, 9):
        offered = [c for c in controls_of(hand(draft)()) if c.label != "Back"]
        drafts = [c.action.detail for c in offered if c.action.word == controls.DRAFT.word]
        if not drafts:
            return
        draft = rng.choice(drafts)
        yield f"step {min(depth, 3)}", hand(draft)
