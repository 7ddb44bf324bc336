"""A stand-in for Discord's REST API, on loopback. `gateway.py` has the other half."""

import asyncio
import json
import re
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway

TOKEN = "stand-in.secret.token"
EPHEMERAL = 64
ANSWER_SECONDS = 3
NONCE_SECONDS = 120


def reply(body, status=200, headers=None):
    # discord.py wants exactly this content type, with no charset.
    content = json.dumps(body).encode()
    return web.Response(
        body=content, status=status, headers=headers, content_type="application/json"
    )


class ApiError(Exception):
    def __init__(self, status, code=0, retry_after=0.05):
        body = {"code": code, "message": "Refused by the stand-in", "retry_after": retry_after}
        self.response = reply(body, status, {"Via": "stand-in"})


@dataclass(eq=False)
class Message:
    id: int
    channel_id: int
    components: list
    ephemeral: bool = False
    pinged: tuple = ()
    content: str = ""


@dataclass(eq=False)
class Interaction:
    channel_id: int
    source: Message | None
    sent_at: float = field(default_factory=monotonic)
    acknowledged: bool = False
    deferred: bool = False
    # The first message that answers, or None if the bot went away.
    answer: asyncio.Future = field(default_factory=asyncio.Future)


@dataclass
class Fault:
    pattern: str  # matched against "METHOD /path"
    status: int
    code: int
    times: float
    after_effect: bool  # the call takes effect, and only its reply is an error


