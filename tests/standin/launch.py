"""The `kamon` command, pointed at a stand-in on loopback: `launch.py PORT run`."""

import asyncio
import math
import os
import sys
import warnings

import discord
import yarl

warnings.filterwarnings("error", category=DeprecationWarning, module=r"(bot|cogs|data|engines)\b")


def point_at(port):
    scheme = os.environ.get("STANDIN_SCHEME", "http")
    discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    if here := os.environ.get("STANDIN_HERE_SECONDS"):  # where hours pass in seconds
        from bot.delivery import open_hands

        open_hands.HERE_SECONDS = int(here)
    if seconds := os.environ.get("STANDIN_BREAK_SECONDS"):
        from cogs.tournament import steps

        steps.BREAK_SECONDS = int(seconds)
    if os.environ.get("STANDIN_NO_DEAL_AHEAD"):  # which takes seconds of CPU at each first start
        from cogs.daily.dealer import Dealer

        Dealer.look_ahead = lambda dealer, now: asyncio.sleep(0, math.inf)
    if fault := os.environ.get("STANDIN_FAULT"):
        import faults

        getattr(faults, fault)()
    sys.exit(main(sys.argv[2:]))
