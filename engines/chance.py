"""Shuffles and random numbers, all derived from a table's seed.

Stored games are replayed from their seed, so these results may never change. That rules out
`random.shuffle`, which Python does not promise to keep stable.
"""

from collections.abc import Sequence
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")

_KEY_BYTES = 16


def stream(seed: bytes, purpose: str, length: int) -> bytes:
    """Return bytes derived from the seed, which reveal nothing about those for another purpose."""
    return shake_256(purpose.encode() + b"\0" + seed).digest(length)


def shuffled(items: Sequence[T], seed: bytes, purpose: str) -> tuple[T, ...]:
    """Return the items in a random order that is fixed by the seed and the purpose."""
    noise = stream(seed, purpose, _KEY_BYTES * len(items))
    keys = [noise[start : start + _KEY_BYTES] for start in range(0, len(noise), _KEY_BYTES)]
    return tuple(items[index] for index in sorted(range(len(items)), key=keys.__getitem__))


def by_lot(count: int, seed: bytes, purpose: str) -> int:
    """Return a random number from 0 to `count - 1` that is fixed by the seed and the purpose."""
    return int.from_bytes(stream(seed, purpose, _KEY_BYTES)) % count
