"""Which handler each verb has. A handler answers the click, or raises Refusal."""

from collections.abc import Awaitable, Callable

from bot.interactions.click import Click
from bot.messages.actions import Action, Payload, UnknownControl, Verb

Handler = Callable[[Click, *Payload], Awaitable[None]]


class Routes:
    def __init__(self) -> None:
        self._handlers: dict[str, Handler[str]] = {}

    @property
    def words(self) -> list[str]:
        return list(self._handlers)

    def add(self, verb: Verb[*Payload], handler: Handler[*Payload]) -> None:
        self._claim(verb.word, lambda click, detail: handler(click, *verb.read(detail)))

    def on(self, verb: Verb[*Payload]) -> Callable[[Handler[*Payload]], Handler[*Payload]]:
        """`add`, as a decorator."""

        def register(handler: Handler[*Payload]) -> Handler[*Payload]:
            self.add(verb, handler)
            return handler

        return register

    def include(self, other: "Routes") -> None:
        for word, handler in other._handlers.items():
            self._claim(word, handler)

    def handler_of(self, action: Action) -> Handler[()]:
        if (handler := self._handlers.get(action.word)) is None:
            raise UnknownControl
        return lambda click: handler(click, action.detail)

    def _claim(self, word: str, handler: Handler[str]) -> None:
        if word in self._handlers:
            raise ValueError(f"two verbs have the word {word!r}")
        self._handlers[word] = handler
