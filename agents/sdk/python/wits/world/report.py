"""Gathers what a world says of one tick, and cuts it into frames."""

import json
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import TypeVar

from google.protobuf.message import Message

from wits import schema
from wits.packed import pack_in_chunks
from wits.world.cast import Cast
from wits.world.changes import Changes

Part = TypeVar("Part", bound=Message)
PARTS_CHUNK_BYTES = 1 << 20  # The broker also bounds a frame's parts, which can be tiny.


def in_chunks(parts: Iterable[Part]) -> Iterator[list[Part]]:
    chunk: list[Part] = []
    size = 0
    for part in parts:
        chunk.append(part)
        size += part.ByteSize()
        if size >= PARTS_CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


class Report:
    def __init__(self, agents: Sequence[str], scenario: object) -> None:
        self.tick = 0
        self.alarms: dict[str, int] = {}
        self.cast = Cast(agents, scenario)
        self.forget_news()

    def in_order(self, agents: Iterable[str]) -> list[str]:
        return sorted(agents, key=self.cast.number)

    def spawn(self, entry: str) -> str:
        self._born.append(self.cast.add(entry))
        self.join(self._born[-1].name)
        return self._born[-1].name

    def remove(self, agent: str) -> None:
        self.leave(agent)
        self._removed.add(self.cast.number(agent))

    def join(self, agent: str) -> None:
        self._came_or_went[self.cast.number(agent)] = True
        self.percept(agent).joined = True

    def leave(self, agent: str) -> None:
        self._came_or_went[self.cast.number(agent)] = False

    def percept(self, agent: str) -> schema.Percept:
        return self._percepts.setdefault(self.cast.number(agent), schema.Percept())

    def is_awake(self, agent: str) -> bool:
        rings = self.alarms.get(agent, self.tick + 1) <= self.tick
        return rings or agent in self.cast.restless or self.cast.number(agent) in self._percepts

    def record(self, event: schema.Event) -> None:
        self._events.append(deepcopy(event))
        self.changes.add(event)

    def save(self) -> bytes:
        return json.dumps([self.alarms, self.cast.save()]).encode() + b"\n"

    def restore(self, tick: int, saved: bytes) -> bytes:
        """Returns what follows the bytes that `save` made."""
        line, _, rest = saved.partition(b"\n")
        kept = json.loads(line)
        # 0.1.0 saved the alarms alone.
        self.alarms, cast = kept if isinstance(kept, list) else (kept, self.cast.save())
        self.cast.restore(cast)
        self.tick = tick
        return rest

    def forget_news(self) -> None:
        self.changes = Changes()
        self._came_or_went: dict[int, bool] = {}
        self._percepts: dict[int, schema.Percept] = {}
        self._events: list[schema.Event] = []
        self._born: list[schema.Birth] = []
        self._removed: set[int] = set()

    def take_batches(self, busy: bool) -> list[schema.Batch]:
        busy = busy or any(percept.ByteSize() for percept in self._percepts.values())
        for agent in filter(self.is_awake, [*self.cast.restless, *self.alarms]):
            self.percept(agent)
        self.alarms = {agent: due for agent, due in self.alarms.items() if due > self.tick}
        pieces = ((n, self._percepts[n].SerializeToString()) for n in sorted(self._percepts))
        batches = [schema.Batch(born=born) for born in in_chunks(self._born)]
        batches += [schema.Batch(events=events) for events in in_chunks(self._events)]
        batches += [schema.Batch(percepts=percepts) for percepts in pack_in_chunks(pieces)]
        last = batches[-1] if batches else schema.Batch()
        for number, came in sorted(self._came_or_went.items()):
            (last.joined if came else last.left).append(number)
        for number in sorted(self._removed):
            last.removed.append(number)
            self.alarms.pop(self.cast.names[number], None)
            self.cast.release(number)
        last.changes, last.busy = self.changes.take_hash(), busy
        batches = batches or [last]
        for batch in batches:
            batch.tick, batch.more = self.tick, batch is not last
        self.forget_news()
        return batches
