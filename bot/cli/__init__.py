"""The `kamon` command."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec

from bot.cli import console
from bot.errors import CannotRun
from bot.settings import Settings
from data.backups import BackupFolder
from engines.catalog import GAMES
from engines.thinking import Level

Command = Callable[[argparse.Namespace], None]

_ABOUT_SETUP = (
    "It asks for the token, checks it with Discord, and saves it in this folder's .env, whose "
    "other lines stay. If you agree, it also sets the application's install settings, and a "
    "description and an icon if it has none. Run it again to renew the token."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    console.prepare()
    try:
        options.command(options)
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

    def command(name: str, run: Command, summary: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        own = commands.add_parser(name, help=summary, description=description)
        own.set_defaults(command=run)
        return own

    command("setup", _setup, "save the bot's token, and get its invite link", _ABOUT_SETUP)

    run = command("run", _run, "connect to Discord with DISCORD_TOKEN")
    run.add_argument("--or-demo", action="store_true", help="start the demo if there is no token")
    run.set_defaults(port=None, no_browser=False)

    demo = command("demo", _demo, "play in a browser, with no token and no Discord")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    doctor = command("doctor", _doctor, "check the token and the database")
    doctor.add_argument(
        "--channel", metavar="ID", help="also post each game there, and then remove the messages"
    )

    backup = command("backup", _backup, "copy the database, even while the bot runs")
    backup.add_argument("file", type=console.typed_path)
    backup.add_argument(
        "--move", action="store_true", help="take it away from here, to go on elsewhere"
    )

    restore = command("restore", _restore, "put a backup in the database's place")
    restore.add_argument(
        "file", type=console.typed_path, nargs="?", help="default: offer the newest good one"
    )

    command("downgrade", _downgrade, "make the database fit for the last release, losing nothing")
    command("init", _init, "start afresh with an empty database, though there are backups")

    command("health", _health, "fail unless the running bot is well, and sum up its week")

    arena = command("arena", _arena, "play computers against each other")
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
    arena.add_argument("--json", action="store_true", help="print the result as JSON")

    verify = command("verify", _verify, "check and print a finished game's record")
    verify.add_argument("file", type=console.typed_path)
    return parser


# Each command imports what it needs, so that `--help` is quick and the demo's extra is optional.


def _setup(options: argparse.Namespace) -> None:
    from bot.cli.setup import setup

    setup()


def _run(options: argparse.Namespace) -> None:
    from bot.cli.run import run_bot
    from bot.missing_token import explanation

    settings = Settings.load()
    if settings.token is None and options.or_demo:
        print(f"{explanation()}\nMeanwhile, here is the demo.")
        _demo(options)
    else:
        with console.logging_in_background():
            asyncio.run(run_bot(settings))


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise CannotRun('The demo is not installed. In Kamon\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo import run_demo

    asyncio.run(run_demo(options.port, open_browser=not options.no_browser))


def _arena(options: argparse.Namespace) -> None:
    from bot.cli.arena import run_arena

    run_arena(
        options.game,
        options.levels,
        games=options.games,
        options=options.option,
        effort=options.effort,
        seed=options.seed,
        as_json=options.json,
    )


def _verify(options: argparse.Namespace) -> None:
    from bot.cli.verify import verify

    verify(options.file)


def _doctor(options: argparse.Namespace) -> None:
    from bot.cli.doctor import doctor

    asyncio.run(doctor(Settings.load(), options.channel))


def _health(options: argparse.Namespace) -> None:
    from bot.cli.health import check_pulse

    check_pulse(_backups())


def _init(options: argparse.Namespace) -> None:
    from bot.cli.database import create_empty

    create_empty(_backups())


def _downgrade(options: argparse.Namespace) -> None:
    from bot.cli.database import go_back

    go_back(_backups())


def _backups() -> BackupFolder:
    settings = Settings.load()
    return BackupFolder(settings.database, settings.backups)


def _backup(options: argparse.Namespace) -> None:
    from bot.cli.backup import backup

    backup(Settings.load(), options.file, move=options.move)


def _restore(options: argparse.Namespace) -> None:
    from bot.cli.restore import restore

    restore(Settings.load(), options.file)
