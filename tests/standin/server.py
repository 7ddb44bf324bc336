"""A stand-in for Discord's gateway and REST API, on loopback."""

import json
from contextlib import asynccontextmanager

from aiohttp import web

TOKEN = "stand-in.secret.token"
BOT = {"id": "900", "username": "Kamon", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {"id": "900", "name": "Kamon", "description": "", "icon": None, "owner": BOT}
APPLICATION |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}


def reply(body, status=200):
    # discord.py wants exactly this content type, with no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class StandIn:
    def __init__(self):
        self.port = None
        self.identified = []
        self.commands = []

    async def me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        return reply(BOT)

    async def application(self, request):
        return reply(APPLICATION)

    async def sync(self, request):
        if request.method == "PUT":
            common = {"application_id": "900", "version": "1"}
            self.commands = [
                c | common | {"id": str(n)} for n, c in enumerate(await request.json(), 1)
            ]
        return reply(self.commands)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            packet = frame.json()
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                ready = {"user": BOT, "guilds": [], "session_id": "s", "application": APPLICATION}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                self.identified.append(packet["d"])
        return socket


@asynccontextmanager
async def stand_in():
    discord, app = StandIn(), web.Application()
    app.router.add_get("/gateway", discord.gateway)
    app.router.add_get("/api/v10/users/@me", discord.me)
    app.router.add_get("/api/v10/oauth2/applications/@me", discord.application)
    app.router.add_route("*", "/api/v10/applications/900/commands", discord.sync)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
