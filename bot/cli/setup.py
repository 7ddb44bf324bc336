"""`kamon setup`: from a new application in Discord's portal to the link that invites its bot."""

import asyncio
import os
import sys
from contextlib import suppress
from getpass import getpass
from io import BytesIO
from typing import Any

import discord

from bot import env_file
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sketch
from bot.errors import CannotRun
from bot.gamekit.picture_parts import blossom
from bot.interactions.permissions import SCOPES, TO_INVITE_WITH, invite_link
from bot.login import explained_login, require_gateway_delivery
from bot.settings import ENV_FILE, TOKEN, clean_token

_HOW_TO_GET_ONE = """\
1. At https://discord.com/developers/applications choose New Application, and name it.
2. On its Bot page choose Reset Token, and copy the token.
3. Paste it here and press Enter. It will not be shown."""
_DESCRIPTION = "Tabletop games with friends, at your own pace. Type /help to begin."


def setup() -> None:
    env_file.lines_without(ENV_FILE, TOKEN)  # which refuses now what would be refused later
    print(_HOW_TO_GET_ONE)
    token = clean_token(_answer("Token: ", secret=True).removeprefix(f"{TOKEN}="))
    if token is None:
        raise CannotRun("No token was given, so nothing has changed.")
    application = asyncio.run(_application(token))
    env_file.save(ENV_FILE, TOKEN, token)
    print(f"Discord accepts it, for {application.name}. It is saved in {ENV_FILE.resolve()}")
    if os.environ.get(TOKEN, token) not in ("", token):
        print(f"The environment has another {TOKEN}, which wins over that file. Unset it.")
    changes = _changes(application)
    print("\nKamon can set these for the application:", *(f"- {x}" for x in changes), sep="\n")
    if _answer("Set them? [y/N] ").lower() in ("y", "yes"):
        fields = {name: value for change in changes.values() for name, value in change.items()}
        asyncio.run(_application(token, fields))
    else:
        print("They stay as they are. The link below works anyway.")
    print(f"\nOpen this link, and choose your server:\n{invite_link(application.id)}")
    print("Then start the bot with `kamon run`, or `make run`. It plays while it is running.")
    require_gateway_delivery(application)


def _answer(question: str, *, secret: bool = False) -> str:
    with suppress(EOFError):
        return (getpass if secret and sys.stdin.isatty() else input)(question).strip()
    return ""


async def _application(token: str, changes: dict[str, Any] | None = None) -> discord.AppInfo:
    """Fetch the token's application and make any changes, without a login to the gateway."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained_login():
            await client.login(token)
            assert client.application is not None
            if changes:
                try:
                    await client.application.edit(**changes)
                    print("They are set.")
                except discord.HTTPException as error:
                    print(f"Discord did not set them: {error}. The link below works anyway.")
        return client.application


def _changes(application: discord.AppInfo) -> dict[str, dict[str, Any]]:
    """Return each change's words and fields. A description or icon of the host's own is kept."""
    changes: dict[str, dict[str, Any]] = {
        "Add App adds the bot to a server, with the permissions that it needs": {
            "install_params_scopes": list(SCOPES),
            "install_params_permissions": TO_INVITE_WITH,
            "guild_install_scopes": list(SCOPES),
            "guild_install_permissions": TO_INVITE_WITH,
        }
    }
    if not application.description:
        changes[f"The description: {_DESCRIPTION}"] = {"description": _DESCRIPTION}
    if not application.icon:
        changes["Kamon's plum blossom as the icon"] = {"icon": _icon()}
    return changes


def _icon() -> bytes:
    sketch, file = Sketch(512, 512), BytesIO()
    sketch.box(sketch.inset(0), Ink.RED)
    sketch.disc(sketch.centre, 226, Ink.GOLD, stroke=14)
    blossom(sketch, sketch.centre, 180, Ink.PAPER, Ink.RED)
    sketch.sprite().image.save(file, "PNG")
    return file.getvalue()
