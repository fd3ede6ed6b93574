"""Reading and writing Packed: one encoded message for each of some agents, in columns."""

from collections.abc import Iterable, Iterator

from wits import schema
from wits.errors import WitsError

CHUNK_BYTES = 4 << 20  # Well below the broker's limit on a frame.
OVERHEAD_BYTES = 8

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
    """Each chunk fits in a frame. No pieces make no chunk."""
    chunk: list[Piece] = []
    size = 0
    for piece in pieces:
        chunk.append(piece)
        size += len(piece[1]) + OVERHEAD_BYTES
        if size >= CHUNK_BYTES:
            yield pack(chunk)
            chunk, size = [], 0
    if chunk:
        yield pack(chunk)
