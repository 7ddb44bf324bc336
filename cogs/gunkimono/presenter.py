"""Gunkimono's words and controls."""

from collections.abc import Mapping

from bot.ui.drawing.palette import Ink
from bot.ui.forms import Form
from bot.ui.presenter import Presenter
from bot.ui.scene import Scene
from bot.ui.screen import Block, Picture, lines, small
from bot.ui.screens.rules import read_rules
from bot.ui.words import counted, listed
from cogs.gunkimono import drafts, finishing, pictures, placing, story, typed
from cogs.gunkimono.battlefield import battlefield
from engines.events import Event
from engines.gunkimono import Gunkimono
from engines.gunkimono import squares as sq
from engines.gunkimono.board import Phase
from engines.gunkimono.tiles import TROOPS
from engines.gunkimono.view import View

_TASKS = {
    Phase.PLACE: "place a tile",
    Phase.SCORE: "score",
    Phase.BUILD: "build",
    Phase.DRAW: "draw",
}


class GunkimonoPresenter(Presenter[View]):
    game = Gunkimono()
    title = "Gunkimono"
    designer = "Jeffrey D. Allers"
    pitch = (
        "Stack your troops on one battlefield. Take the points now, or the honor that pays later."
    )
    accent = Ink.GOLD
    rules = read_rules(__package__)
    option_labels = {
        "honor": {
            "group": "Honor: the whole group's icons",
            "tile": "Honor: only the new half's icons",
        }
    }

    def cover(self) -> Picture:
        return pictures.cover()

    def stage(self, view: View) -> str:
        return story.nearness(view.board)

    def pictures(self, scene: Scene[View]) -> list[Picture]:
        side = pictures.result if scene.view.places else pictures.camp
        return [battlefield(scene.view.board), side(scene)]

    def position(self, scene: Scene[View]) -> str:
        board, rules = scene.view.board, scene.view.board.rules
        return lines(
            story.grid(board),
            small(f"Row: {'; '.join(map(story.tile_name, board.row))}"),
            small(
                f"Honor: strongholds at {listed(rules.stronghold_rows)}, "
                f"banners at {rules.banner_row}"
            ),
        )

    def seat_summary(self, view: View, seat: int) -> str:
        board, army = view.board, view.board.armies[seat]
        facts = [
            counted(army.points, "point"),
            f"honor {' '.join(f'{troop.letter}{army.honor[troop]}' for troop in TROOPS)}",
            f"small {''.join(troop.letter for troop in army.smalls) or 'none'}",
        ]
        if army.strongholds:
            facts.append(
                f"🏯 {listed(map(sq.name, army.strongholds))}, paying {board.income(seat)}"
            )
        if army.banners:
            facts.append(f"🚩 {''.join(troop.letter for troop, _ in army.banners)}")
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        points, banners = counted(view.board.armies[seat].points, "point"), view.banners[seat]
        return f"{points}, with banners of {listed(banners)}" if banners else points

    def task(self, view: View) -> str:
        return _TASKS[view.board.phase]

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def hand(self, scene: Scene[View], choice: str) -> list[Block]:
        if not scene.view.my_turn:
            return placing.overview(scene)
        turn = drafts.read(scene.view, choice)
        match turn.board.phase:
            case Phase.PLACE if not turn.complete:
                return placing.place_step(scene, turn)
            case Phase.SCORE:
                return finishing.score_step(scene, turn)
            case Phase.BUILD:
                return finishing.build_step(turn)
        return finishing.confirm_step(turn)

    def form(self, view: View, detail: str) -> Form:
        return typed.placement_form(view, detail)

    def read_form(self, view: View, answers: Mapping[str, str]) -> str:
        return str(typed.read_placement(view, answers))
