"""Takes a journal apart as docs/formats.md describes it, and puts it together again."""

import ctypes
import struct
import zlib

ZSTD = ctypes.CDLL("libzstd.so.1")
HEADER_BYTES = BLOCK_HEADER_BYTES = 12


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, contents):
    return varint(number << 3 | 2) + varint(len(contents)) + contents


def through_zstd(function, contents, *level):
    out = ctypes.create_string_buffer(1000 + 100 * len(contents))
    sizes = ctypes.c_size_t(len(out)), ctypes.c_size_t(len(contents))
    size = function(out, sizes[0], contents, sizes[1], *level)
    assert size >= 0
    return out.raw[:size]


def pieces(joined, header_bytes):
    """Blocks or records: each follows a header that starts with its length."""
    while joined:
        end = header_bytes + struct.unpack_from("<I", joined)[0]
        yield joined[header_bytes:end]
        joined = joined[end:]


def block_of(record):
    packed = through_zstd(ZSTD.ZSTD_compress, struct.pack("<I", len(record)) + record, 1)
    size = struct.pack("<I", len(packed))
    return size + struct.pack("<II", zlib.crc32(size), zlib.crc32(packed)) + packed


def records_of(path):
    frames = b"".join(pieces(path.read_bytes()[HEADER_BYTES:], BLOCK_HEADER_BYTES))
    return pieces(through_zstd(ZSTD.ZSTD_decompress, frames), 4)


def rewrite(path, change, to=None):
    """`change` turns each record into a list of them."""
    blocks = [block_of(changed) for record in records_of(path) for changed in change(record)]
    (to or path).write_bytes(path.read_bytes()[:HEADER_BYTES] + b"".join(blocks))
