"""What a hand of Krass Kariert adds out of turn: the order of its choices, and a lead."""

from bot.gamekit.controls import choose
from bot.messages.actions import Action
from bot.messages.blocks import Choice, Menu, small
from cogs.krass_kariert import choices, story
from engines.krass_kariert.cards import NAMES, Cards, X, strength
from engines.krass_kariert.moves import Play, Reserve
from engines.krass_kariert.plan import MOST_PLAYS, Lead, Plan
from engines.krass_kariert.view import View


def choosing(view: View, made: Play | Reserve) -> Action:
    if isinstance(made, Play):
        return choose(Plan(view.coming_trick, (made,)))
    return choose(Plan(view.coming_trick, reserve=made))


def describe(view: View, current: Plan) -> str:
    hand = view.hand
    names = [choices.play_name(hand, play) for play in current.plays]
    if reserve := current.reserve:
        names.append(f"Take reserve {NAMES[reserve.card]}, as card {reserve.gap + 1}")
    steps = [f"Or else: {name}." if number else f"{name}." for number, name in enumerate(names)]
    if steps and current.trick is not None:
        later = current.trick > view.board.trick.number
        steps.insert(0, "For the next trick only." if later else "For this trick only.")
    if current.lead:
        name = _lead_name(hand, current.lead)
        later = current.lead.trick > view.board.trick.number + 1
        steps.append(
            f"If I win that trick, lead {name}." if later else f"If I win this trick, lead {name}."
        )
    return "\n".join(steps)


def advice(view: View, current: Plan | None) -> str:
    if current and len(current.plays) == MOST_PLAYS:
        return small("A further play takes the place of your last one.")
    if view.coming_trick > view.board.trick.number:
        return "Choose plays for the **next trick**, then a reserve. The first legal one is made."
    return "Choose one play or several, then a reserve. The first that is still legal is made."


def place_in_order(view: View, current: Plan | None, play: Play) -> str:
    """A later choice is tried only when the earlier ones are too weak."""
    earlier = current.plays[: MOST_PLAYS - 1] if current and current.trick is not None else ()
    if not earlier or play in earlier:
        return ""
    if any(_outlasts(other, play) for other in earlier):
        return (
            "This would never be played, since an earlier choice of yours is legal whenever it "
            "is. To prefer it, go back and press Cancel plan first."
        )
    return "This is played only if your earlier choices are beaten."


def _outlasts(one: Play, other: Play) -> bool:
    first, second = strength(one.numbers), strength(other.numbers)
    return first is None or (second is not None and first >= second)


def lead_menu(view: View, current: Plan | None) -> Menu:
    current = current if current and current.trick is not None else Plan(view.coming_trick)

    def order(lead: Lead) -> tuple[bool, int, tuple[int, int]]:
        lone_x = _cards(view.hand, lead) == (X,)
        return lone_x, -len(lead.numbers), strength(lead.numbers) or (9, 0)

    leads = [] if view.my_turn else sorted(current.possible_leads(view), key=order)
    options = [
        Choice(
            f"Lead {_lead_name(view.hand, lead)}",
            choose(Plan(view.coming_trick, lead=lead)),
            chosen=lead == current.lead,
        )
        for lead in leads
    ]
    return Menu("If you win, lead…", options)


def _cards(hand: Cards, lead: Lead) -> Cards:
    return tuple(hand[place] for place in lead.places)


def _lead_name(hand: Cards, lead: Lead) -> str:
    places = ", ".join(str(place + 1) for place in lead.places)
    where = f"card {places}" if len(lead.places) == 1 else f"cards {places}"
    return f"{story.combination(_cards(hand, lead), lead.numbers)}, {where}"
