"""Kobayakawa's words and controls."""

from typing import Never

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit.durations import read_durations
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter, read_rules
from bot.gamekit.scene import Scene
from bot.messages.blocks import Block, Picture
from bot.messages.words import counted, listed
from cogs.kobayakawa import art, hand, pictures, planning, reasons, story
from cogs.kobayakawa.lesson import LESSON
from engines.events import Event
from engines.kobayakawa import Kobayakawa
from engines.kobayakawa.board import Phase
from engines.kobayakawa.events import Dealt, Received, RoundBegan, RoundWon
from engines.kobayakawa.moves import Move
from engines.kobayakawa.plan import Plan
from engines.kobayakawa.view import View

_TASKS = {Phase.DRAW: "draw or replace", Phase.DISCARD: "discard", Phase.FIGHT: "fight or pass"}
_INSTRUCTIONS = {
    Phase.DRAW: "Draw a card, or replace the Kobayakawa.",
    Phase.DISCARD: "Discard one of your two cards.",
    Phase.FIGHT: "Fight or pass.",
}


class KobayakawaPresenter(Presenter[View, Plan, Never]):
    game_id = Kobayakawa.id
    title = "Kobayakawa"
    designer = "Jun Sasaki"
    pitch = "One card, one bluff. The highest card wins, but the lowest gets help."
    accent = Ink.BLUE
    length = "15 minutes"
    rules = read_rules(__package__)
    lesson = LESSON
    durations = read_durations(__package__)
    option_labels = {
        "rounds": {3: "Short game: 3 rounds", 5: "Medium game: 5 rounds", 7: "Full game: 7 rounds"}
    }
    lasting = (RoundWon,)
    log_only = (RoundBegan, Dealt, Received)

    def cover(self) -> Picture:
        return pictures.cover()

    def cloth(self) -> Cloth:
        return art.cloth()

    def open_hand(self, view: View) -> OpenHand:
        cards = [art.card(card, 44) for card in view.hand]
        return OpenHand(listed(view.hand) if view.hand else "out", cards)

    def tally(self, view: View) -> tuple[int, ...]:
        return view.board.kamons

    def stage(self, view: View) -> str:
        return f"Round {view.board.round} of {view.board.rounds}"

    def picture(self, scene: Scene[View]) -> Picture:
        return pictures.result(scene) if scene.view.places else pictures.table(scene)

    def position(self, scene: Scene[View]) -> str:
        board = scene.view.board
        replaced = f" (was {', '.join(map(str, board.replaced))})" if board.replaced else ""
        return f"Kobayakawa **{board.kobayakawa}**{replaced} · Pot **{board.pot}**"

    def seat_order(self, scene: Scene[View]) -> list[int]:
        return scene.seats_with(scene.view.board.order)

    def seat_summary(self, view: View, seat: int) -> str:
        board = view.board
        if seat not in board.order:
            return "out"
        facts = [counted(board.kamons[seat], "kamon")]
        if board.discards[seat]:
            facts.append(f"discarded {board.discards[seat]}")
        if seat in board.fighters:
            facts.append("**fights**")
        if seat in board.passed:
            facts.append("passed")
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        kamons = view.board.kamons[seat]
        return counted(kamons, "kamon") if kamons else f"out in round {view.board.last_round[seat]}"

    def task(self, view: View) -> str:
        return _TASKS[view.board.phase]

    def instruction(self, view: View) -> str:
        return _INSTRUCTIONS[view.board.phase]

    def move_name(self, view: View, move: Move) -> str:
        return str(move).capitalize()

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse)

    def describe_plan(self, scene: Scene[View], plan: Plan) -> str:
        return planning.describe(scene.view, plan)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def hand(self, scene: Scene[View], draft: None, plan: Plan | None) -> list[Block]:
        return hand.blocks(scene, plan or Plan())
