"""What each verb does. A handler answers the click, or raises Refusal."""

from collections.abc import Awaitable, Callable, Mapping

from bot.ui.actions import Verb
from bot.ui.click import Click
from bot.ui.handlers import leaving, lobby, playing, reading

HANDLERS: Mapping[Verb, Callable[[Click], Awaitable[None]]] = {
    Verb.OPEN: lobby.open_table,
    Verb.JOIN: lobby.join,
    Verb.LEAVE: lobby.leave,
    Verb.ADD_COMPUTER: lobby.add_computer,
    Verb.REMOVE_COMPUTER: lobby.remove_computer,
    Verb.REMOVE_PERSON: lobby.remove_person,
    Verb.SET_OPTION: lobby.set_option,
    Verb.START: lobby.start,
    Verb.CANCEL: lobby.cancel,
    Verb.PLAY: playing.open_hand,
    Verb.DRAFT: playing.draft,
    Verb.FORM: playing.open_form,
    Verb.SUBMIT: playing.submit_form,
    Verb.MOVE: playing.move,
    Verb.ASK_RESIGN: leaving.ask_to_resign,
    Verb.RESIGN: leaving.resign,
    Verb.ASK_END: leaving.ask_to_end,
    Verb.END: leaving.end,
    Verb.DISMISS: leaving.dismiss,
    Verb.AS_TEXT: reading.as_text,
    Verb.RULES: reading.open_rules,
    Verb.RULES_PAGE: reading.turn_page,
}
