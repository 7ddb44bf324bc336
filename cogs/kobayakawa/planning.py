"""Planning the rest of a round of Kobayakawa. Each choice is saved as it is made."""

from dataclasses import replace

from bot.gamekit.controls import plan, plan_draft
from bot.messages.actions import UnknownControl
from bot.messages.blocks import Block, Button, Buttons, Choice, Menu, Tone
from engines.kobayakawa.board import Phase
from engines.kobayakawa.moves import CARDS
from engines.kobayakawa.plan import Drawing, Fighting, Plan
from engines.kobayakawa.view import View

_DRAWINGS = {
    Drawing.KEEP_HIGHER: "Draw, and keep the higher",
    Drawing.KEEP_LOWER: "Draw, and keep the lower",
    Drawing.REPLACE: "Replace the Kobayakawa",
}
_BY_CARD = {Fighting.CARD_AT_LEAST: "at least", Fighting.CARD_AT_MOST: "at most"}


def describe(current: Plan) -> str:
    steps = [_DRAWINGS[current.drawing]] if current.drawing else []
    if current.fighting:
        steps.append(_fight_label(current.fighting, current.number))
    if current.watch is not None:
        steps.append("Ask me if someone changes the Kobayakawa")
    return ". ".join(steps) + "."


def controls(view: View, current: Plan) -> list[Block]:
    board, me = view.board, view.me
    if me not in board.order or me in board.fighters or me in board.passed:
        return []
    assert board.to_move is not None
    before_draw = board.phase is not Phase.FIGHT and me in board.after(board.to_move)
    blocks: list[Block] = [
        _draw_menu(current) if before_draw else _fight_buttons(current),
        _fight_menu(view, current, before_draw=before_draw),
    ]
    if str(current):
        watched = len(board.replaced) if current.watch is None else None
        label = "Ask me if Kobayakawa changes" if watched is not None else "Don't ask if it changes"
        blocks.append(Buttons([Button(label, plan(replace(current, watch=watched)))]))
    return blocks


def _draw_menu(current: Plan) -> Menu:
    choices = [
        Choice(label, plan(replace(current, drawing=drawing)), chosen=drawing is current.drawing)
        for drawing, label in _DRAWINGS.items()
    ]
    return Menu("Plan your draw", choices)


def _fight_buttons(current: Plan) -> Buttons:
    def button(fighting: Fighting, tone: Tone) -> Button:
        changed = replace(current, fighting=fighting, number=0)
        return Button(f"Plan to {fighting}", plan(changed), tone)

    return Buttons([button(Fighting.ALWAYS, Tone.GRAVE), button(Fighting.NEVER, Tone.PLAIN)])


def _fight_label(fighting: Fighting, number: int) -> str:
    if fighting in _BY_CARD:
        return f"Fight if my card is {_BY_CARD[fighting]} {number}"
    if fighting is Fighting.RIVALS_AT_MOST:
        return f"Fight if {f'at most {number}' if number else 'nobody'} fought before me"
    return fighting.capitalize()


def _fight_choice(current: Plan, fighting: Fighting, number: int = 0) -> Choice:
    changed = replace(current, fighting=fighting, number=number)
    return Choice(_fight_label(fighting, number), plan(changed), chosen=changed == current)


def _fight_menu(view: View, current: Plan, *, before_draw: bool) -> Menu:
    ahead = view.board.order.index(view.me)
    by_rivals = [_fight_choice(current, Fighting.RIVALS_AT_MOST, n) for n in range(ahead)]
    if not before_draw:
        return Menu("Or fight only if…", by_rivals)
    plain = [_fight_choice(current, fighting) for fighting in (Fighting.ALWAYS, Fighting.NEVER)]
    by_card = [
        Choice(f"Fight if my card is {words}…", plan_draft(kind))
        for kind, words in _BY_CARD.items()
    ]
    return Menu("Plan your fight", plain + by_card + by_rivals)


def read_draft(text: str) -> Fighting:
    """A condition that still needs its number."""
    if text not in _BY_CARD:
        raise UnknownControl
    return Fighting(text)


def choose_number(current: Plan, fighting: Fighting) -> list[Block]:
    numbers = [_fight_choice(current, fighting, card) for card in CARDS]
    question = f"Fight if the card you end up with is **{_BY_CARD[fighting]}**…"
    return [question, Menu("Choose a number", numbers), Buttons([Button("Back", plan_draft())])]
