"""Elements' words and controls."""

from bot.gamekit.moments import in_round
from bot.gamekit.picture_parts import OpenHand, tag
from bot.gamekit.presenter import Presenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from cogs.elements import art, ending, pictures, planning, reasons, story
from cogs.elements.ending import spaced
from cogs.elements.hand import Draft, hand_of, on_turn, read_draft
from cogs.elements.lesson import LESSON
from engines.elements import Elements
from engines.elements.events import Dealt, Ending, RoundBegan
from engines.elements.moves import Move, Play
from engines.elements.plan import Plan
from engines.elements.view import View
from engines.phrases import Phrase


class ElementsPresenter(Presenter[View, Plan, Draft]):
    game_id = Elements.id
    title = "Elements"
    designer = "Team Saien"
    pitch = Phrase(
        "A duel of nerve. Creep up to the limit, and knock when you think you are closer."
    )
    objective = Phrase(
        "Get your total within the limit, and knock when you think that it beats your rival's."
    )
    cloth = art.CLOTH
    length = Phrase("about 15 minutes live")
    lesson = LESSON
    goal = Phrase("Win by as many points as you can.")
    option_labels = {
        "points": {
            2: Phrase("Short match: first to 2 points"),
            4: Phrase("Medium match: first to 4 points"),
            6: Phrase("Full match: first to 6 points"),
        }
    }
    endings = (Ending,)
    log_only = (RoundBegan, Dealt)

    cover_pieces = staticmethod(pictures.cover_pieces)
    picture = staticmethod(pictures.table)
    briefing = staticmethod(story.briefing)
    tell = staticmethod(story.tell)
    moment = staticmethod(ending.picture)
    turning_point = staticmethod(in_round)
    hand = staticmethod(hand_of)
    read_draft = staticmethod(read_draft)
    describe_plan = staticmethod(planning.describe)

    def open_hand(self, view: View) -> OpenHand:
        say, taken = self.say, view.board.taken[view.me]
        marks = [art.card(card, 44) for card in view.hand]
        if taken:
            marks.append(tag(say("took", context="before the cards taken"), art.PINE, width=88))
            marks += (art.card(card, 44) for card in taken)
        marks.append(tag(f"= {view.total}", art.PINE, width=88))
        words = (
            Phrase("{cards}, took {taken}, total {total}", taken=spaced(taken, say))
            if taken
            else Phrase("{cards}, total {total}")
        )
        return OpenHand(say(words, cards=spaced(view.hand, say), total=view.total), marks)

    def stage(self, view: View) -> str:
        board = view.board
        return self.say("Round {round}, first to {goal}", round=board.round, goal=board.goal)

    def position(self, scene: Scene[View]) -> str:
        board, say = scene.view.board, scene.say
        limit = say("Limit **{limit}**", limit=board.limit)
        if not board.display:
            return " · ".join((limit, say("The display is empty")))
        cards = " ".join([*map(str, board.display[:-1]), f"**{board.top}**"])
        return " · ".join((limit, say("Display {cards}", cards=cards)))

    def seat_summaries(self, scene: Scene[View]) -> dict[int, str]:
        return {seat: self._summary(scene.view, seat) for seat in scene.seats}

    def _summary(self, view: View, seat: int) -> str:
        board, say = view.board, self.say
        facts = [self.score(view, seat), say("{n} card", "{n} cards", n=board.hand_sizes[seat])]
        if taken := board.taken[seat]:
            facts.append(say("took {cards}", context="from the display", cards=spaced(taken, say)))
        if sixes := board.sixes[seat]:
            facts.append(say("{n} six discarded", "{n} sixes discarded", n=sixes))
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        return self.say(story.POINTS, n=view.board.scores[seat])

    def task(self, view: View) -> Phrase:
        if view.board.opening:
            return Phrase("**{name}** to open the round")
        return Phrase("**{name}** to move")

    def move_name(self, view: View, move: Move) -> str:
        return str(move.card) if isinstance(move, Play) else self.say(planning.name(move))

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse, self.say)

    def decided(self, view: View, draft: Draft) -> bool:
        return draft.move is not None

    def control_for(self, scene: Scene[View], draft: Draft | None, move: Move) -> Action:
        return on_turn(scene, move)
