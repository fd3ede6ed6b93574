"""Gathers what a world says of one tick, and cuts it into frames."""

import json
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import TypeVar

from google.protobuf.message import Message

from wits import schema
from wits.packed import pack_in_chunks
from wits.scenario import copies, folded, lookup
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
        self.changes = Changes()
        self.alarms: dict[str, int] = {}
        self._numbers = {name: number for number, name in enumerate(agents)}
        self._restless = {
            name
            for group, entry in (lookup(scenario, "agents") or {}).items()
            if folded(lookup(entry, "wake")) == "every tick"
            for name in copies(group, entry)
        }
        self._came_or_went: dict[int, bool] = {}
        self._percepts: dict[int, schema.Percept] = {}
        self._events: list[schema.Event] = []

    def _number(self, agent: str) -> int:
        if agent not in self._numbers:
            raise KeyError(f"the scenario has no agent named {agent!r}")
        return self._numbers[agent]

    def in_order(self, agents: Iterable[str]) -> list[str]:
        return sorted(agents, key=self._number)

    def join(self, agent: str) -> None:
        self._came_or_went[self._number(agent)] = True
        self.percept(agent).joined = True

    def leave(self, agent: str) -> None:
        self._came_or_went[self._number(agent)] = False

    def percept(self, agent: str) -> schema.Percept:
        return self._percepts.setdefault(self._number(agent), schema.Percept())

    def is_awake(self, agent: str) -> bool:
        rings = self.alarms.get(agent, self.tick + 1) <= self.tick
        return rings or agent in self._restless or self._number(agent) in self._percepts

    def record(self, event: schema.Event) -> None:
        self._events.append(deepcopy(event))
        self.changes.add(event)

    def save(self) -> bytes:
        return json.dumps(self.alarms).encode() + b"\n"

    def restore(self, tick: int, saved: bytes) -> bytes:
        """Returns what follows the bytes that `save` made."""
        alarms, _, rest = saved.partition(b"\n")
        self.tick, self.alarms = tick, json.loads(alarms)
        return rest

    def forget_news(self) -> None:
        self.changes = Changes()
        self._came_or_went, self._percepts, self._events = {}, {}, []

    def take_batches(self, busy: bool) -> list[schema.Batch]:
        busy = busy or any(percept.ByteSize() for percept in self._percepts.values())
        for agent in filter(self.is_awake, [*self._restless, *self.alarms]):
            self.percept(agent)
        self.alarms = {agent: due for agent, due in self.alarms.items() if due > self.tick}
        pieces = ((n, self._percepts[n].SerializeToString()) for n in sorted(self._percepts))
        batches = [schema.Batch(events=events) for events in in_chunks(self._events)]
        batches += [schema.Batch(percepts=percepts) for percepts in pack_in_chunks(pieces)]
        last = batches[-1] if batches else schema.Batch()
        for number, came in sorted(self._came_or_went.items()):
            (last.joined if came else last.left).append(number)
        last.changes, last.busy = self.changes.take_hash(), busy
        batches = batches or [last]
        for batch in batches:
            batch.tick, batch.more = self.tick, batch is not last
        self.forget_news()
        return batches
