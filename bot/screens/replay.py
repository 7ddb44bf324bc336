"""Stepping through a finished game, with every hand open."""

from bot.gamekit import picture_parts
from bot.gamekit.presenter import AnyPresenter
from bot.messages.actions import UnknownControl, Verb, a_number
from bot.messages.blocks import MENU_LIMIT, Block, Button, Buttons, Choice, Menu, Screen
from bot.screens import chart, narration, parts
from bot.screens.scenes import scene_at
from bot.tables import history
from bot.tables.table import Table

REPLAY_AT = Verb("replay-at", a_number)
CHART_AT = Verb("chart-at", a_number)


def replay_screen(table: Table, presenter: AnyPresenter, turn: int) -> Screen:
    turns, say = history.after_each_turn(table), presenter.say
    last = len(turns) - 1
    turn = min(turn, last)
    scene = scene_at(turns[turn], None, say)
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
            presenter.stage(turns[to].view(None)),
        )
        for to in range(0, last, 1 + last // (MENU_LIMIT - 1))
    ]
    controls: list[Block] = [
        Buttons(arrows),
        Menu(say("Jump to…"), [*stops, Choice(say("End", context="of a replay"), REPLAY_AT(last))]),
    ]
    place = say("Turn {turn} of {turns}", turn=turn, turns=last) if turn else say("The deal")
    heading = f"### {say('Replay')} · {place}"
    seen_before = len(turns[turn - 1].view(None).events) if turn else 0
    ending = next((n for n in narration.endings(presenter, scene) if n >= seen_before), None)
    story = narration.story(presenter, scene, seen_before, ending)
    hands = [presenter.open_hand(turns[turn].view(seat)) for seat in scene.seats]
    pictures = [
        picture_parts.open_hands(presenter.cloth, scene, hands),
        parts.with_text(presenter.picture(scene), turns[turn], presenter, None),
    ]
    return parts.screen_for(table, [heading, *story, *pictures, *controls])


def chart_screen(table: Table, presenter: AnyPresenter, turn: int) -> Screen:
    tallies = [presenter.tally(each.view(None)) or () for each in history.after_each_turn(table)]
    if not tallies[0] or turn >= len(tallies):
        raise UnknownControl
    say = presenter.say
    blocks: list[Block] = [
        f"### {say('Replay')} · {presenter.title}",
        chart.score_chart(presenter.cloth, scene_at(table, None, say), tallies, turn),
        Buttons([Button(say("Back"), REPLAY_AT(turn))]),
    ]
    return parts.screen_for(table, blocks)
