"""Krass Kariert's words and controls."""

from bot.gamekit.controls import move_or_preview
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import lines
from cogs.krass_kariert import art, choices, drafts, loss, names, pictures, planning, reasons, story
from cogs.krass_kariert.drafts import Draft
from cogs.krass_kariert.hand import hand_of
from cogs.krass_kariert.lesson import LESSON
from engines.krass_kariert import KrassKariert
from engines.krass_kariert.events import Dealt, Played, RoundBegan, RoundLost, TookReserve
from engines.krass_kariert.moves import Move
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View
from engines.phrases import Phrase


class KrassKariertPresenter(Presenter[View, Plan, Draft]):
    game_id = KrassKariert.id
    title = "Krass Kariert"
    designer = "Katja Stremmel"
    pitch = Phrase(
        "Shed your cards without ever sorting your hand. One player loses; everyone else wins."
    )
    objective = Phrase(
        "Get rid of your cards, playing neighbours together, and do not be last or stuck."
    )
    cloth = art.CLOTH
    length = Phrase("about 10 minutes a round live")
    lesson = LESSON
    goal = Phrase("A round's loser drops a point for each card left. The others gain as many.")
    option_labels = {
        "lives": {
            0: Phrase("Short game: one round"),
            1: Phrase("Standard game: 1 life"),
            2: Phrase("Long game: 2 lives"),
            3: Phrase("Full game: 3 lives"),
        }
    }
    long_story = True
    endings = (RoundLost,)
    log_only = (RoundBegan, Dealt)

    cover_pieces = staticmethod(pictures.cover_pieces)
    picture = staticmethod(pictures.table)
    briefing = staticmethod(story.briefing)
    tell = staticmethod(story.tell)
    moment = staticmethod(loss.picture)
    turning_point = staticmethod(loss.turning_point)
    hand = staticmethod(hand_of)
    read_draft = staticmethod(drafts.read)
    describe_plan = staticmethod(planning.describe)

    def open_hand(self, view: View) -> OpenHand:
        words = names.spaced(view.hand, self.say) or self.say("no cards")
        return OpenHand(words, [art.card(card, 44) for card in view.hand])

    def stage(self, view: View) -> str:
        board = view.board
        return self.say("Round {round}, trick {trick}", round=board.round, trick=board.trick.number)

    def position(self, scene: Scene[View]) -> str:
        board, trick, say = scene.view.board, scene.view.board.trick, scene.say
        if board.to_draw:
            return say(
                "{n} drawn card is still to be placed.",
                "{n} drawn cards are still to be placed.",
                n=board.to_draw,
            )
        if best := next(iter(trick.combinations), None):
            play = names.combination(best.cards, best.numbers, say)
            facts = [say("To beat: **{play}**", play=play)]
        else:
            facts = [say("To beat: **nothing yet**")]
        if trick.draws:
            facts.append(say("The winner draws {draws}", draws=trick.draws))
        gone = names.spaced(tuple(sorted(board.gone, reverse=True)), say)
        return lines(" · ".join(facts), gone and say(names.GONE, cards=gone))

    def seat_summaries(self, scene: Scene[View]) -> dict[int, str]:
        seats = scene.seats_starting_with(scene.view.board.trick.order)
        return {seat: self._summary(scene.view, seat) for seat in seats}

    def _summary(self, view: View, seat: int) -> str:
        board, say = view.board, self.say
        lives = [say("{n} life", "{n} lives", n=board.lives[seat])] if board.has_lives else []
        if seat not in board.trick.order:
            return " · ".join((*lives, say("safe")))
        reserves = names.spaced(board.reserves[seat], say, ", ")
        facts = [
            *lives,
            say("{n} card", "{n} cards", n=view.hand_sizes[seat]),
            say("reserve {cards}", cards=reserves) if reserves else say("no reserve"),
        ]
        match next((turn for turn in board.trick.turns if turn.seat == seat), None):
            case Played(_, cards, numbers):
                facts.append(say("played {play}", play=names.combination(cards, numbers, say)))
            case TookReserve():
                facts.append(say("took a reserve"))
        return " · ".join(facts)

    def score(self, view: View, seat: int) -> str:
        if view.places[seat] > 1:
            return self.say("lost", context="the game")
        if view.board.has_lives:
            return self.say("{n} life to spare", "{n} lives to spare", n=view.board.lives[seat])
        return self.say("safe")

    def task(self, view: View) -> Phrase:
        if view.board.to_draw:
            return Phrase("**{name}** to place a drawn card")
        if view.board.trick.turns:
            return Phrase("**{name}** to play", context="in a trick")
        return Phrase("**{name}** to lead")

    def move_name(self, view: View, move: Move) -> str:
        return choices.move_name(view.hand, move, self.say)

    def reason(self, view: View, better: Move, worse: Move) -> str:
        return reasons.reason(view, better, worse, self.say)

    def decided(self, view: View, draft: Draft) -> bool:
        return isinstance(draft, Move)

    def control_for(self, scene: Scene[View], draft: Draft | None, move: Move) -> Action:
        return move_or_preview(scene, move)
