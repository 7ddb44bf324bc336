"""Deciding ahead in Krass Kariert: plays in order of preference, and a lead."""

from bot.gamekit.controls import choose
from bot.gamekit.scene import Scene
from bot.messages.actions import Action
from bot.messages.blocks import sentences, small
from bot.messages.language import Language
from cogs.krass_kariert import choices, names
from cogs.krass_kariert.choices import Offer
from engines.krass_kariert.moves import Play, Reserve
from engines.krass_kariert.plan import Plan
from engines.krass_kariert.view import View


def choosing(view: View, made: Play | Reserve) -> Action:
    if isinstance(made, Play):
        return choose(Plan(view.coming_trick, (made,)))
    return choose(Plan(view.coming_trick, reserve=made))


def describe(scene: Scene[View], current: Plan) -> str:
    view, hand, say = scene.view, scene.view.hand, scene.say
    plays = [choices.move_name(hand, play, say) for play in current.plays]
    moves = [say.listed(plays, either=True)] if plays else []
    moves += [choices.move_name(hand, current.reserve, say)] if current.reserve else []
    steps = [
        say("Or else: {choice}.", choice=name) if number else say("{choice}.", choice=name)
        for number, name in enumerate(moves)
    ]
    if steps and current.trick is not None and current.trick > view.board.trick.number:
        steps.insert(0, say("For the next trick."))
    if lead := current.lead:
        play = names.combination(lead.cards(hand), lead.numbers, say)
        steps.append(say("If I get to lead trick {trick}: {play}.", trick=lead.trick, play=play))
    return sentences(*steps)


def advice(view: View, current: Plan | None, say: Language) -> str:
    if current and len(current.plays) == 1 and not (current.reserve or current.lead):
        return small(say("A stronger play is added to it, and any other replaces it."))
    if view.coming_trick > view.board.trick.number and not current:
        return say("Choose plays for the **next trick**.")
    return ""


def leads(view: View, current: Plan | None) -> list[Offer]:
    """Offer the leads that can be planned. Cards that include an X appear at their strongest."""
    current = current if current and current.trick is not None else Plan(view.coming_trick)
    possible = [] if view.my_turn else current.possible_leads(view)
    strongest = {
        lead.places: lead for lead in sorted(possible, key=lambda lead: choices.rank(lead.numbers))
    }
    return [
        Offer(lead.cards(view.hand), lead.numbers, choose(Plan(view.coming_trick, lead=lead)))
        for _, lead in sorted(strongest.items())
    ]
