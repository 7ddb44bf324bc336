"""Gunkimono's words and controls."""

from collections.abc import Mapping

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit.durations import read_durations
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter, read_rules
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Block, Picture
from bot.messages.forms import Form
from bot.messages.words import counted
from cogs.gunkimono import (
    art,
    drafts,
    finishing,
    pictures,
    placing,
    planning,
    reasons,
    story,
    typed,
)
from cogs.gunkimono.lesson import LESSON
from engines.events import Event
from engines.gunkimono import Gunkimono
from engines.gunkimono.board import Phase
from engines.gunkimono.events import Dealt
from engines.gunkimono.moves import Draw, Move
from engines.gunkimono.plan import Plan
from engines.gunkimono.view import View

_TASKS = {
    Phase.PLACE: "place a tile",
    Phase.SCORE: "score",
    Phase.BUILD: "build",
    Phase.DRAW: "draw",
}


class GunkimonoPresenter(Presenter[View, Plan, drafts.Turn]):
    game_id = Gunkimono.id
    title = "Gunkimono"
    designer = "Jeffrey D. Allers"
    pitch = (
        "Stack your troops on one battlefield. Take the points now, or the honor that pays later."
    )
    accent = Ink.GOLD
    length = "45 minutes"
    rules = read_rules(__package__)
    lesson = LESSON
    durations = read_durations(__package__)
    option_labels = {
        "stack": {"short": "Short game: fewer tiles", "full": "Full game"},
        "honor": {
            "group": "Honor: the whole group's icons",
            "tile": "Honor: only the new half's icons",
        },
    }

    tallest = 760
    log_only = (Dealt,)

    def cover(self) -> Picture:
        return pictures.cover()

    def cloth(self) -> Cloth:
        return art.cloth()

    def open_hand(self, view: View) -> OpenHand:
        banners = list(
            zip(view.board.armies[view.me].banners, view.banners[view.me] or (), strict=True)
        )
        words = [
            *map(story.bare_name, view.hand),
            *(f"a banner of {value}" for _, value in banners),
        ]
        flags = [art.banner(troop, 42, str(value)) for (troop, _), value in banners]
        return OpenHand(
            "; ".join(words), [*(art.large_tile(tile, 48) for tile in view.hand), *flags]
        )

    def tally(self, view: View) -> list[int]:
        return [army.points for army in view.board.armies]

    def stage(self, view: View) -> str:
        return story.nearness(view.board)

    def picture(self, scene: Scene[View]) -> Picture:
        return pictures.result(scene) if scene.view.places else pictures.table(scene)

    def details(self, scene: Scene[View]) -> Picture:
        return pictures.honor(scene)

    def position(self, scene: Scene[View]) -> str:
        return story.in_full(scene)

    def seat_summary(self, view: View, seat: int) -> str:
        army = view.board.armies[seat]
        facts = [counted(army.points, "point")]
        if army.strongholds:
            facts.append(f"income {view.board.income(seat)}")
        if army.banners:
            facts.append(counted(len(army.banners), "banner"))
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        points, banners = counted(view.board.armies[seat].points, "point"), view.banners[seat]
        return f"{points} (🚩 {' + '.join(map(str, banners))})" if banners else points

    def task(self, view: View) -> str:
        return _TASKS[view.board.phase]

    def instruction(self, view: View) -> str:
        return "Place a tile." if view.board.phase is Phase.PLACE else "Finish your turn."

    def steps(self, view: View, draft: drafts.Turn) -> tuple[Move, ...]:
        return draft.moves

    def control_for(self, view: View, draft: drafts.Turn | None, move: Move) -> Action:
        turn = draft or drafts.read(view, "")
        return turn.confirm(move) if isinstance(move, Draw) else turn.then(move)

    def move_name(self, view: View, move: Move) -> str:
        return story.move_name(view.board, move)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse)

    def announcement(self, view: View, game: str) -> str:
        return f"A game of {game} has begun."

    def confirmation(self, view: View, draft: drafts.Turn) -> Action | None:
        return draft.confirm() if draft.complete else None

    def draft_of_sketch(self, text: str) -> str:
        return "" if text == "begin" else text

    def describe_plan(self, scene: Scene[View], plan: Plan) -> str:
        return planning.describe(scene.view, plan)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def read_draft(self, view: View, text: str) -> drafts.Turn:
        return drafts.read(view, text)

    def hand(self, scene: Scene[View], draft: drafts.Turn | None, plan: Plan | None) -> list[Block]:
        turn = draft or drafts.read(scene.view, "")
        match turn.board.phase:
            case Phase.PLACE if not turn.complete:
                return placing.place_step(scene, turn, planning.prompt(scene.view, plan))
            case Phase.SCORE:
                return finishing.score_step(scene, turn)
            case Phase.BUILD:
                return finishing.build_step(turn)
        return finishing.confirm_step(turn)

    def form(self, view: View, detail: str) -> Form:
        return typed.placement_form(view.as_if_my_turn(), detail)

    def read_form(self, view: View, answers: Mapping[str, str]) -> str:
        return typed.read_placement(view.as_if_my_turn(), answers)
