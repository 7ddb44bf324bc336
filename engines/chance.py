"""All chance, derived from a table's seed.

Stored games are replayed from their seed, so these results may never change. That rules out
`random.shuffle`, which Python does not promise to keep stable.
"""

from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")

_KEY_BYTES = 16


def stream(seed: bytes, purpose: str, length: int) -> bytes:
    """Unpredictable bytes. Those for one purpose tell nothing about those for another."""
    return shake_256(purpose.encode() + b"\0" + seed).digest(length)


def shuffled(items: Sequence[T], seed: bytes, purpose: str) -> tuple[T, ...]:
    """The items, sorted by a random key each."""
    noise = stream(seed, purpose, _KEY_BYTES * len(items))
    keys = [noise[start : start + _KEY_BYTES] for start in range(0, len(noise), _KEY_BYTES)]
    return tuple(items[index] for index in sorted(range(len(items)), key=keys.__getitem__))


def by_lot(count: int, seed: bytes, purpose: str) -> int:
    """A number from 0 to `count - 1`."""
    return int.from_bytes(stream(seed, purpose, _KEY_BYTES)) % count
