"""Recognising a person whose data has been deleted, without keeping their id."""

import hmac
from dataclasses import dataclass, field

from data.backups import KEY
from data.store import Store


@dataclass
class Pseudonyms:
    key: str = field(repr=False)

    @classmethod
    async def load(cls, store: Store) -> "Pseudonyms":
        key = await store.fact(KEY)
        assert key, "a migration makes it"
        return cls(key)

    def of(self, discord_id: int) -> int:
        """Return an id's keyed hash. It is negative, so it can share a list with real ids."""
        digest = hmac.digest(self.key.encode(), str(discord_id).encode(), "sha256")
        return -1 - int.from_bytes(digest[:8]) // 2
