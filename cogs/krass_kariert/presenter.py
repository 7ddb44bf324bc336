"""Krass Kariert's words and controls."""

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit.durations import read_durations
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter, read_rules
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import Block, Picture
from bot.messages.words import counted
from cogs.krass_kariert import art, choices, pictures, planning, reasons, story
from cogs.krass_kariert.hand import Draft, confirmation, hand_blocks, read_draft
from cogs.krass_kariert.lesson import LESSON
from engines.events import Event
from engines.krass_kariert import KrassKariert
from engines.krass_kariert.events import Dealt, Played, RoundBegan, RoundLost, TookReserve
from engines.krass_kariert.moves import Move
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View


class KrassKariertPresenter(Presenter[View, Plan, Draft]):
    game_id = KrassKariert.id
    title = "Krass Kariert"
    designer = "Katja Stremmel"
    pitch = "Shed your cards without ever sorting your hand. One player loses; everyone else wins."
    accent = Ink.ORANGE
    length = "10 minutes a round"
    rules = read_rules(__package__)
    lesson = LESSON
    durations = read_durations(__package__)
    option_labels = {
        "lives": {
            0: "Short game: one round",
            1: "Medium game: 1 life",
            2: "Long game: 2 lives",
            3: "Full game: 3 lives",
        }
    }
    lasting = (RoundLost,)
    log_only = (RoundBegan, Dealt)

    def cover(self) -> Picture:
        return pictures.cover()

    def cloth(self) -> Cloth:
        return art.cloth()

    def open_hand(self, view: View) -> OpenHand:
        return OpenHand(
            story.spaced(view.hand) or "no cards", [art.card(card, 44) for card in view.hand]
        )

    def stage(self, view: View) -> str:
        return f"Round {view.board.round}, trick {view.board.trick.number}"

    def picture(self, scene: Scene[View]) -> Picture:
        return pictures.result(scene) if scene.view.places else pictures.table(scene)

    def position(self, scene: Scene[View]) -> str:
        board, trick = scene.view.board, scene.view.board.trick
        if board.to_draw:
            return (
                f"{scene.name(trick.winner)} has {counted(board.to_draw, 'drawn card')} to place."
            )
        best = next(iter(trick.combinations), None)
        to_beat = story.combination(best.cards, best.numbers) if best else "nothing yet"
        return (
            f"To beat: **{to_beat}**{f' · The winner draws {trick.draws}' if trick.draws else ''}"
        )

    def seat_order(self, scene: Scene[View]) -> list[int]:
        return scene.seats_with(scene.view.board.trick.order)

    def seat_summary(self, view: View, seat: int) -> str:
        board = view.board
        lives = f"♡{board.lives[seat]}"
        if seat not in board.trick.order:
            return f"{lives} · safe"
        reserve = (
            f"reserve {story.spaced(board.reserves[seat], ', ')}"
            if board.reserves[seat]
            else "no reserve"
        )
        facts = [lives, counted(view.hand_sizes[seat], "card"), reserve]
        match next((turn for turn in board.trick.turns if turn.seat == seat), None):
            case Played(_, cards, numbers):
                facts.append(f"played {story.combination(cards, numbers)}")
            case TookReserve():
                facts.append("took a reserve")
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        return "loses" if seat in view.board.beaten else "wins"

    def task(self, view: View) -> str:
        if view.board.to_draw:
            return "place a drawn card"
        return "play" if view.board.trick.turns else "lead"

    def instruction(self, view: View) -> str:
        if view.board.to_draw:
            return "Place the cards that you draw."
        return (
            "Beat the best play, or take a reserve card."
            if view.board.trick.turns
            else "Lead the trick."
        )

    def move_name(self, view: View, move: Move) -> str:
        return choices.move_name(view.hand, move)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse)

    def announcement(self, view: View, game: str) -> str:
        if view.board.trick.number == 1 and not view.leads:
            return super().announcement(view, game)
        return f"A new trick of {game} has begun."

    def confirmation(self, view: View, draft: Draft) -> Action | None:
        return confirmation(view, draft)

    def draft_of_sketch(self, text: str) -> str:
        return f"reserve {text}"

    def describe_plan(self, scene: Scene[View], plan: Plan) -> str:
        return planning.describe(scene.view, plan)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def read_draft(self, view: View, text: str) -> Draft:
        return read_draft(view, text)

    def hand(self, scene: Scene[View], draft: Draft | None, plan: Plan | None) -> list[Block]:
        return hand_blocks(scene, draft, plan)
