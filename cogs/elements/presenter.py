"""Elements' words and controls."""

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit.controls import move
from bot.gamekit.durations import read_durations
from bot.gamekit.picture_parts import OpenHand, tag
from bot.gamekit.presenter import Presenter, read_rules
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Block, Picture
from bot.messages.words import counted
from cogs.elements import art, pictures, planning, reasons, story
from cogs.elements.hand import Draft, hand_blocks, read_draft
from cogs.elements.lesson import LESSON
from engines.elements import Elements
from engines.elements.events import Dealt, GaveUp, Knocked, RoundBegan
from engines.elements.moves import Call, Move
from engines.elements.plan import Plan
from engines.elements.view import View
from engines.events import Event


class ElementsPresenter(Presenter[View, Plan, Draft]):
    game_id = Elements.id
    title = "Elements"
    designer = "Team Saien"
    pitch = "A duel of nerve. Creep up to the limit, and knock when you think you are closer."
    accent = Ink.GREEN
    length = "15 minutes"
    rules = read_rules(__package__)
    lesson = LESSON
    durations = read_durations(__package__)
    option_labels = {
        "points": {
            2: "Short match: first to 2 points",
            4: "Medium match: first to 4 points",
            6: "Full match: first to 6 points",
        }
    }
    lasting = (Knocked, GaveUp)
    log_only = (RoundBegan, Dealt)

    def cover(self) -> Picture:
        return pictures.cover()

    def cloth(self) -> Cloth:
        return art.cloth()

    def open_hand(self, view: View) -> OpenHand:
        taken = view.board.taken[view.me]
        took = f", took {story.spaced(taken)}" if taken else ""
        marks = [art.card(card, 44) for card in view.hand]
        marks += (
            [tag("took", Ink.PINE, width=88), *(art.card(card, 44) for card in taken)]
            if taken
            else []
        )
        total = tag(f"= {view.total}", Ink.PINE, width=88)
        return OpenHand(f"{story.spaced(view.hand)}{took}, total {view.total}", [*marks, total])

    def stage(self, view: View) -> str:
        return f"Round {view.board.round}, first to {view.board.goal}"

    def picture(self, scene: Scene[View]) -> Picture:
        return pictures.result(scene) if scene.view.places else pictures.table(scene)

    def position(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if not board.display:
            return "Limit **0** · The display is empty"
        *under, top = board.display
        return f"Limit **{board.limit}** · Display {' '.join([*map(str, under), f'**{top}**'])}"

    def seat_summary(self, view: View, seat: int) -> str:
        board = view.board
        facts = [self.score(view, seat), counted(board.hand_sizes[seat], "card")]
        if board.taken[seat]:
            facts.append(f"took {story.spaced(board.taken[seat])}")
        if board.sixes[seat]:
            facts.append(f"{counted(board.sixes[seat], 'six', 'sixes')} discarded")
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        return counted(view.board.scores[seat], "point")

    def task(self, view: View) -> str:
        return "open the round" if view.board.opening else "move"

    def instruction(self, view: View) -> str:
        return "Open the round." if view.board.opening else "Play a card, take one or knock."

    def move_name(self, view: View, move: Move) -> str:
        return planning.name(move)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse)

    def describe_plan(self, scene: Scene[View], plan: Plan) -> str:
        return planning.describe(scene, plan)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def read_draft(self, view: View, text: str) -> Draft | None:
        return read_draft(view, text)

    def confirmation(self, view: View, draft: Draft) -> Action | None:
        return None if draft.move in (None, Call.GIVE_UP) else move(draft.move)

    def draft_of_sketch(self, text: str) -> str:
        return f"limits {text}"

    def hand(self, scene: Scene[View], draft: Draft | None, plan: Plan | None) -> list[Block]:
        return hand_blocks(scene, draft or Draft(), plan or Plan())
