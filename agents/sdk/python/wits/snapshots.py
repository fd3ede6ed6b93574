"""What agents and worlds share about snapshots."""

from collections.abc import Iterable, Iterator

from wits import schema
from wits.packed import CHUNK_BYTES, OVERHEAD_BYTES, Piece, pack


def has_save_code(kind: object, base: type) -> bool:
    """Whether `kind` is a class that replaces both the `save` and the `restore` of `base`."""
    return (
        isinstance(kind, type)
        and issubclass(kind, base)
        and all(getattr(kind, name) is not getattr(base, name) for name in ("save", "restore"))
    )


def snapshot_frames(tick: int, states: Iterable[Piece]) -> Iterator[schema.ToBroker]:
    """A state that does not fit goes on in the next frame, under the same number."""
    pieces: list[Piece] = []
    room = CHUNK_BYTES
    for number, state in states:
        done = 0
        while done < len(state):
            if room <= 0:
                full = schema.Snapshot(tick=tick, states=pack(pieces), more=True)
                yield schema.ToBroker(snapshot=full)
                pieces, room = [], CHUNK_BYTES
            piece = state[done : done + room]
            pieces.append((number, piece))
            done += len(piece)
            room -= len(piece) + OVERHEAD_BYTES
    yield schema.ToBroker(snapshot=schema.Snapshot(tick=tick, states=pack(pieces)))


def no_snapshot(tick: int) -> schema.ToBroker:
    return schema.ToBroker(snapshot=schema.Snapshot(tick=tick, unsupported=True))
