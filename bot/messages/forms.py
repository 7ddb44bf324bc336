"""Pop-up forms, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    example: str
    prefilled: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[TextField]
