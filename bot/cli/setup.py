"""`kamon setup`: from a new application in Discord's portal to the link that invites its bot."""

import asyncio
import os
import re
import sys
from io import BytesIO, TextIOWrapper
from typing import Any

import discord

from bot.cli.console import agrees, answer
from bot.drawing.palette import Ink
from bot.drawing.sprite import Sketch
from bot.env_file import CLUTTER, Entry, read
from bot.errors import CannotRun
from bot.gamekit.picture_parts import blossom
from bot.interactions.permissions import SCOPES, TO_INVITE_WITH, invite_link
from bot.login import explained_login, why_no_clicks, why_no_invites
from bot.settings import ENV_FILE, RUN_TOGETHER, TOKEN, Settings, clean_token
from data.files import replacing

_HOW_TO_GET_ONE = """\
1. At https://discord.com/developers/applications choose New Application, and name it.
2. On its Bot page choose Reset Token, and copy the token.
3. Paste it here and press Enter."""
_PUBLIC = """\
The bot is public, so anyone who sees it can add it to a server of theirs, and play on your machine.
To keep it to yourself, set Install Link to None on the application's Installation page, and then
turn off Public Bot on its Bot page."""
_DESCRIPTION = "Tabletop games with friends, at your own pace. Type /help to begin."
_CTRL_V = "\x16"  # which Windows' classic console types at a hidden prompt, in place of pasting
_SETS_TOKEN = re.compile(rf"[^#=]*\b{TOKEN}\b", re.IGNORECASE)


def setup() -> None:
    others = [entry for entry in read(ENV_FILE, os.environ) if not _sets_only_the_token(entry)]
    settings = Settings.of(others, {**os.environ, TOKEN: ""})  # which refuses what `run` would
    print(_HOW_TO_GET_ONE)
    token = _asked_token()
    application = asyncio.run(_application(token))
    _save(token, others, settings)
    print(f"Discord accepts it, for {application.name}. It is saved in {ENV_FILE.resolve()}")
    if os.environ.get(TOKEN, token) not in ("", token):
        print(f"The environment has another {TOKEN}, which wins over that file. Unset it.")
    if changes := _changes(application):
        print("\nKamon can set these for the application:", *(f"- {x}" for x in changes), sep="\n")
        if agrees("Set them?"):
            fields = {name: value for change in changes.values() for name, value in change.items()}
            asyncio.run(_application(token, fields))
        else:
            print("They stay as they are. The link below works anyway.")
    print(f"\n{_PUBLIC if application.bot_public else 'The bot is private: only you can add it.'}")
    print(f"\nOpen this link, and choose your server:\n{invite_link(application.id)}")
    print("Then start the bot with `kamon run`, or `make run`. It plays while it is running.")
    if obstacles := [*filter(None, (why_no_clicks(application), why_no_invites(application)))]:
        raise CannotRun("\n".join(obstacles))


def _sets_only_the_token(entry: Entry) -> bool:
    rest = entry.text.partition("=")[2]
    return bool(_SETS_TOKEN.match(entry.text)) and not RUN_TOGETHER.search(rest)


def _asked_token() -> str:
    hidden = sys.stdin.isatty()  # a pipe is not, nor is Git Bash's window
    if not hidden and isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # as PowerShell pipes it
    prompt = "Token (not shown): " if hidden else "Token: "
    while set(typed := answer(prompt, hidden=hidden)) == {_CTRL_V}:
        print("Ctrl+V does not paste in this window. Paste with a right click, and press Enter.")
    if token := clean_token(typed.strip(CLUTTER).removeprefix(f"{TOKEN}=")):
        return token
    raise CannotRun("No token was given, so nothing has changed.")


def _save(token: str, others: list[Entry], settings: Settings) -> None:
    """Write `.env` anew, for the bot's user alone, or for the one group that could read it."""
    file, kept = ENV_FILE.resolve(), "".join(entry.text for entry in others).rstrip()
    try:
        with replacing(file, file, settings.database) as draft:
            draft.write_text(f"{kept}\n{TOKEN}={token}\n".lstrip(), "utf-8", "surrogateescape")
            if file.exists() and file.stat().st_mode & 0o044 == 0o040:
                draft.chmod(0o640)
    except OSError as error:
        raise CannotRun(f"Cannot save {file}: {error.strerror}.") from None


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
    changes: dict[str, dict[str, Any]] = {}
    if application.bot_public:  # Discord refuses these fields for a private bot
        changes["Add App adds the bot to a server, with the permissions that it needs"] = {
            "install_params_scopes": list(SCOPES),
            "install_params_permissions": TO_INVITE_WITH,
            "guild_install_scopes": list(SCOPES),
            "guild_install_permissions": TO_INVITE_WITH,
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
