"""What a hand of Krass Kariert adds out of turn: the order of its choices, and a lead."""

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu
from bot.messages.words import listed
from cogs.krass_kariert import choices, story
from engines.krass_kariert.cards import NAMES, Cards, strength
from engines.krass_kariert.moves import Play, Reserve
from engines.krass_kariert.plan import MOST_PLAYS, Lead, Plan
from engines.krass_kariert.view import View


def choosing(view: View, made: Play | Reserve) -> Action:
    if isinstance(made, Play):
        return choose(Plan(view.coming_trick, (made,)))
    return choose(Plan(view.coming_trick, reserve=made))


def describe(view: View, current: Plan) -> str:
    hand = view.hand
    names = [story.combination(hand[p.start : p.end], p.numbers) for p in current.plays]
    if reserve := current.reserve:
        names.append(f"Reserve {NAMES[reserve.card]}, as card {reserve.gap + 1}")
    steps = [f"Or else: {name}." if number else f"{name}." for number, name in enumerate(names)]
    if steps and current.trick is not None and current.trick > view.board.trick.number:
        steps.insert(0, "For the next trick.")
    if lead := current.lead:
        steps.append(f"If I get to lead trick {lead.trick}: {_lead_name(hand, lead)}.")
    return " ".join(steps)


def advice(view: View, current: Plan | None) -> str:
    if current and len(current.plays) == MOST_PLAYS:
        return "One more replaces your last play."
    if current:
        return ""
    if view.coming_trick > view.board.trick.number:
        return "Choose plays for the **next trick**."
    return "Choose plays, best first."


def place_in_order(current: Plan | None, play: Play) -> str:
    """A later choice is tried only when the earlier ones are too weak."""
    earlier = current.plays[: MOST_PLAYS - 1] if current and current.trick is not None else ()
    if not earlier or play in earlier:
        return ""
    if any(_outlasts(other, play) for other in earlier):
        return "It would never be played, as an earlier choice is stronger."
    return "It is played only if your earlier choices are beaten."


def _outlasts(one: Play, other: Play) -> bool:
    first, second = strength(one.numbers), strength(other.numbers)
    return first is None or (second is not None and first >= second)


def lead_menu(view: View, current: Plan | None) -> Menu:
    """Cards with an X are listed once, at their strongest."""
    current = current if current and current.trick is not None else Plan(view.coming_trick)
    leads = [] if view.my_turn else current.possible_leads(view)
    strongest = {
        lead.places: lead for lead in sorted(leads, key=lambda lead: choices.rank(lead.numbers))
    }
    options = [
        Choice(
            f"Lead {_lead_name(view.hand, lead)}",
            choose(Plan(view.coming_trick, lead=lead)),
            f"From place {listed(place + 1 for place in lead.places)} of your hand",
        )
        for lead in strongest.values()
    ]
    return Menu("If you get the lead…", options)


def _lead_name(hand: Cards, lead: Lead) -> str:
    return story.combination(tuple(hand[place] for place in lead.places), lead.numbers)
