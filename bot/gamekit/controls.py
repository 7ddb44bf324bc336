"""What a game's own controls can do. Each takes anything whose `str` the game can read back."""

from bot.messages.actions import Action, Verb, a_text


def _notations(detail: str) -> tuple[str, ...]:
    return tuple(detail.split(";"))


MOVE = Verb("move", _notations, separator=";")
DRAFT = Verb("draft", a_text)
PLAN = Verb("plan", a_text)
PLAN_DRAFT = Verb("sketch", a_text)
FORM = Verb("form", a_text)


def move(*moves: object) -> Action:
    """Commit these moves, all of one turn."""
    return MOVE(*map(str, moves))


def draft(choice: object = "") -> Action:
    """Show the hand with a half-made turn, for `Presenter.read_draft`, or go back to the hand."""
    return DRAFT(str(choice))


def plan(made: object) -> Action:
    """Save this plan, or cancel the old one if it is empty."""
    return PLAN(str(made))


def plan_draft(choice: object = "") -> Action:
    """Show a half-made plan, for `Presenter.read_plan_draft`, or go back to the hand."""
    return PLAN_DRAFT(str(choice))


def form(detail: str = "") -> Action:
    """Open the presenter's form."""
    return FORM(detail)
