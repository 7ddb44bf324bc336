"""A stand-in for Discord's gateway: sessions, heartbeats and resuming."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import suppress

from aiohttp import web

from tests.standin import payloads


class Session:
    def __init__(self):
        self.sequence = 0
        self.history = deque(maxlen=1000)
        self.outbox = asyncio.Queue()
        self.socket = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.history.append((self.sequence, frame))
        self.outbox.put_nowait(frame)

    async def deliver(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outbox.get())


class Gateway:
    def __init__(self, on_lost):
        self.guilds = {}  # each one's channels
        self.shards = 1  # that it recommends
        self.refusals_left = 0  # connections to answer with a 503
        self.sessions = []
        self.identified = []
        self.resumed = 0
        self.accepts_resumes = asyncio.Event()
        self.accepts_resumes.set()
        self._on_lost = on_lost
        self._threads = defaultdict(list)

    def add_thread(self, thread):
        for guild_id, channels in self.guilds.items():
            if int(thread["parent_id"]) in channels:
                self._threads[guild_id].append(thread := thread | {"guild_id": str(guild_id)})
                for session in self.sessions:
                    session.dispatch("THREAD_CREATE", thread)

    async def drop(self):
        """Close the connection in a way that invites the bot to resume."""
        session = self.sessions[0]
        socket, session.socket = session.socket, None
        await socket.close(code=4000)

    async def handle(self, request):
        if self.refusals_left:
            self.refusals_left -= 1
            return web.Response(status=503)
        socket, session, delivery = web.WebSocketResponse(), None, None
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
            async for frame in socket:
                packet = frame.json()
                if packet["op"] == 1:
                    await socket.send_json({"op": 11})
                elif packet["op"] in (2, 6):
                    begin = self._identify if packet["op"] == 2 else self._resume
                    session = await begin(packet["d"], request.url.port)
                    session.socket = socket
                    delivery = asyncio.create_task(session.deliver())
        if delivery:
            delivery.cancel()
        if session and session.socket is socket:
            self.sessions.remove(session)
            self._on_lost()
        return socket

    async def _identify(self, data, port):
        session = Session()
        session.dispatch("READY", payloads.ready(port, self.guilds, data.get("shard")))
        for guild_id, channels in self.guilds.items():
            session.dispatch(
                "GUILD_CREATE",
                payloads.guild(guild_id, channels) | {"threads": self._threads[guild_id]},
            )
        self.sessions.append(session)
        self.identified.append(data)
        return session

    async def _resume(self, data, port):
        await self.accepts_resumes.wait()
        session = self.sessions[0]
        session.outbox = asyncio.Queue()
        for sequence, frame in session.history:
            if sequence > data["seq"]:
                session.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        self.resumed += 1
        return session
