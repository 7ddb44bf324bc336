"""A fast PNG encoder for pictures that have a palette.

Pillow's own writer would be over a third of the drawing process's work. ISA-L takes a tenth as
long, for a file of the same size.
"""

import struct
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import putchunk

try:
    from isal.isal_zlib import compress
except ImportError:  # it has no wheel for Windows on ARM
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS_WITH_PALETTE = bytes((8, 3, 0, 0, 0))


def encoded(indices: Image.Image, palette: bytes) -> bytes:
    rows = indices.crop((-1, 0, *indices.size)).tobytes()  # a leading 0 means "no filter"
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">II", *indices.size), _EIGHT_BITS_WITH_PALETTE)
    putchunk(file, b"PLTE", palette)
    putchunk(file, b"IDAT", compress(rows, 1))
    putchunk(file, b"IEND")
    return file.getvalue()
