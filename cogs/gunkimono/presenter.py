"""Gunkimono's words and controls."""

from bot.gamekit.controls import Hand
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from cogs.gunkimono import art, drafts, names, pictures, planning, position, reasons, story, turns
from cogs.gunkimono.finishing import build_step, last_step, score_step
from cogs.gunkimono.lesson import LESSON
from cogs.gunkimono.placing import place_step
from engines.events import Secret
from engines.gunkimono import Gunkimono
from engines.gunkimono.board import Phase
from engines.gunkimono.events import Ended, LaterStep
from engines.gunkimono.moves import Draw, Move, Reward
from engines.gunkimono.plan import Plan
from engines.gunkimono.view import View
from engines.phrases import Phrase

_TASKS = {
    Phase.PLACE: Phrase("**{name}** to place a tile"),
    Phase.SCORE: Phrase("**{name}** to score"),
    Phase.BUILD: Phrase("**{name}** to build"),
    Phase.DRAW: Phrase("**{name}** to draw", context="a tile"),
}


class GunkimonoPresenter(Presenter[View, Plan, drafts.Turn]):
    game_id = Gunkimono.id
    title = "Gunkimono"
    designer = "Jeffrey D. Allers"
    pitch = Phrase(
        "Stack your troops on one battlefield. Take the points now, or the honor that pays later."
    )
    objective = Phrase(
        "Score the most points: choose a tile, and join it to a large group of its kind."
    )
    cloth = art.CLOTH
    length = Phrase("about 45 minutes live")
    lesson = LESSON
    goal = Phrase("Win by as many points as you can.")
    option_labels = {
        "stack": {"short": Phrase("Short game: fewer tiles"), "full": Phrase("Full game")},
        "honor": {
            "group": Phrase("Honor: the whole group's icons"),
            "tile": Phrase("Honor: only the new half's icons"),
        },
    }
    caveat = Phrase("The board and the mix of tiles are Kamon's own.")
    long_story = True
    endings = (Ended,)
    log_only = (LaterStep, Secret)

    cover_pieces = staticmethod(pictures.cover_pieces)
    picture = staticmethod(pictures.table)
    layout = staticmethod(position.in_full)
    position = staticmethod(position.in_brief)
    briefing = staticmethod(story.briefing)
    tell = staticmethod(story.tell)
    sum_up = staticmethod(story.sum_up)
    moment = staticmethod(pictures.banners)
    turning_point = staticmethod(turns.turning_point)
    read_draft = staticmethod(drafts.read)
    describe_plan = staticmethod(planning.describe)

    def open_hand(self, view: View) -> OpenHand:
        banners = list(
            zip(view.board.armies[view.me].banners, view.banners[view.me] or (), strict=True)
        )
        words = [
            names.numbered(view.hand, self.say),
            *(self.say("a banner of {value}", value=value) for _, value in banners),
        ]
        flags = [art.banner(troop, 42, str(value)) for (troop, _), value in banners]
        return OpenHand(
            "; ".join(filter(None, words)),
            [*(art.large_tile(tile, 48) for tile in view.hand), *flags],
        )

    def tally(self, view: View) -> list[int]:
        return [army.points for army in view.board.armies]

    def stage(self, view: View) -> str:
        return names.draws_left(view.board, self.say)

    def seat_summaries(self, scene: Scene[View]) -> dict[int, str]:
        return {seat: self._summary(scene.view, seat) for seat in scene.seats}

    def _summary(self, view: View, seat: int) -> str:
        army, say = view.board.armies[seat], self.say
        facts = [self.score(view, seat)]
        if army.banners:
            facts.append(say("{n} banner", "{n} banners", n=len(army.banners)))
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        return names.gain(Reward.POINTS, view.board.armies[seat].points, self.say)

    def task(self, view: View) -> Phrase:
        return _TASKS[view.board.phase]

    def steps(self, view: View, draft: drafts.Turn) -> tuple[Move, ...]:
        return draft.moves

    def control_for(self, scene: Scene[View], draft: drafts.Turn | None, move: Move) -> Action:
        turn = draft or drafts.read(scene.view, "")
        return turn.confirm(move) if isinstance(move, Draw) else turn.then(move)

    def move_name(self, view: View, move: Move) -> str:
        return names.move_name(view.board, move, self.say)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse, self.say)

    def decided(self, view: View, draft: drafts.Turn) -> bool:
        return draft.complete

    def hand(self, scene: Scene[View], draft: drafts.Turn | None, plan: Plan | None) -> Hand:
        turn = draft or drafts.read(scene.view, "")
        match turn.board.phase:
            case Phase.PLACE if not turn.complete:
                return place_step(scene, turn)
            case Phase.SCORE:
                return score_step(scene, turn)
            case Phase.BUILD:
                return build_step(scene, turn)
        return last_step(scene, turn)
