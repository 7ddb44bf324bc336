"""Turning screens and forms into Discord's components."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import count
from typing import Any
from zlib import crc32

import discord
from discord import MediaGalleryItem, ui
from discord.utils import as_chunks

from bot.messages.actions import DISABLED, MENU, Address
from bot.messages.blocks import (
    MENU_LIMIT,
    Block,
    Button,
    Buttons,
    Choice,
    Download,
    Form,
    Menu,
    Picked,
    Picker,
    Picture,
    Post,
    Screen,
    Tone,
)
from bot.messages.words import clipped

_MOST_CHANNELS, _MOST_PEOPLE = 10, 5
_LIMIT_OF_AUTOMATIC_IDS = 100
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.GRAVE: discord.ButtonStyle.danger,
}


def for_sending(message: Screen | Post, occasion: int = 0) -> dict[str, Any]:
    """Return the keyword arguments for any of discord.py's `send` methods."""
    builder = _Builder(message.address, message.version if isinstance(message, Post) else occasion)
    arguments = builder.classic(message) if isinstance(message, Post) else builder.layout(message)
    # The router handles clicks. discord.py would keep a live view in memory for good.
    arguments["view"].stop()
    return arguments | {"files": builder.files}


def for_editing(message: Screen | Post, occasion: int = 0) -> dict[str, Any]:
    """Return the keyword arguments for any of discord.py's `edit` methods.

    The same screen on another `occasion` has new menus, which have forgotten their selection.
    """
    arguments = for_sending(message, occasion)
    arguments["attachments"] = arguments.pop("files")
    return arguments


def _only(people: Sequence[int], role: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in dict.fromkeys(people)]  # Discord takes no repeats
    roles = [discord.Object(role)] if role else False
    return discord.AllowedMentions(everyone=False, roles=roles, users=users, replied_user=False)


class _Upload(discord.File):
    """A File that frees its buffer once sent. A plain one keeps it until a full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


class _Builder:
    def __init__(self, address: Address, occasion: int) -> None:
        self._occasion = occasion
        self.files: list[discord.File] = []
        self._address = address
        self._serial = count()  # a custom_id must be unique within its message

    def layout(self, screen: Screen) -> dict[str, Any]:
        view = ui.LayoutView(timeout=None)
        for block in screen.blocks:
            for item in self._items(block):
                view.add_item(item)
        return {"view": view, "allowed_mentions": _only(())}

    def classic(self, post: Post) -> dict[str, Any]:
        view = ui.View(timeout=None)
        for number, row in enumerate(row for block in post.controls for row in self._rows(block)):
            for item in row:
                item.row = number
                view.add_item(item)
        if post.picture:
            self._attach(post.picture)
        return {
            "content": post.text,
            "view": view,
            "allowed_mentions": _only(post.mentions, post.role),
        }

    def _items(self, block: Block) -> Iterator[ui.Item[Any]]:
        match block:
            case str() if block:
                yield ui.TextDisplay(block)
            case Picture():
                file = self._attach(block)
                yield ui.MediaGallery(MediaGalleryItem(file.uri, description=file.description))
            case Download(name, content):
                self.files.append(_Upload(BytesIO(content), name))
                yield ui.File(f"attachment://{name}")
            case Buttons() | Menu() | Picker():
                yield from (ui.ActionRow(*row) for row in self._rows(block))

    def _attach(self, picture: Picture) -> discord.File:
        name, alt = f"picture-{len(self.files) + 1}.png", clipped(picture.alt, 1024)
        self.files.append(file := _Upload(BytesIO(picture.png), name, description=alt))
        return file

    def _rows(self, block: Buttons | Menu | Picker) -> list[list[ui.Item[Any]]]:
        if isinstance(block, Picker):
            return [[self._picker(block)]]
        if isinstance(block, Menu):
            return [[select] for select in self._selects(block)]
        return [list(map(self._button, row)) for row in as_chunks(block.buttons, block.per_row)]

    def _button(self, button: Button) -> ui.Item[Any]:
        action = button.action if button.enabled else DISABLED(next(self._serial))
        return ui.Button(
            label=clipped(button.label, 80),
            style=_STYLES[button.tone],
            custom_id=(button.address or self._address).custom_id(action),
            disabled=not button.enabled,
        )

    def _picker(self, picker: Picker) -> ui.Item[Any]:
        common: dict[str, Any] = {
            "custom_id": self._address.custom_id(picker.action),
            "placeholder": picker.placeholder,
            "default_values": list(map(discord.Object, picker.chosen)),
        }
        match picker.kind:
            case Picked.CHANNEL | Picked.CHANNELS:
                most = _MOST_CHANNELS if picker.kind is Picked.CHANNELS else 1
                kinds = [discord.ChannelType.text, discord.ChannelType.news]
                return ui.ChannelSelect(
                    **common, channel_types=kinds, min_values=0, max_values=most
                )
            case Picked.ROLE:
                return ui.RoleSelect(**common, min_values=0)
            case Picked.PERSON:
                return ui.UserSelect(**common)
            case Picked.PEOPLE:
                return ui.UserSelect(**common, max_values=_MOST_PEOPLE)

    def _value(self, choice: Choice) -> str:
        custom_id = (choice.address or self._address).custom_id(choice.action)
        return custom_id if choice.address else str(choice.action)

    def _selects(self, menu: Menu) -> Iterator[ui.Item[Any]]:
        pages = list(as_chunks(menu.choices, MENU_LIMIT))
        for number, choices in enumerate(pages, 1):
            part = f" ({number}/{len(pages)})" if len(pages) > 1 else ""
            options = [
                discord.SelectOption(
                    label=clipped(choice.label, 100),
                    value=self._value(choice),
                    description=clipped(choice.description, 100) or None,
                    default=choice.chosen,
                )
                for choice in choices
            ]
            # A client may keep the last selection in a menu that seems the same, and would then
            # ignore that option being chosen again. So a different menu has a different identity.
            when = self._address.moves_seen, self._occasion
            looks = f"{when} {next(self._serial)} {choices}"
            identity = _LIMIT_OF_AUTOMATIC_IDS + crc32(looks.encode()) // 4
            custom_id = self._address.custom_id(MENU(identity))
            placeholder = menu.placeholder + part
            yield ui.Select(
                id=identity, custom_id=custom_id, placeholder=placeholder, options=options
            )


def as_modal(form: Form, custom_id: str) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=custom_id)
    for field in form.fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name,
            placeholder=field.example,
            default=field.prefilled or None,
            max_length=40,
        )
        modal.add_item(ui.Label(text=field.label, component=box))
    modal.stop()  # the router takes the answer, so it survives a restart
    return modal


def answers_in(submission: Mapping[str, Any]) -> dict[str, str]:
    fields = (row.get("component", {}) for row in submission.get("components", ()))
    return {
        field["custom_id"]: field.get("value") or "" for field in fields if "custom_id" in field
    }
