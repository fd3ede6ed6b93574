"""Reading and writing Packed: one encoded message for each of some agents, in columns."""

import time
from collections.abc import Iterable, Iterator

from wits import schema
from wits.errors import WitsError

CHUNK_BYTES = 4 << 20  # Well below the broker's limit on a frame.
OVERHEAD_BYTES = 8
LONGEST_HOLD_SECONDS = 0.02  # Each answer starts the deadline afresh for the agents that are left.

Piece = tuple[int, bytes]


def unpack(packed: schema.Packed) -> Iterator[Piece]:
    joined = packed.joined
    if len(packed.agents) != len(packed.lengths) or sum(packed.lengths) != len(joined):
        raise WitsError("the broker sent a frame whose columns disagree")
    start = 0
    for agent, length in zip(packed.agents, packed.lengths, strict=True):
        yield agent, joined[start : start + length]
        start += length


def pack(pieces: Iterable[Piece]) -> schema.Packed:
    listed = list(pieces)
    return schema.Packed(
        agents=[agent for agent, _ in listed],
        lengths=[len(encoded) for _, encoded in listed],
        joined=b"".join(encoded for _, encoded in listed),
    )


def pack_in_chunks(pieces: Iterable[Piece]) -> Iterator[schema.Packed]:
    """Each chunk fits in a frame, and none is held back while pieces are slow to come."""
    chunk: list[Piece] = []
    size, began_at = 0, time.monotonic()
    for piece in pieces:
        chunk.append(piece)
        size += len(piece[1]) + OVERHEAD_BYTES
        if size >= CHUNK_BYTES or time.monotonic() - began_at > LONGEST_HOLD_SECONDS:
            yield pack(chunk)
            chunk, size, began_at = [], 0, time.monotonic()
    if chunk:
        yield pack(chunk)
