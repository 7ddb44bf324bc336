"""The `kamon` command, pointed at a stand-in on loopback: `launch.py PORT run`."""

import os
import sys

import discord
import yarl


def point_at(port):
    scheme = os.environ.get("STANDIN_SCHEME", "http")
    discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    point_at(int(sys.argv[1]))
    if fault := os.environ.get("STANDIN_FAULT"):
        import faults

        getattr(faults, fault)()
    sys.exit(main(sys.argv[2:]))
