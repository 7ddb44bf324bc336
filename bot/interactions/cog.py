"""The base of every cog that is not a game's."""

from collections.abc import Awaitable, Callable
from inspect import getmembers, isfunction
from typing import Any

from discord.ext import commands

from bot.interactions.click import Click
from bot.interactions.router import RoutingBot
from bot.messages.actions import Payload, Verb

Method = Callable[[Any, Click, *Payload], Awaitable[None]]


def handles(*verbs: Verb[*Payload]) -> Callable[[Method[*Payload]], Method[*Payload]]:
    """Make a cog's method the handler of these verbs."""

    def mark(method: Method[*Payload]) -> Method[*Payload]:
        vars(method)["verbs"] = verbs
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: RoutingBot) -> None:
        self.bot, self.services = bot, bot.services
        for name, member in getmembers(type(self), isfunction):
            for verb in getattr(member, "verbs", ()):
                bot.routes.add(verb, getattr(self, name))
