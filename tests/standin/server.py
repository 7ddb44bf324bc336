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
EPHEMERAL, SILENT = 64, 4096
ANSWER_SECONDS = 3
NONCE_SECONDS = 120
# For each channel, calls in so many seconds. Discord publishes none of these: others report them.
ROUTE_LIMITS = {"POST": (5, 5.0), "PATCH": (3, 6.0), "DELETE": (5, 5.0)}
NO_ROUTE_LIMITS = dict.fromkeys(ROUTE_LIMITS, (10**6, 1.0))


def usual_latency(rng):
    """80 to 300 ms a call, and one call in fifty takes 1 to 3 seconds more."""
    return lambda: rng.uniform(0.08, 0.3) + (rng.random() < 0.02) * rng.uniform(1, 3)


def reply(body, status=200, headers=None):
    # discord.py wants exactly this content type, with no charset.
    content = json.dumps(body).encode()
    return web.Response(
        body=content, status=status, headers=headers, content_type="application/json"
    )


class ApiError(Exception):
    def __init__(self, status, code=0, retry_after=0.05, everywhere=False):
        body = {"code": code, "message": "Refused by the stand-in"}
        body |= {"retry_after": retry_after, "global": everywhere}
        self.response = reply(body, status, {"Via": "stand-in"})


@dataclass(eq=False)
class Message:
    id: int
    channel_id: int
    components: list
    ephemeral: bool = False
    pinged: tuple = ()
    content: str = ""
    thread_id: int | None = None  # of the thread whose opening it tells of
    reader: int | None = None  # of a private one


@dataclass(eq=False)
class Interaction:
    user_id: int
    channel_id: int
    source: Message | None
    sent_at: float = field(default_factory=monotonic)
    answered_at: float | None = None  # when the bot sent it, before any latency
    acknowledged: bool = False
    thinking: bool = False
    deferred: bool = False
    original: Message | None = None
    follow_ups: set = field(default_factory=set)  # their ids
    # The first message that answers, or None if the bot went away.
    answer: asyncio.Future = field(default_factory=asyncio.Future)


@dataclass
class Fault:
    pattern: str  # matched against "METHOD /path"
    status: int
    code: int
    times: float
    after_effect: bool  # the call takes effect, and only its reply is an error
    retry_after: float


