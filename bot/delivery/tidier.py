"""Deleting the messages that have served, with whatever calls nothing else needs."""

from collections import defaultdict
from functools import partial

from bot.delivery.channels import Channels
from bot.runtime.jobs import Jobs
from bot.runtime.outbox import Outbox
from data.delivery import Delivery, Key

_CHANNELS_AT_ONCE = 24  # enough to use every permit, and all others wait as mere ids


class Tidier:
    """Has a job for each channel, so that one which Discord keeps waiting holds up no other."""

    def __init__(self, outbox: Outbox, channels: Channels) -> None:
        self._outbox = outbox
        self._channels = channels
        self._waiting = defaultdict[int, set[Key]](set)
        self.jobs = Jobs[int]("Channel {}: deleting old messages", self._tidy, _CHANNELS_AT_ONCE)

    def request(self, key: Key, delivery: Delivery) -> None:
        for posted in delivery.obsolete:
            self._waiting[posted.channel_id].add(key)
            self.jobs.request(posted.channel_id)

    async def _tidy(self, channel_id: int) -> None:
        waiting = self._waiting[channel_id]
        while key := min(waiting, default=None):
            obsolete = (await self._outbox.get(key)).obsolete
            if posted := next((p for p in obsolete if p.channel_id == channel_id), None):
                await self._channels.delete(posted)
                await self._outbox.update(key, partial(Delivery.deleted, posted=posted))
            else:
                waiting.remove(key)
        del self._waiting[channel_id]
