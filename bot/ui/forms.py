"""Pop-up forms, as plain data and as Discord's modals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    example: str


@dataclass(frozen=True)
class PickField:
    """Optional. `choices` gives the label of each value."""

    name: str
    label: str
    help: str
    choices: Mapping[str, str]
    chosen: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    fields: Sequence[TextField | PickField]


def as_modal(form: Form, custom_id: str) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=custom_id)
    for field in form.fields:
        if isinstance(field, TextField):
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=field.name, placeholder=field.example, max_length=40
            )
            modal.add_item(ui.Label(text=field.label, component=box))
        else:
            options = [
                discord.SelectOption(label=label, value=value, default=value == field.chosen)
                for value, label in field.choices.items()
            ]
            menu: ui.Select[Any] = ui.Select(
                custom_id=field.name, options=options, required=False, min_values=0
            )
            modal.add_item(ui.Label(text=field.label, description=field.help, component=menu))
    modal.stop()  # the router takes the answer, so it survives a restart
    return modal


def answers_in(submission: Mapping[str, Any]) -> dict[str, str]:
    fields = (row.get("component", {}) for row in submission.get("components", ()))
    return {
        field["custom_id"]: field.get("value") or next(iter(field.get("values") or ()), "")
        for field in fields
        if "custom_id" in field
    }
