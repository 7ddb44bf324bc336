"""Text for players, kept untranslated until the reader's language is known."""

import json
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, init=False)
class Phrase:
    """A translatable message and the values of its fields. `str` gives the English text.

    With a `plural`, the field `n` chooses the form. A `context` tells two meanings apart.
    """

    english: str
    plural: str
    context: str
    fields: tuple[tuple[str, object], ...]

    def __init__(
        self, english: str, plural: str = "", /, *, context: str = "", **fields: object
    ) -> None:
        vars(self).update(
            english=english, plural=plural, context=context, fields=tuple(fields.items())
        )

    def __str__(self) -> str:
        fields = {
            name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            for name, value in self.fields
        }
        form = self.plural if self.plural and fields["n"] != 1 else self.english
        return form.format_map(fields) if fields else form

    def stored(self) -> str:
        """Return the phrase as JSON for `from_stored`. Its fields are numbers, text or phrases."""
        return json.dumps(self, default=lambda p: [p.english, p.plural, p.context, dict(p.fields)])

    @classmethod
    def from_stored(cls, text: str) -> Self:
        if not text.startswith("["):  # Release 0.1.0 stored the English sentence.
            return cls(text)
        english, plural, context, fields = json.loads(text)
        inner = {k: cls.from_stored(json.dumps(v)) for k, v in fields.items() if type(v) is list}
        return cls(english, plural, context=context, **fields | inner)
