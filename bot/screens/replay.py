"""Stepping through a finished game, with every hand open."""

from typing import Any

from bot.gamekit import picture_parts
from bot.gamekit.presenter import AnyPresenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Verb, a_number
from bot.messages.blocks import (
    MENU_LIMIT,
    Block,
    Button,
    Buttons,
    Choice,
    Menu,
    Screen,
    lines,
    small,
)
from bot.screens import chart, narration
from bot.screens.parts import room_beside, screen_for
from bot.screens.scenes import players_at
from bot.tables import history
from bot.tables.table import Table

REPLAY_AT = Verb("replay-at", a_number)


def replay_screen(table: Table, presenter: AnyPresenter, turn: int) -> Screen:
    moments, players = history.moments(table), players_at(table)
    last = len(moments) - 1
    turn = min(turn, last)
    scene = Scene(moments[turn](None), players)
    hands = [presenter.open_hand(moments[turn](seat)) for seat in scene.seats]
    blocks: list[Block] = [
        f"### {presenter.title} · Replay",
        *_chart(presenter, scene, moments, turn),
        *presenter.pictures(scene),
        picture_parts.open_hands(presenter.cloth(), players, hands),
        lines(
            presenter.position(scene),
            small(lines(*(f"{scene.name(n)}: {hand.words}" for n, hand in enumerate(hands)))),
        ),
    ]
    seen_before = len(moments[turn - 1](None).events) if turn else 0
    log = narration.latest(presenter, scene, most=8, start=seen_before)
    arrows = [
        ("Back", turn - 1, turn > 0),
        ("Next", turn + 1, turn < last),
        ("End", last, turn < last - 1),
    ]
    stops = range(0, last, 1 + last // MENU_LIMIT)
    controls: list[Block] = [
        small(f"After turn {turn} of {last}" if turn else "The deal"),
        Buttons([Button(label, REPLAY_AT(to), enabled=enabled) for label, to, enabled in arrows]),
        Menu(
            "Jump to…",
            [
                Choice(f"Turn {to}", REPLAY_AT(to), presenter.stage(moments[to](None)))
                for to in stops
            ],
        ),
    ]
    story = narration.quoted(log, room_beside(*blocks, *controls))
    return screen_for(table, presenter, [*blocks, story, *controls])


def _chart(
    presenter: AnyPresenter, scene: Scene[Any], moments: list[history.Moment], turn: int
) -> list[Block]:
    if presenter.tally(scene.view) is None:
        return []
    tallies = [presenter.tally(moment(None)) or () for moment in moments]
    return [chart.score_chart(presenter.cloth(), scene.players, tallies, turn)]
