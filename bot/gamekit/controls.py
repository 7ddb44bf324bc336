"""What a game's own controls can do. Each takes anything whose `str` the game can read back."""

from bot.messages.actions import Action, Verb, a_text
from bot.messages.blocks import Button, Tone
from bot.messages.language import Language
from bot.tables import planning, turns
from bot.tables.table import Table


def _notations(detail: str) -> tuple[str, ...]:
    return tuple(detail.split(";"))


MOVE = Verb("move", _notations, separator=";")
CHOOSE = Verb("choose", a_text)
PLAN = Verb("plan", a_text)
COMMIT = Verb("commit", a_text)
DRAFT = Verb("draft", a_text)
FORM = Verb("form", a_text)


def move(*moves: object) -> Action:
    """Make these moves, all of one turn."""
    return MOVE(*map(str, moves))


def choose(choice: object) -> Action:
    """Add to the plan. A whole plan could be too long for a control."""
    return CHOOSE(str(choice))


def plan(made: object) -> Action:
    """Replace the plan, or cancel it if this is empty."""
    return PLAN(str(made))


def commit(made: object) -> Action:
    """Bind the player to this move ahead of their turn: see `Game.committed_view`."""
    return COMMIT(str(made))


def draft(choice: object = "") -> Action:
    """Show the hand with a half-made turn, for `Presenter.read_draft`, or go back to the hand."""
    return DRAFT(str(choice))


def form(detail: str = "") -> Action:
    """Open the presenter's form."""
    return FORM(detail)


def back_button(say: Language, action: Action | None = None) -> Button:
    """Make a Back button, which returns to the plain hand unless it is given another action."""
    return Button(say("Back"), action or draft())


def confirm_button(say: Language, action: Action) -> Button:
    return Button(say("Confirm"), action, Tone.GOOD)


def applied(table: Table, user_id: int, moves_seen: int, action: Action) -> Table:
    """The step that a control takes. Drafts and forms change nothing."""
    match action.word:
        case MOVE.word:
            return turns.play(table, user_id, moves_seen, _notations(action.detail))
        case CHOOSE.word | PLAN.word:
            adding = action.word == CHOOSE.word
            return planning.plan(table, user_id, moves_seen, action.detail, adding=adding)
        case COMMIT.word:
            return planning.commit(table, user_id, moves_seen, action.detail)
    return table
