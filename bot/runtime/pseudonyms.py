"""Recognising a person whose data has been deleted, without keeping their id."""

import hmac

from data.store import Store

KEY = "pseudonym key"


class Pseudonyms:
    def __init__(self, key: str) -> None:
        self.key = key

    @classmethod
    async def load(cls, store: Store) -> "Pseudonyms":
        key = await store.fact(KEY)
        assert key, "a migration makes it"
        return cls(key)

    def of(self, discord_id: int) -> int:
        """A keyed hash. It is negative, so in a list of ids it can be mistaken for none."""
        digest = hmac.digest(self.key.encode(), str(discord_id).encode(), "sha256")
        return -1 - int.from_bytes(digest[:8]) // 2
