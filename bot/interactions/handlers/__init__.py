"""What each verb does. A handler answers the click, or raises Refusal."""

from collections.abc import Awaitable, Callable, Mapping

from bot.interactions.click import Click
from bot.interactions.handlers import lobby, playing, presence, privacy, reading
from bot.messages.actions import Verb

HANDLERS: Mapping[Verb, Callable[[Click], Awaitable[None]]] = {
    Verb.OPEN: lobby.open_table,
    Verb.JOIN: lobby.join,
    Verb.LEAVE: lobby.leave,
    Verb.ADD_COMPUTER: lobby.add_computer,
    Verb.REMOVE_COMPUTER: lobby.remove_computer,
    Verb.REMOVE_PERSON: lobby.remove_person,
    Verb.SET_OPTION: lobby.set_option,
    Verb.SET_LEVEL: lobby.set_level,
    Verb.START: lobby.start,
    Verb.CANCEL: lobby.cancel,
    Verb.PLAY: playing.open_hand,
    Verb.NEXT: playing.open_next,
    Verb.PLAN: playing.plan,
    Verb.PLAN_DRAFT: playing.plan_draft,
    Verb.DRAFT: playing.draft,
    Verb.FORM: playing.open_form,
    Verb.SUBMIT: playing.submit_form,
    Verb.HINT: playing.hint,
    Verb.MOVE: playing.move,
    Verb.ASK_RESIGN: presence.ask_to_resign,
    Verb.RESIGN: presence.resign,
    Verb.ASK_END: presence.ask_to_end,
    Verb.END: presence.end,
    Verb.TAKE_OVER: presence.take_over,
    Verb.CALL_STAND_IN: presence.vote_for_stand_in,
    Verb.BRING_HERE: presence.bring_here,
    Verb.DISMISS: presence.dismiss,
    Verb.AS_TEXT: reading.as_text,
    Verb.RULES: reading.rules,
    Verb.RULES_PAGE: reading.rules,
    Verb.LEARN: reading.learn,
    Verb.LOG: reading.log,
    Verb.LOG_PAGE: reading.log,
    Verb.REPLAY: reading.replay,
    Verb.REPLAY_AT: reading.replay,
    Verb.RECORD: reading.record,
    Verb.REMATCH: lobby.rematch,
    Verb.EXPORT: privacy.export,
    Verb.ASK_FORGET: privacy.ask_to_forget,
    Verb.FORGET: privacy.forget,
}
