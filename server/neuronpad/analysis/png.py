"""Writing a picture of at most 256 colours as a PNG."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BIT_DEPTH, INDEXED_COLOUR = 8, 3
FASTEST = 1


def indexed_png(indices: NDArray[np.uint8], palette: bytes) -> bytes:
    """`palette` holds red, green and blue for each index."""
    height, width = indices.shape
    lines = np.zeros((height, width + 1), np.uint8)  # each starts with its filter: none
    lines[:, 1:] = indices
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, BIT_DEPTH, INDEXED_COLOUR),
        b"PLTE": palette,
        b"IDAT": zlib.compress(lines.tobytes(), FASTEST),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
