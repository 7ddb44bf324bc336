"""Elements' words and controls."""

from bot.drawing.canvas import Cloth
from bot.drawing.palette import Ink
from bot.gamekit.controls import draft, move
from bot.gamekit.picture_parts import OpenHand
from bot.gamekit.presenter import Presenter, read_rules
from bot.gamekit.scene import Scene
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Picture, Tone
from bot.messages.words import counted
from cogs.elements import art, pictures, planning, story
from cogs.elements.lesson import LESSON
from engines.contract import Options
from engines.elements import Elements
from engines.elements.events import GaveUp, Knocked
from engines.elements.moves import Call, Move, Play
from engines.elements.plan import Plan
from engines.elements.view import View
from engines.events import Event
from engines.thinking import Advice


class ElementsPresenter(Presenter[View, Plan, Call, Move]):
    game_id = Elements.id
    title = "Elements"
    designer = "Team Saien"
    pitch = "A duel of nerve. Creep up to the limit, and knock when you think you are closer."
    accent = Ink.GREEN
    length = "15 minutes"
    rules = read_rules(__package__)
    lesson = LESSON
    option_labels = {
        "points": {
            2: "Quick: first to 2 points",
            4: "Short: first to 4 points",
            6: "Full match: first to 6 points",
        }
    }
    lasting = (Knocked, GaveUp)

    def cover(self) -> Picture:
        return pictures.cover()

    def cloth(self) -> Cloth:
        return art.cloth()

    def open_hand(self, view: View) -> OpenHand:
        words = f"{story.spaced(view.hand)}, total {view.total}"
        return OpenHand(words, [art.card(card, 64) for card in view.hand])

    def stage(self, view: View) -> str:
        return f"Round {view.board.round}, first to {view.board.goal}"

    def pictures(self, scene: Scene[View]) -> list[Picture]:
        return [pictures.result(scene) if scene.view.places else pictures.table(scene)]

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

    def hint(self, view: View, advice: Advice[Move]) -> str:
        chosen, chance = advice
        return (
            f"**{str(chosen).capitalize()}**: "
            f"you then win the match about {chance:.0%} of the time."
        )

    def turns(self, players: int, options: Options) -> int:
        return 11 * int(options["points"]) - 8

    def planning(self, scene: Scene[View], plan: Plan | None) -> list[Block]:
        return planning.controls(scene.view)

    def plan_step(self, scene: Scene[View], plan: Plan | None, draft: Move) -> list[Block]:
        return planning.choose_condition(scene.view, draft)

    def read_plan_draft(self, view: View, text: str) -> Move:
        return planning.read_draft(view, text)

    def describe_plan(self, view: View, plan: Plan) -> str:
        return planning.describe(plan)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        return story.tell(event, scene)

    def table_buttons(self, view: View) -> list[Button]:
        display = view.board.display
        return [Button(f"Take {display[-1]}", move(Call.TAKE))] if display else []

    def read_draft(self, view: View, text: str) -> Call:
        """Only giving up is confirmed."""
        if text != Call.GIVE_UP:
            raise UnknownControl
        return Call.GIVE_UP

    def hand(self, scene: Scene[View], draft: Call | None) -> list[Block]:
        view = scene.view
        blocks: list[Block] = [pictures.table(scene), _holding(view)]
        if draft:
            return [*blocks, *_giving_up(scene)]
        return [*blocks, *self._controls(view)] if view.my_turn else blocks

    def _controls(self, view: View) -> list[Block]:
        legal = view.legal_moves()
        plays = [Button(f"Play {m.card}", move(m), Tone.MAIN) for m in legal if isinstance(m, Play)]
        others = self.table_buttons(view)
        if Call.DISCARD in legal:
            others.append(Button("Discard a 6", move(Call.DISCARD)))
        endings = [
            _knock_button(view),
            Button("Give up", draft(Call.GIVE_UP), enabled=Call.GIVE_UP in legal),
        ]
        return [Buttons(plays), Buttons(others), Buttons(endings)]


def _holding(view: View) -> str:
    limit, taken = view.board.limit, view.board.taken[view.me]
    side = "over" if view.total > limit else "within"
    took = f" and took **{story.spaced(taken)}**" if taken else ""
    return (
        f"You hold **{story.spaced(view.hand)}**{took}.\n"
        f"Your **{view.total}** is {side} the limit of **{limit}**."
    )


def _knock_button(view: View) -> Button:
    limit = view.board.limit
    if view.total > limit:
        return Button(
            f"Knock: your {view.total} is over the limit of {limit}",
            move(Call.KNOCK),
            enabled=False,
        )
    return Button(f"Knock with {view.total}", move(Call.KNOCK), Tone.GOOD)


def _giving_up(scene: Scene[View]) -> list[Block]:
    board, other = scene.view.board, 1 - scene.view.me
    match = " and win the match" if board.scores[other] + 1 >= board.goal else ""
    return [
        f"**Give up this round?** {scene.name(other)} will score 1{match}.",
        Buttons([Button("Yes, give up", move(Call.GIVE_UP), Tone.GRAVE), Button("Back", draft())]),
    ]
