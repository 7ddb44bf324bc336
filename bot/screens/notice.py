"""The short public message that says a round has been dealt, and so can be planned."""

from collections.abc import Sequence

from bot.gamekit.presenter import AnyPresenter
from bot.messages.blocks import Button, Buttons, Screen, Tone
from bot.messages.markup import mentions
from bot.screens.parts import PLAY, screen_for
from bot.screens.scenes import scene_at
from bot.tables.table import Table
from data.records import Pace, Status
from engines.events import last_of


def wants_notice(table: Table, presenter: AnyPresenter) -> bool:
    slow = table.status is Status.PLAYING and table.pace is not Pace.LIVE
    return presenter.announces_rounds and slow and len(table.people_in_play) > 1


def notice_news(presenter: AnyPresenter) -> str:
    return f"A new round of {presenter.title}: you can plan it now."


def notice_screen(table: Table, presenter: AnyPresenter, pinged: Sequence[int]) -> Screen:
    scene = scene_at(table, None)
    last = last_of(scene.view.events, presenter.lasting)
    lead = f"{mentions(pinged)} {notice_news(presenter)}".strip()
    story = presenter.tell(last, scene) if last else None
    play = Buttons([Button("Play", PLAY(), Tone.MAIN)])
    return screen_for(
        table, presenter, [story or "See your card, and decide ahead of your turn.", play], lead
    )
