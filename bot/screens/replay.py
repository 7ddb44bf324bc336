"""Stepping through a finished game, with every hand open."""

from bot.gamekit import picture_parts
from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import UnknownControl, Verb, a_number
from bot.messages.blocks import MENU_LIMIT, Block, Button, Buttons, Choice, Menu, Screen, lines
from bot.screens import chart, narration, parts, phone
from bot.screens.scenes import final_scene, players_at, scene_at
from bot.tables import history
from bot.tables.table import Table

REPLAY_AT = Verb("replay-at", a_number)
CHART_AT = Verb("chart-at", a_number)


def replay_screen(table: Table, presenter: AnyPresenter, turn: int) -> Screen:
    moments, say = history.moments(table), presenter.say
    last = len(moments) - 1
    turn = min(turn, last)
    moment = moments[turn]
    scene = scene_at(moment, None, say)
    hands = [presenter.open_hand(moment.view(seat)) for seat in scene.seats]
    arrows = [
        Button(say("Back"), REPLAY_AT(turn - 1), enabled=turn > 0),
        Button(say("Next"), REPLAY_AT(turn + 1), enabled=turn < last),
    ]
    if presenter.tally(scene.view) is not None:
        arrows.append(Button(say("Chart"), CHART_AT(turn)))
    stops = [
        Choice(
            say("Turn {turn}", turn=to) if to else say("The deal"),
            REPLAY_AT(to),
            presenter.stage(moments[to].view(None)),
        )
        for to in range(0, last, 1 + last // (MENU_LIMIT - 1))
    ]
    body: list[Block] = [
        picture_parts.open_hands(presenter.cloth, scene, hands),
        parts.with_text(presenter.picture(final_scene(moment, None, say)), moment, presenter, None),
        Buttons(arrows),
        Menu(say("Jump to…"), [*stops, Choice(say("End", context="of a replay"), REPLAY_AT(last))]),
    ]
    place = say("Turn {turn} of {turns}", turn=turn, turns=last) if turn else say("The deal")
    heading = f"### {say('Replay')} · {place}"
    seen_before = len(moments[turn - 1].view(None).events) if turn else 0
    stories = narration.shortenings(narration.recent(presenter, scene, 8, seen_before))
    screens = (
        parts.screen_for(table, presenter, [lines(heading, story), *body]) for story in stories
    )
    return phone.first_fitting(presenter.tallest, screens)


def chart_screen(table: Table, presenter: AnyPresenter, turn: int) -> Screen:
    tallies = [presenter.tally(moment.view(None)) or () for moment in history.moments(table)]
    if not tallies[0] or turn >= len(tallies):
        raise UnknownControl
    say = presenter.say
    blocks: list[Block] = [
        f"### {say('Replay')} · {presenter.title}",
        chart.score_chart(presenter.cloth, players_at(table, say), tallies, turn, say),
        Buttons([Button(say("Back"), REPLAY_AT(turn))]),
    ]
    return parts.screen_for(table, presenter, blocks)
