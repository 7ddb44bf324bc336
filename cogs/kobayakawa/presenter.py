"""Kobayakawa's words and controls."""

from bot.gamekit.controls import move_or_preview
from bot.gamekit.moments import in_round
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import lines
from cogs.kobayakawa import art, pictures, planning, reasons, showdown, story
from cogs.kobayakawa.hand import hand_of, move_name, read_draft
from cogs.kobayakawa.lesson import LESSON
from engines.kobayakawa import Kobayakawa
from engines.kobayakawa.board import Phase
from engines.kobayakawa.events import Dealt, Received, RoundBegan, RoundWon, WentOut
from engines.kobayakawa.moves import Move
from engines.kobayakawa.plan import Plan
from engines.kobayakawa.view import View
from engines.phrases import Phrase

_TASKS = {
    Phase.DRAW: Phrase("**{name}** to draw or replace"),
    Phase.DISCARD: Phrase("**{name}** to discard"),
    Phase.FIGHT: Phrase("**{name}** to fight or pass"),
}


class KobayakawaPresenter(Presenter[View, Plan, str]):
    game_id = Kobayakawa.id
    title = "Kobayakawa"
    designer = "Jun Sasaki"
    pitch = Phrase("One card, one bluff. The highest card wins, but the lowest gets help.")
    objective = Phrase(
        "Win the most kamons: the highest card takes a fight, but the lowest adds the Kobayakawa."
    )
    cloth = art.CLOTH
    length = Phrase("about 15 minutes live")
    lesson = LESSON
    goal = Phrase("Win all the kamons you can.")
    option_labels = {
        "rounds": {
            3: Phrase("Short game: 3 rounds"),
            5: Phrase("Medium game: 5 rounds"),
            7: Phrase("Full game: 7 rounds"),
        }
    }
    endings = (RoundWon,)
    log_only = (RoundBegan, Dealt, Received, WentOut)

    cover_pieces = staticmethod(pictures.cover_pieces)
    picture = staticmethod(pictures.table)
    briefing = staticmethod(story.briefing)
    tell = staticmethod(story.tell)
    sum_up = staticmethod(story.sum_up)
    moment = staticmethod(showdown.picture)
    turning_point = staticmethod(in_round)
    hand = staticmethod(hand_of)
    read_draft = staticmethod(read_draft)
    describe_plan = staticmethod(planning.describe)

    def open_hand(self, view: View) -> OpenHand:
        cards = [art.card(card, 44) for card in view.hand]
        return OpenHand(self.say.listed(view.hand) or self.say("out"), cards)

    def tally(self, view: View) -> tuple[int, ...]:
        return view.board.kamons

    def stage(self, view: View) -> str:
        return story.stage(view.board, self.say)

    def position(self, scene: Scene[View]) -> str:
        board, say = scene.view.board, scene.say
        card, earlier = board.kobayakawa, ", ".join(map(str, board.replaced))
        middle = (
            say("Kobayakawa **{card}** (was {earlier})", card=card, earlier=earlier)
            if earlier
            else say("Kobayakawa **{card}**", card=card)
        )
        double = None if board.rounds_to_come else say("Stakes are doubled.")
        return lines(" · ".join((middle, say("Pot **{kamons}**", kamons=board.pot))), double)

    def seat_summaries(self, scene: Scene[View]) -> dict[int, str]:
        seats = scene.seats_starting_with(scene.view.board.order)
        return {seat: self._summary(scene.view, seat) for seat in seats}

    def _summary(self, view: View, seat: int) -> str:
        board, say = view.board, self.say
        if seat not in board.order:
            return say("out")
        facts = [say(story.KAMONS, n=board.kamons[seat])]
        if board.discards[seat]:
            facts.append(say("discarded {card}", card=board.discards[seat]))
        if seat in board.fighters:
            facts.append(say("**fights**"))
        if seat in board.passed:
            facts.append(say("passed"))
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        if kamons := view.board.kamons[seat]:
            return self.say(story.KAMONS, n=kamons)
        return self.say("out in round {round}", round=view.board.last_round[seat])

    def task(self, view: View) -> Phrase:
        return _TASKS[view.board.phase]

    def move_name(self, view: View, move: Move) -> str:
        return move_name(move, self.say)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse, self.say)

    def control_for(self, scene: Scene[View], draft: str | None, move: Move) -> Action:
        return move_or_preview(scene, move)