class StandIn:
    def __init__(
        self, latency=None, global_limit=50, route_limits=ROUTE_LIMITS, nonce_seconds=NONCE_SECONDS
    ):
        """All of a call's latency passes before the limits see it, which is the worst case."""
        self.latency, self.global_limit, self.route_limits = latency, global_limit, route_limits
        self.nonce_seconds = nonce_seconds
        self.gateway = Gateway(on_lost=self._fail_interactions)
        self.port = None
        self.commands = []
        self.messages = {}
        self.channels = defaultdict(dict)  # each one's public messages, by id
        self.archived = set()
        self.kinds = {}  # each channel's type, for those that can be fetched
        self.notify_for_all = {}  # by server, for those that can be fetched
        self.application = dict(payloads.APPLICATION)
        self.application_edits = []
        self.faults = []
        self.counts_refused_updates = False  # it refuses them all, and takes each for the answer
        self.calls = Counter()  # by "METHOD /path"
        self.refusals = Counter()  # the 429s that a limit has caused, by limit
        self.statuses = Counter()  # of its errors
        self.on_post = self.on_edit = lambda message: None
        self._ids = count(10**18)
        self._interactions, self._nonces = {}, {}
        self._recent, self._recent_by_route = deque(), defaultdict(deque)

    def inject(self, pattern, status, code=0, times=1, after_effect=False, retry_after=0.05):
        self.faults.append(Fault(pattern, status, code, times, after_effect, retry_after))

    def count(self, pattern):
        return sum(times for call, times in self.calls.items() if re.match(pattern, call))

    def add_message(self, channel_id, body, message_id=None):
        allowed = (
            ()
            if body.get("flags", 0) & SILENT
            else body.get("allowed_mentions", {}).get("users", ())
        )
        pinged = tuple(int(person) for person in allowed if f"<@{person}>" in body["content"])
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
        number, interaction = next(self._ids), Interaction(user_id, channel_id, source)
        if not self.gateway.sessions:
            interaction.answer.set_result(None)
            return interaction
        self._interactions[payloads.token(number)] = interaction
        payload = payloads.interaction(number, user_id, guild_id, channel_id, data, source)
        for session in self.gateway.sessions:  # every bot on the token hears of it
            session.dispatch("INTERACTION_CREATE", payload)
        return interaction

    def _fail_interactions(self):
        for interaction in self._interactions.values():
            if not interaction.answer.done():
                interaction.answer.set_result(None)

    async def handle(self, request):
        call = f"{request.method} /{request.match_info['path']}"
        self.calls[call] += 1
        try:
            body = payloads.body_of(await request.read())
            sent_at, headers = monotonic(), {}
            if self.latency:
                await asyncio.sleep(self.latency())
            if not re.match(r"\w+ /(interactions|webhooks)/", call):
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401)
                headers = self._limits(call)
            fault = next((f for f in self.faults if f.times and re.match(f.pattern, call)), None)
            if not fault or fault.after_effect:
                response = self._route(call, body, sent_at)
                response.headers.update(headers)
            if fault:
                fault.times -= 1
                raise ApiError(fault.status, fault.code, fault.retry_after)
        except ApiError as error:
            self.statuses[error.response.status] += 1
            return error.response
        except ConnectionError:
            return reply({}, 400)  # the bot was killed while it sent this
        return response

    def _limits(self, call):
        """Returns the headers that tell of the route's limit."""
        self._limit("global", self._recent, self.global_limit, 1)
        if not (route := re.match(r"(POST|PATCH|DELETE) /channels/\d+/messages", call)):
            return {}
        (most, seconds), recent = self.route_limits[route[1]], self._recent_by_route[route[0]]
        self._limit(route[1], recent, most, seconds)
        limits = {"Limit": most, "Remaining": most - len(recent), "Bucket": route[1]}
        limits["Reset-After"] = seconds  # when the window is next empty
        return {f"X-RateLimit-{name}": str(value) for name, value in limits.items()}

    def _limit(self, name, recent, most, seconds):
        now = monotonic()
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if len(recent) >= most:
            self.refusals[name] += 1
            raise ApiError(429, retry_after=recent[0] + seconds - now, everywhere=name == "global")
        recent.append(now)

    def _route(self, call, body, sent_at):
        method, path = call.split(" /")
        match method, path.split("/"):
            case "POST", ["interactions", number, token, "callback"]:
                return self._callback(int(number), self._interactions[token], body, sent_at)
            case "POST", ["webhooks", _, token]:
                return self._follow_up(method, self._interactions[token], body, sent_at)
            case _, ["webhooks", _, token, "messages", which]:
                return self._by_token(method, self._interactions[token], which, body, sent_at)
            case "GET", ["users", "@me", "guilds"]:
                return reply([payloads.guild(guild_id, ()) for guild_id in self.notify_for_all])
            case "GET", ["guilds", guild_id]:
                level = {"default_message_notifications": 1 - self.notify_for_all[int(guild_id)]}
                return reply(payloads.guild(guild_id, ()) | level)
            case "POST", ["channels", channel_id, "messages"]:
                return self._post(int(channel_id), body)
            case "GET", ["channels", channel_id, "messages"]:
                newest_first = reversed(self.channels[int(channel_id)].values())
                return reply(list(map(payloads.message, newest_first)))
            case "PATCH" | "DELETE", [*_, "messages", message_id]:
                return self._change(method, int(message_id), body)
            case _, ["channels", channel_id, *_]:
                return self._channel(method, int(channel_id), body)
            case "POST", ["users", "@me", "channels"]:
                person = payloads.user(body["recipient_id"])
                return reply({"id": person["id"], "type": 1, "recipients": [person]})
            case "PATCH", ["applications", "@me"]:
                return self._edit_application(body)
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    self.commands = payloads.commands(body)
                return reply(self.commands)
        return reply(payloads.login(self.port, self.application, self.gateway.shards)[path])

    def _edit_application(self, body):
        installs = body.keys() & {"install_params", "integration_types_config"}
        if installs and not self.application["bot_public"]:
            raise ApiError(400, 50035)
        self.application_edits.append(body)
        return reply(self.application)

    def _callback(self, number, interaction, body, sent_at):
        if interaction.acknowledged:
            raise ApiError(400, 40060)
        if self.counts_refused_updates and body["type"] == 7:
            interaction.acknowledged = True
            raise ApiError(400, 50035)
        if sent_at - interaction.sent_at > ANSWER_SECONDS:
            raise ApiError(404, 10062)
        interaction.acknowledged, interaction.thinking, message = True, body["type"] == 5, None
        if body["type"] == 4:
            message = self.add_message(interaction.channel_id, body["data"])
        elif body["type"] == 7:
            message = interaction.source
            message.components = body["data"]["components"]
        interaction.deferred, interaction.original = message is None, message or interaction.source
        if message:
            self._answered(interaction, message, sent_at)
        facts = {"id": str(number), "type": 3, "response_message_id": message and str(message.id)}
        return reply({"interaction": facts})

    def _follow_up(self, method, interaction, body, sent_at):
        """Only an edit ends "thinking". Discord has deprecated a follow-up in its place."""
        if interaction.thinking != (method == "PATCH"):
            raise ApiError(400, 50035)
        private, interaction.thinking = {"flags": EPHEMERAL} if interaction.thinking else {}, False
        message = self.add_message(interaction.channel_id, body | private)
        if private:
            interaction.original = message
        else:
            interaction.follow_ups.add(message.id)
        self._answered(interaction, message, sent_at)
        return reply(payloads.message(message))

    def _by_token(self, method, interaction, which, body, sent_at):
        """A token reaches only what Discord promises: `@original`, and its follow-ups by id."""
        if which == "@original" and interaction.thinking:
            return self._follow_up(method, interaction, body, sent_at)
        if which == "@original":
            return self._change(method, interaction.original.id, body)
        if int(which) not in interaction.follow_ups:
            raise ApiError(404, 10008)
        return self._change(method, int(which), body)

    def _answered(self, interaction, message, sent_at):
        message.reader = interaction.user_id
        if not interaction.answer.done():
            interaction.answered_at = sent_at
            interaction.answer.set_result(message)

    def _channel(self, method, channel_id, body):
        """Fetching it, opening a thread in it, or archiving it."""
        if channel_id not in self.kinds:
            raise ApiError(404, 10003)
        if method == "POST":
            if (body["type"] == 10) != (self.kinds[channel_id] == 5):
                raise ApiError(400, 50035)  # only announcement channels have announcement threads
            notice = self.add_message(channel_id, {"content": body["name"]})
            channel_id = notice.thread_id = next(self._ids)
            self.kinds[channel_id] = body["type"]
            thread = payloads.channel(channel_id, body["type"])
            self.gateway.add_thread(
                thread | {"name": body["name"], "parent_id": str(notice.channel_id)}
            )
        elif method == "PATCH" and body["archived"]:
            self.archived.add(channel_id)
        return reply(payloads.channel(channel_id, self.kinds[channel_id]) | {"guild_id": "1"})

    def _post(self, channel_id, body):
        message, posted_at = self._nonces.get(body["nonce"], (None, 0))
        if message is None or monotonic() - posted_at > self.nonce_seconds:
            self.archived.discard(channel_id)
            message = self.add_message(channel_id, body)
            self._nonces[body["nonce"]] = message, monotonic()
            self.on_post(message)
        elif message.id not in self.messages:
            raise ApiError(404, 10008)
        return reply(payloads.message(message))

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
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=4 if discord.latency else 0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.port = runner.addresses[0][1]
        yield discord
    finally:
        await runner.cleanup()
