"""The actions that a game's own controls can have, and the shape of its hand.

An action is made from any object whose `str` the game can parse.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.gamekit.scene import Scene
from bot.messages.actions import Action, Verb, a_text, no_payload
from bot.messages.blocks import Button, Buttons, Picture, Tone
from bot.messages.language import Language
from bot.tables import planning, turns
from bot.tables.table import Table


def _notations(detail: str) -> tuple[str, ...]:
    return tuple(detail.split(";"))


MOVE = Verb("move", _notations, separator=";")
CHOOSE = Verb("choose", a_text)
CANCEL_PLAN = Verb("plan", no_payload)
COMMIT = Verb("commit", a_text)
DRAFT = Verb("draft", a_text)


def move(*moves: object) -> Action:
    """Return the action that plays these moves, which all belong to one turn."""
    return MOVE(*map(str, moves))


def move_or_preview(scene: Scene[Any], made: object) -> Action:
    """Return the action that plays this move, or that previews it for a player who wants that."""
    return draft(made) if scene.previews else move(made)


def choose(choice: object) -> Action:
    """Return the action that adds a choice to the plan. A whole plan may not fit a `custom_id`."""
    return CHOOSE(str(choice))


def commit(made: object) -> Action:
    """Return the action that commits a player to a move ahead of turn (`Game.committed_view`)."""
    return COMMIT(str(made))


def draft(choice: object = "") -> Action:
    """Return the action that shows an unfinished turn, or the plain hand if `choice` is empty."""
    return DRAFT(str(choice))


class Hand(NamedTuple):
    """A game's own part of a private screen."""

    picture: Picture
    prompt: str = ""  # what to do
    moves: Sequence[Buttons] = ()
    back: Action = draft()  # where Back leads, if this is the screen of a draft


def confirming(say: Language, action: Action) -> list[Buttons]:
    return [Buttons([Button(say("Confirm"), action, Tone.GOOD)])]


def applied(table: Table, user_id: int, moves_seen: int, action: Action) -> Table:
    """Return the table after a player has used this action. A draft changes nothing."""
    match action.word:
        case MOVE.word:
            return turns.play(table, user_id, moves_seen, _notations(action.detail))
        case CHOOSE.word:
            return planning.choose(table, user_id, moves_seen, action.detail)
        case CANCEL_PLAN.word:
            return planning.cancel(table, user_id, moves_seen)
        case COMMIT.word:
            return planning.commit(table, user_id, moves_seen, action.detail)
    return table