class StandIn:
    def __init__(
        self, latency=0.0, global_limit=50, channel_limit=(5, 5.0), nonce_seconds=NONCE_SECONDS
    ):
        self.latency, self.global_limit, self.channel_limit = latency, global_limit, channel_limit
        self.nonce_seconds = nonce_seconds
        self.gateway = Gateway(on_lost=self._fail_interactions)
        self.port = None
        self.commands = []
        self.messages = {}
        self.channels = defaultdict(dict)  # each one's public messages, by id
        self.archived = set()
        self.faults = []
        self.calls = Counter()  # by "METHOD /path"
        self.refusals = Counter()  # the 429s that a limit has caused, by limit
        self.on_post = self.on_edit = lambda message: None
        self._ids = count(10**18)
        self._interactions, self._nonces = {}, {}
        self._recent, self._recent_posts = deque(), defaultdict(deque)

    def inject(self, pattern, status, code=0, times=1, after_effect=False):
        self.faults.append(Fault(pattern, status, code, times, after_effect))

    def count(self, pattern):
        return sum(times for call, times in self.calls.items() if re.match(pattern, call))

    def add_message(self, channel_id, body, message_id=None):
        pinged = tuple(map(int, body.get("allowed_mentions", {}).get("users", ())))
        ephemeral = bool(body.get("flags", 0) & EPHEMERAL)
        message = Message(
            message_id or next(self._ids),
            channel_id,
            body.get("components", []),
            ephemeral,
            pinged,
            body.get("content") or "",
        )
        self.messages[message.id] = message
        if not ephemeral:
            self.channels[channel_id][message.id] = message
        return message

    def remove_message(self, message):
        self.messages.pop(message.id, None)
        self.channels[message.channel_id].pop(message.id, None)

    def interact(self, user_id, guild_id, channel_id, data, source=None):
        """A click on `source`, or a slash command if there is none."""
        number, interaction = next(self._ids), Interaction(channel_id, source)
        if not self.gateway.sessions:
            interaction.answer.set_result(None)
            return interaction
        self._interactions[payloads.token(number)] = interaction
        self.gateway.dispatch(
            "INTERACTION_CREATE",
            payloads.interaction(number, user_id, guild_id, channel_id, data, source),
        )
        return interaction

    def _fail_interactions(self):
        for interaction in self._interactions.values():
            if not interaction.answer.done():
                interaction.answer.set_result(None)

    async def handle(self, request):
        call = f"{request.method} /{request.match_info['path']}"
        self.calls[call] += 1
        try:
            body = payloads.body_of(request.content_type, await request.read())
            if self.latency:
                await asyncio.sleep(self.latency)
            if not re.match(r"\w+ /(interactions|webhooks)/", call):
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401)
                self._limit("global", self._recent, self.global_limit, 1)
            fault = next((f for f in self.faults if f.times and re.match(f.pattern, call)), None)
            response = None if fault and not fault.after_effect else self._route(call, body)
            if fault:
                fault.times -= 1
                raise ApiError(fault.status, fault.code)
        except ApiError as error:
            return error.response
        except ConnectionError:
            return reply({}, 400)  # the bot was killed while it sent this
        return response

    def _limit(self, name, recent, most, seconds):
        """Returns how many more calls fit, and when the window is next empty."""
        now = monotonic()
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if len(recent) >= most:
            self.refusals[name] += 1
            raise ApiError(429, retry_after=recent[0] + seconds - now)
        recent.append(now)
        return most - len(recent), seconds

    def _route(self, call, body):
        method, path = call.split(" /")
        match method, path.split("/"):
            case "POST", ["interactions", number, token, "callback"]:
                return self._callback(int(number), self._interactions[token], body)
            case "POST", ["webhooks", _, token]:
                interaction = self._interactions[token]
                return reply(
                    payloads.message(
                        self._answered(interaction, self.add_message(interaction.channel_id, body))
                    )
                )
            case "POST", ["channels", channel_id, "messages"]:
                return self._post(int(channel_id), body)
            case "GET", ["channels", channel_id, "messages"]:
                return reply(
                    [payloads.message(m) for m in reversed(self.channels[int(channel_id)].values())]
                )
            case "PATCH" | "DELETE", [*_, "messages", message_id]:
                return self._change(method, int(message_id), body)
            case "POST", ["users", "@me", "channels"]:
                person = payloads.user(body["recipient_id"])
                return reply({"id": person["id"], "type": 1, "recipients": [person]})
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    self.commands = payloads.commands(body)
                return reply(self.commands)
        return reply(payloads.login(self.port)[path])

    def _callback(self, number, interaction, body):
        if interaction.acknowledged:
            raise ApiError(400, 40060)
        if monotonic() - interaction.sent_at > ANSWER_SECONDS:
            raise ApiError(404, 10062)
        interaction.acknowledged, message = True, None
        if body["type"] == 4:
            message = self._answered(
                interaction, self.add_message(interaction.channel_id, body["data"])
            )
        elif body["type"] == 7:
            interaction.source.components = body["data"]["components"]
            message = self._answered(interaction, interaction.source)
        interaction.deferred = message is None
        return reply(
            {
                "interaction": {
                    "id": str(number),
                    "type": 3,
                    "response_message_id": message and str(message.id),
                }
            }
        )

    def _answered(self, interaction, message):
        if not interaction.answer.done():
            interaction.answer.set_result(message)
        return message

    def _post(self, channel_id, body):
        most, seconds = self.channel_limit
        left, reset = self._limit("channel", self._recent_posts[channel_id], most, seconds)
        limits = {"Limit": most, "Remaining": left, "Reset-After": reset, "Bucket": "posts"}
        message, posted_at = self._nonces.get(body["nonce"], (None, 0))
        if message is None or monotonic() - posted_at > self.nonce_seconds:
            self.archived.discard(channel_id)
            message = self.add_message(channel_id, body)
            self._nonces[body["nonce"]] = message, monotonic()
            self.on_post(message)
        elif message.id not in self.messages:
            raise ApiError(404, 10008)
        return reply(
            payloads.message(message),
            headers={f"X-RateLimit-{k}": str(v) for k, v in limits.items()},
        )

    def _change(self, method, message_id, body):
        message = self.messages.get(message_id)
        if message is None:
            raise ApiError(404, 10008)
        if method == "DELETE":
            self.remove_message(message)
            return web.Response(status=204)
        if message.channel_id in self.archived and not message.ephemeral:
            raise ApiError(400, 50083)
        if body.get("content") and not message.content:
            raise ApiError(400, 50035)  # Components V2 is for good
        message.components, message.content = body["components"], body.get("content") or ""
        self.on_edit(message)
        return reply(payloads.message(message))


@asynccontextmanager
async def stand_in(**conditions):
    discord, app = StandIn(**conditions), web.Application(client_max_size=2**24)
    app.router.add_get("/gateway", discord.gateway.handle)
    app.router.add_route("*", "/api/v10/{path:.*}", discord.handle)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
