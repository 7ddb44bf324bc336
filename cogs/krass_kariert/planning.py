"""Deciding ahead in Krass Kariert: plays in order of preference, and a lead."""

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu, sentences
from bot.messages.language import Language
from cogs.krass_kariert import choices, names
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
        return say("One more replaces your last play.")
    if current:
        return ""
    if view.coming_trick > view.board.trick.number:
        return say("Choose plays for the **next trick**.")
    return say("Choose plays, best first.")


def place_in_order(current: Plan | None, play: Play, say: Language) -> str:
    """Say when this play would be used, since a plan tries its earlier choices first."""
    earlier = current.plays[: MOST_PLAYS - 1] if current and current.trick is not None else ()
    if not earlier or play in earlier:
        return ""
    if any(_at_least_as_strong(other, play) for other in earlier):
        return say("It would never be played, as an earlier choice is stronger.")
    return say("It is played only if your earlier choices are beaten.")


def _at_least_as_strong(one: Play, other: Play) -> bool:
    first, second = strength(one.numbers), strength(other.numbers)
    return first is None or (second is not None and first >= second)


def lead_menu(view: View, current: Plan | None, say: Language) -> Menu:
    """Offer the leads that can be planned. Cards that include an X appear at their strongest."""
    current = current if current and current.trick is not None else Plan(view.coming_trick)
    leads = [] if view.my_turn else current.possible_leads(view)
    strongest = {
        lead.places: lead for lead in sorted(leads, key=lambda lead: choices.rank(lead.numbers))
    }
    options = [
        Choice(
            say("Lead {play}", play=_lead_name(view.hand, lead, say)),
            choose(Plan(view.coming_trick, lead=lead)),
            say("From place {places} of your hand", places=[place + 1 for place in lead.places]),
        )
        for lead in strongest.values()
    ]
    return Menu(say("If you get the lead…"), options)


def _lead_name(hand: Cards, lead: Lead, say: Language) -> str:
    return names.combination(tuple(hand[place] for place in lead.places), lead.numbers, say)
