"""Pop-up forms, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    example: str
    prefilled: str = ""


@dataclass(frozen=True)
class PickField:
    """An optional menu in a form. `choices` gives the label of each value."""

    name: str
    label: str
    help: str
    choices: Mapping[str, str]
    chosen: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[TextField | PickField]
