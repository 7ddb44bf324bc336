"""Which handler each verb has. A handler answers the click, or raises Refusal."""

from collections.abc import Awaitable, Callable

from bot.interactions.click import Click
from bot.messages.actions import Action, Payload, UnknownControl, Verb

Handler = Callable[[Click, *Payload], Awaitable[None]]


async def _unknown(click: Click, _: str) -> None:
    """A button of an earlier release answers with the hand as it is now."""
    table = await click.table() if click.address.table_id else None
    if not (table and table.state and click.user_id in table.people):
        raise UnknownControl
    await click.show_hand(table)


class Routes:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler[str]] = {}

    def add(self, verb: Verb[*Payload], handler: Handler[*Payload]) -> None:
        self._claim(verb.word, lambda click, detail: handler(click, *verb.read(detail)))

    def on(self, verb: Verb[*Payload]) -> Callable[[Handler[*Payload]], Handler[*Payload]]:
        """Return a decorator that adds a function as the verb's handler."""

        def register(handler: Handler[*Payload]) -> Handler[*Payload]:
            self.add(verb, handler)
            return handler

        return register

    def include(self, other: "Routes") -> None:
        for word, handler in other.handlers.items():
            self._claim(word, handler)

    def handler_of(self, action: Action) -> Handler[()]:
        handler = self.handlers.get(action.word, _unknown)
        return lambda click: handler(click, action.detail)

    def _claim(self, word: str, handler: Handler[str]) -> None:
        if word in self.handlers:
            raise ValueError(f"two verbs have the word {word!r}")
        self.handlers[word] = handler
