"""The `kamon` command, pointed at a stand-in on loopback: `launch.py PORT run`."""

import sys

import discord
import yarl

from bot.cli import main

if __name__ == "__main__":
    address = f"127.0.0.1:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.exit(main(sys.argv[2:]))
