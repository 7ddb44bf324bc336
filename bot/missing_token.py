"""What a host without a token is told."""

from bot.errors import CannotRun
from bot.settings import ENV_FILE, Settings


def required_token(settings: Settings) -> str:
    if settings.token is None:
        raise CannotRun(f"{explanation()}\nOr try Kamon without Discord: kamon demo")
    return settings.token


def explanation() -> str:
    file = ENV_FILE.absolute()
    misnamed = " There is a .env.txt beside it, which needs the name .env."
    return (
        f"DISCORD_TOKEN is not set, in the environment or in {file}."
        f"{misnamed if file.with_name('.env.txt').exists() else ''}\n"
        "To put Kamon on your server, run `kamon setup`, or in its folder `make setup`."
    )
