"""Encoding a picture in the shared palette.

Pillow's own PNG writer spends 1.8 ms on a table's picture, nearly all in zlib. ISA-L takes 0.3 ms.
"""

import struct
from functools import cache

from isal import isal_zlib
from PIL import Image

from bot.drawing.palette import colours

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))


def encoded(image: Image.Image) -> bytes:
    # Each row must begin with a 0, for "no filter". Cropping beyond the left edge adds just that.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    header = _chunk(b"IHDR", struct.pack(">II", *image.size) + _EIGHT_BIT_PALETTE)
    pixels = _chunk(b"IDAT", isal_zlib.compress(rows, 2))
    return b"".join((_SIGNATURE, header, _palette(), pixels, _chunk(b"IEND", b"")))


@cache
def _palette() -> bytes:
    return _chunk(b"PLTE", bytes(channel for colour in colours() for channel in colour))


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(kind + data)
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
