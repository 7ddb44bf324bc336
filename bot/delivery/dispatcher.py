"""Makes the calls that the outbox is owed, and tries again until they have been made."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from math import inf

import discord

from bot.delivery import replies
from bot.delivery.api_monitor import DiscordUnavailable
from bot.delivery.calls import Call, Kind, Situation
from bot.delivery.channels import Channels, Compose, EditRefused
from bot.delivery.renderer import Renderer
from bot.delivery.subject import Report, Subject
from bot.delivery.tidier import Tidier
from bot.delivery.traffic import Traffic
from bot.messages.blocks import Post
from bot.runtime.jobs import Jobs
from bot.runtime.outbox import Outbox
from bot.runtime.preferences import PreferenceCache
from bot.runtime.timer import Timer
from data.delivery import Delivery, Key, Ping, Posted, Reason, Route
from data.records import Blocked, Pings

log = logging.getLogger(__name__)

_OVERDUE_SECONDS = 120
_VISIT_SECONDS = 30
_ONE_TRY = Reason.PAUSED, Reason.SEATS, Reason.ROUND_END
_INVALID_BODY = 50035
_DM_REFUSED = 50007, 50278
_GONE = 10003, 10004  # the channel, or its server


class _Outdated(Exception):
    """The subject has come to need another call, while this one waited its turn."""


@dataclass
class Dispatcher:
    """Holds only keys while calls wait. Recording one call asks for the next."""

    outbox: Outbox
    channels: Channels
    preferences: PreferenceCache
    renderer: Renderer
    traffic: Traffic
    timer: Timer
    now: Callable[[], float]

    def __post_init__(self) -> None:
        self.subjects: dict[str, Callable[[int], Awaitable[Subject]]] = {}  # by their kind
        self.interrupted: set[Key] = set()  # a message of theirs may have gone unrecorded
        self._tidier = Tidier(self.outbox, self.channels)
        self._looking = asyncio.Semaphore(2)  # so that a morning's pings leave room for clicks
        # Edits are jobs of their own, so that one which Discord keeps waiting holds up no ping.
        self._editing = Jobs[Key]("{}: editing its message", self._edit)
        self._sending = Jobs[Key]("{}: publishing", self._send)
        self._jobs = self._sending, self._editing, self._tidier.jobs
        self.request = self._sending.request

    @property
    def overdue(self) -> int:
        """The number of subjects whose messages have been failing for minutes."""
        return max(jobs.failing_for(_OVERDUE_SECONDS) for jobs in self._jobs)

    def retry_now(self) -> None:
        for jobs in self._jobs:
            jobs.retry_now()

    async def stop(self) -> None:
        await asyncio.gather(*(jobs.stop() for jobs in self._jobs))

    async def post_as_answer(self, key: Key, interaction: discord.Interaction, ping: bool) -> bool:
        """Make a subject's first post the answer to an interaction, unless it is too late."""
        seen = await self._situation(key)
        pings = seen.ready(Pings.CHANNEL) if ping else []
        call = Call(Kind.POST, seen.subject.channel_id, None, pings)
        post = await self.renderer.draw(await seen.subject.post(pings, call.report))
        if message_id := await replies.publicly(interaction, post):
            await self._record(seen, call, Posted(call.channel_id, message_id))
        return bool(message_id)

    async def _send(self, key: Key) -> None:
        self._tidier.request(key, delivery := await self.outbox.get(key))
        if delivery.in_doubt:
            self.interrupted.add(key)
        call, interrupted = await self._next_call(key), key in self.interrupted
        if call and call.kind is not Kind.EDIT:
            self.interrupted.add(key)
            await self._make(key, call, repeated=interrupted)
            if not interrupted:
                self.interrupted.discard(key)
            return
        if call:
            self._editing.request(key)
        if interrupted and (await self.outbox.get(key)).retry_at is None:
            await self._sweep(key)

    async def _edit(self, key: Key) -> None:
        if (call := (seen := await self._situation(key)).next_call()) and call.kind is Kind.EDIT:
            if seen.subject.about_to_change and not call.muted:
                self._editing.request_in(_VISIT_SECONDS, key)
            else:
                del seen  # which is not to be held while the call waits
                await self._make(key, call)

    async def _next_call(self, key: Key) -> Call | None:
        """Choose a call, and arrange to look again when a notice that must wait can go."""
        delivery = await self.outbox.get(key)
        if not (delivery.unsent or delivery.behind or delivery.refused_at):
            return None
        async with self._looking if delivery.wake_at or key in self.interrupted else nullcontext():
            subject = await self.subjects[key.kind](key.id)
        await subject.settle()
        seen = await self._situation(key)
        since = seen.delivery.refused_at or inf
        if seen.now >= since + seen.subject.patience and not seen.ready(Pings.DM):
            await self.outbox.change(key, Delivery.given_up)
            return None
        call, holds = seen.next_call(), seen.holds()
        if any(notice.not_before != until for notice, until in holds.items()):
            await self.outbox.update(key, lambda latest: latest.holding(holds))
        if seen.delivery.refused_at and not (call or seen.delivery.retry_at):
            await self.outbox.update(key, partial(replace, refused_at=None))
        for at in filter(None, (*holds.values(), seen.refused and seen.delivery.retry_at)):
            self.timer.wake_by(at)
        if graces := [*filter(None, map(seen.grace_left, holds))]:
            self._sending.request_in(min(graces), key)
        return call

    async def _situation(self, key: Key) -> Situation:
        while True:
            delivery = await self.outbox.get(key)
            subject = await self.subjects[key.kind](key.id)
            people = {*subject.people, *(notice.person for notice in delivery.unsent)}
            preferences = await self.preferences.of_all(people)
            if await self.outbox.get(key) == delivery:  # so the two are of the same moment
                return Situation(subject, delivery, preferences, self.now())

    async def _make(self, key: Key, call: Call, *, repeated: bool = False) -> None:
        """Make a call, and compose its message only once the rate limit has let it through."""
        seen: Situation | None = None
        text = ""

        async def compose() -> Post:
            nonlocal seen, text
            if (seen := await self._situation(key)).next_call() != call:
                raise _Outdated
            if call.kind is Kind.POST and seen.delivery.retry_at and self.traffic.near_ban:
                await self._pause(seen, Blocked.FORBIDDEN)
                raise _Outdated
            text = (post := await self._message(seen, call)).text
            return post

        try:
            sent = await self._through_channels(key, call, compose)
        except _Outdated:
            self.request(key)
        except EditRefused as why:
            await self._edit_refused(await self._situation(key), call, why)
        except (discord.HTTPException, DiscordUnavailable) as error:
            await self._refused(seen or await self._situation(key), call, error)
        else:
            assert seen is not None
            await self._record(seen, call, Posted(sent.channel.id, sent.id) if sent else None)
            if repeated and sent and sent.content != text:  # its nonce has found an earlier post
                await self.outbox.change(key, lambda d: replace(d, shown_revision=d.revision - 1))

    async def _message(self, seen: Situation, call: Call) -> Post:
        if call.kind in (Kind.DIRECT, Kind.SHORT):
            return await seen.subject.ping(call.pings, direct=call.kind is Kind.DIRECT)
        mentions = call.pings or seen.delivery.mentioned  # a silent replacement keeps them
        make = await seen.subject.post(mentions, call.report)
        post = await self.renderer.draw_in_background(make)
        loud = call.pings or (seen.subject.loud and call.replaces is None)
        return replace(post, version=seen.delivery.revision, silent=not loud)

    async def _through_channels(
        self, key: Key, call: Call, compose: Compose
    ) -> discord.Message | None:
        channels, where = self.channels, call.channel_id
        if call.kind is Kind.EDIT and call.replaces:
            await channels.edit(Posted(where, call.replaces), compose)
            return None
        if call.kind is Kind.DIRECT:
            where = await channels.direct_channel(call.pings[0].person, call.priority, key)
        follows = call.replaces or (await self.outbox.get(key)).revision
        occasion = key, where, call.kind is Kind.POST and follows, [n[:3] for n in call.pings]
        return await channels.post(where, compose, call.priority, key, occasion)

    async def _record(self, seen: Situation, call: Call, sent: Posted | None) -> None:
        amend = partial(call.made, sent, seen.delivery.revision)
        await seen.subject.hear(call.report, amend, self.outbox)

    async def _edit_refused(self, seen: Situation, call: Call, why: EditRefused) -> None:
        if not why.out_of_sight:
            log.warning("%s is posted anew, as its edit was refused: %s", seen.subject.key, why)
        if why.out_of_sight and not seen.subject.worth_reposting:
            await self._record(seen, call, None)
        elif seen.delivery.message_id == call.replaces:
            await self.outbox.change(seen.subject.key, partial(replace, editable=False))

    async def _refused(self, seen: Situation, call: Call, error: Exception) -> None:
        key, pings, code = seen.subject.key, call.pings, getattr(error, "code", None)
        if call.kind is Kind.DIRECT:
            if code in _DM_REFUSED:
                await self.preferences.change(pings[0].person, pings=Pings.CHANNEL)
            else:
                log.warning("%s: a direct message failed: %s", key, error)
            await self.outbox.change(key, lambda d: d.amending(pings, route=Route.CHANNEL))
        elif not isinstance(error, discord.HTTPException):
            raise error
        elif pings and pings[0].reason in _ONE_TRY:
            await self.outbox.change(key, lambda d: d.without(lambda notice: notice.among(pings)))
        elif code == _INVALID_BODY and call.kind is Kind.POST and not call.muted:
            log.error("%s: Discord refused its message as invalid: %s", key, error.text)

            def pinged_apart(delivery: Delivery) -> Delivery:
                apart = delivery.amending(pings, route=Route.APART)
                return replace(apart, shown_revision=seen.delivery.revision, retry_at=None)

            await seen.subject.hear(Report(reached=True), pinged_apart, self.outbox)
        else:
            if seen.delivery.refused_at is None:
                log.warning("%s cannot be posted, and pauses: %s", key, error.text)
            forbidden = Blocked.FORBIDDEN if error.status == 403 else Blocked.REFUSED
            await self._pause(seen, Blocked.GONE if code in _GONE else forbidden)

    async def _pause(self, seen: Situation, cause: Blocked) -> None:
        """Stop calling a channel for a while. Its people are told once, however many tries fail."""
        hopeless = cause is Blocked.GONE or self.traffic.near_ban
        ways = (Pings.DM,) if hopeless else (Pings.DM, Pings.CHANNEL)
        people = [p for p in seen.subject.people if seen.preferences[p].pings in ways]
        wait = seen.wait_after_refusal()

        def amend(delivery: Delivery) -> Delivery:
            if delivery.refused_at is None:
                delivery = delivery.raising((Ping(p, Reason.PAUSED) for p in people), seen.now)
            delivery = delivery.amending(delivery.unsent, route=Route.CHOSEN)
            since = min(delivery.refused_at or seen.now, seen.now)
            return replace(delivery, refused_at=since, retry_at=seen.now + wait)

        report = Report(refused=cause, refused_at=seen.delivery.refused_at)
        await seen.subject.hear(report, amend, self.outbox)

    async def _sweep(self, key: Key) -> None:
        """Find the messages that a crash or an error has kept from being recorded."""
        subject = await self.subjects[key.kind](key.id)
        where = subject.guild_id, subject.channel_id, subject.control_prefix
        del subject  # which is not to be held while the call waits
        found = await self.channels.recent(*where, key) if where[2] else []
        self.interrupted.discard(key)
        await self.outbox.change(key, lambda d: replace(d.with_others(found), in_doubt=False))
