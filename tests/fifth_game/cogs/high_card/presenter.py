"""High Card's words, picture and controls."""

from engines.high_card import Dealt, HighCard

from bot.drawing.canvas import RIGHT, WIDTH, Canvas, Cloth
from bot.drawing.sprite import Sketch
from bot.gamekit import picture_parts
from bot.gamekit.controls import Hand, choose, move
from bot.gamekit.lesson import Lesson, Step
from bot.gamekit.picture_parts import BAND, ROW, OpenHand, tag
from bot.gamekit.presenter import Presenter
from bot.messages.blocks import Button, Buttons, Tone
from engines.phrases import Phrase

WINE = (56, 16, 24)
CLARET = (104, 32, 44)


def _plain(height):
    sketch = Sketch(WIDTH, height)
    sketch.box(sketch.inset(0), CLARET)
    return sketch


class HighCardPresenter(Presenter):
    game_id = HighCard.id
    title = "High Card"
    designer = "Kamon"
    pitch = Phrase("The highest card takes the trick.")
    objective = Phrase("Most tricks wins.")
    cloth = Cloth(WINE, CLARET, _plain)
    length = Phrase("about a minute live")
    lesson = Lesson(
        seed=b"lesson",
        steps=[
            Step(Phrase("Press **Play {card}**.", card=card), move(card), replies)
            for card, replies in (
                (18, ["3", "5"]),
                (16, []),
                (15, ["8", "10"]),
                (9, []),
                (7, ["13", "22"]),
            )
        ],
        ending=Phrase("Most tricks wins."),
        figures=[0],
    )
    option_labels = {
        "tricks": {4: Phrase("Short game"), 5: Phrase("Medium game"), 6: Phrase("Full game")}
    }

    def picture(self, scene):
        scores = [self.score(scene.view, seat) for seat in scene.seats]
        canvas = Canvas(BAND + 14 + ROW * len(scores), self.cloth)
        picture_parts.band(canvas, self.stage(scene.view), self.say.listed(scene.view.on_table))
        for seat, score in enumerate(scores):
            y = picture_parts.seat_row(canvas, scene, seat, BAND + 10 + seat * ROW, 300)
            canvas.text(score, RIGHT - 20, y, align="right")
        return canvas.picture(self.stage(scene.view))

    def stage(self, view):
        return self.say("Trick {trick}", trick=sum(view.tricks) + (not view.places))

    def task(self, view):
        return Phrase("**{name}** to move")

    def tell(self, event, scene):
        if isinstance(event, Dealt):
            return self.say("You were dealt {cards}", cards=event.hand)
        return scene.about(
            event.seat, "{name} played {play}.", "You played {play}.", play=event.card
        )

    def score(self, view, seat):
        return self.say("{n} point", "{n} points", n=view.tricks[seat])

    def hand(self, scene, draft, plan):
        view = scene.view
        act = move if view.my_turn else choose
        buttons = [Button(self.move_name(view, card), act(card), Tone.MAIN) for card in view.hand]
        return Hand(self.picture(scene), "", [Buttons(buttons)])

    def open_hand(self, view):
        cards = [tag(str(card), CLARET, width=60) for card in view.hand]
        return OpenHand(self.say.listed(view.hand), cards)

    def describe_plan(self, scene, plan):
        return self.move_name(scene.view, plan.card)

    def move_name(self, view, move):
        return self.say("Play {card}", card=move)

    def reason(self, view, better, worse):
        return self.say("It plays the {better}, and keeps the {worse}.", better=better, worse=worse)
