"""The `kamon` command."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from importlib.metadata import version
from inspect import iscoroutine, signature
from pkgutil import resolve_name

from bot.cli import console
from bot.errors import CannotRun
from bot.settings import Settings
from engines.catalog import GAMES
from engines.thinking import Level

_ABOUT_SETUP = (
    "It asks for the token, checks it with Discord, and saves it in this folder's .env, whose "
    "other lines stay. If you agree, it also sets the application's install settings, and a "
    "description and an icon if it has none. Run it again to renew the token."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    console.prepare()
    try:
        # Only now is it imported, so that `--help` is quick and the demo's extra is optional.
        command = resolve_name(f"bot.cli.{options.pop('command')}")
        settings = (
            {"settings": Settings.load()} if "settings" in signature(command).parameters else {}
        )
        if iscoroutine(result := command(**settings, **options)):
            asyncio.run(result)
    except CannotRun as problem:
        print(f"kamon: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kamon", description="Tabletop games in Discord.")
    parser.add_argument("--version", action="version", version=f"kamon {version('kamon-bot')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        """Add a command, whose options are passed by name to the function that `run` names."""
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        own = commands.add_parser(name, help=summary, description=description)
        own.set_defaults(command=run)
        return own

    command("setup", "setup:setup", "save the bot's token, and get its invite link", _ABOUT_SETUP)

    run = command("run", "run:run", "connect to Discord with DISCORD_TOKEN")
    run.add_argument("--or-demo", action="store_true", help="start the demo if there is no token")

    demo = command("demo", "run:demo", "play in a browser, with no token and no Discord")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    doctor = command("doctor", "doctor:doctor", "check the token and the database")
    doctor.add_argument(
        "--channel", metavar="ID", help="also post each game there, and then remove the messages"
    )

    backup = command("backup", "backup:backup", "copy the database, even while the bot runs")
    backup.add_argument("target", metavar="FILE", type=console.typed_path)
    backup.add_argument("--move", action="store_true", help="take it away, to go on elsewhere")

    restore = command("restore", "restore:restore", "put a backup in the database's place")
    restore.add_argument(
        "backup", type=console.typed_path, nargs="?", help="default: offer the newest good one"
    )

    command("downgrade", "database:go_back", "fit the database to the last release")
    command(
        "init",
        "database:create_empty",
        "start afresh with an empty database, though there are backups",
    )

    command(
        "health", "health:check_pulse", "fail unless the running bot is well, and sum up its week"
    )

    arena = command("arena", "arena:run_arena", "play computers against each other")
    arena.add_argument("game", choices=GAMES)
    arena.add_argument("levels", nargs="+", choices=list(map(str, Level)), help="one for each seat")
    arena.add_argument("--games", type=int, default=100, help="how many to play (default: 100)")
    arena.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="a table option"
    )
    arena.add_argument(
        "--effort", type=float, default=1, help="scales hard's thinking (default: 1)"
    )
    arena.add_argument("--seed", type=int, default=0, help="chooses the deals (default: 0)")
    arena.add_argument("--json", action="store_true", dest="as_json", help="print it as JSON")

    verify = command("verify", "verify:verify", "check and print a finished game's record")
    verify.add_argument("path", metavar="FILE", type=console.typed_path)
    return parser
