"""Deciding ahead in Krass Kariert: plays in order of preference, and a lead."""

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import sentences
from bot.messages.language import Language
from cogs.krass_kariert import choices, drafts, names
from engines.krass_kariert.cards import Cards, strength
from engines.krass_kariert.moves import Play, Reserve
from engines.krass_kariert.plan import MOST_PLAYS, Lead, Plan
from engines.krass_kariert.view import View


def choosing(view: View, made: Play | Reserve) -> Action:
    if isinstance(made, Play):
        return choose(Plan(view.coming_trick, (made,)))
    return choose(Plan(view.coming_trick, reserve=made))


def describe(view: View, current: Plan, say: Language) -> str:
    hand = view.hand
    moves = [names.combination(hand[p.start : p.end], p.numbers, say) for p in current.plays]
    if reserve := current.reserve:
        card = names.card_name(reserve.card, say)
        moves.append(say("Reserve {card}, as card {place}", card=card, place=reserve.gap + 1))
    steps = [
        say("Or else: {choice}.", choice=name) if number else say("{choice}.", choice=name)
        for number, name in enumerate(moves)
    ]
    if steps and current.trick is not None and current.trick > view.board.trick.number:
        steps.insert(0, say("For the next trick."))
    if lead := current.lead:
        play = _lead_name(hand, lead, say)
        steps.append(say("If I get to lead trick {trick}: {play}.", trick=lead.trick, play=play))
    return sentences(*steps)


def advice(view: View, current: Plan | None, say: Language) -> str:
    if current and len(current.plays) == MOST_PLAYS:
        return say("Another replaces your last choice.")
    if current and current.plays:
        return say("Add what to do if that is beaten.")
    if view.coming_trick > view.board.trick.number:
        return say("Choose plays for the **next trick**.")
    return say("Choose a play, then stronger ones.")


def worth_adding(view: View, current: Plan | None) -> list[Play]:
    """List the viewer's plays, less those that the plan's earlier ones would always forestall."""
    earlier = current.plays if current and not view.my_turn else ()
    plays = choices.distinct(view.hand, drafts.plays(view))
    return [play for play in plays if not any(_at_least_as_strong(e, play) for e in earlier)]


def _at_least_as_strong(one: Play, other: Play) -> bool:
    first, second = strength(one.numbers), strength(other.numbers)
    return first is None or (second is not None and first >= second)


def leads(view: View, current: Plan | None) -> list[choices.Offer]:
    """Offer the leads that can be planned. Cards that include an X appear at their strongest."""
    current = current if current and current.trick is not None else Plan(view.coming_trick)
    possible = [] if view.my_turn else current.possible_leads(view)
    strongest = {
        lead.places: lead for lead in sorted(possible, key=lambda lead: choices.rank(lead.numbers))
    }
    return [
        choices.Offer(
            tuple(view.hand[place] for place in places),
            lead.numbers,
            places[0],
            choose(Plan(view.coming_trick, lead=lead)),
        )
        for places, lead in sorted(strongest.items())
    ]


def _lead_name(hand: Cards, lead: Lead, say: Language) -> str:
    return names.combination(tuple(hand[place] for place in lead.places), lead.numbers, say)
