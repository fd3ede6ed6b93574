"""What the SDK keeps for one agent, apart from the agent's own attributes."""

import json
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from wits import schema
from wits.coroutines import Coroutines
from wits.inbox import Inbox
from wits.revised import Revised
from wits.scene import Value, attributes
from wits.stream import RandomStream

Feeling = tuple[str, str]  # A stream and a token.

# The random state, the messages sent, the notes made, and the length of the JSON that follows.
_SAVED = struct.Struct("<4Q")


def feelings(sensations: Iterable[schema.Sensation]) -> list[Feeling]:
    return [(sensation.stream, sensation.token) for sensation in sensations]


def felt_after(felt: tuple[Feeling, ...], percept: schema.Percept) -> tuple[Feeling, ...]:
    if percept.joined:  # An agent that left was not told of what stopped then.
        felt = ()
    if not percept.HasField("sensing"):
        return felt
    lasting = {*felt} - {*feelings(percept.sensing.stopped)}
    # Sorted, since the order of a set of strings differs from one process to the next.
    return tuple(sorted(lasting.union(feelings(percept.sensing.started))))


class SeatState:
    def __init__(self, welcome: schema.Welcome, seat: schema.Seat, profile: schema.Profile) -> None:
        self.welcome = welcome
        self.seat = seat
        self.profile = profile
        self.random = RandomStream(seat.random_state)
        self.tick = 0
        self.feels: tuple[Feeling, ...] = ()
        self._own: schema.Thing | dict[str, Value] = {}  # Read only when it is asked for.
        self.ties: dict[str, list[str]] = {}
        self.messages_sent = 0
        self.notes_made = 0
        self.percept = schema.Percept()
        self.decision = schema.Decision()
        self.coroutines: Coroutines | None = None  # While it has any.
        self._settings, self._parameters = Revised(), Revised()

    @cached_property
    def inbox(self) -> Inbox:
        return Inbox()

    @property
    def attributes(self) -> dict[str, Value]:
        if not isinstance(self._own, dict):
            self._own = attributes(self._own)
        return self._own

    @property
    def settings(self) -> dict[str, Any]:
        return self._settings.at(self.tick, self.profile.settings, self.profile.revisions)

    @property
    def parameters(self) -> dict[str, Any]:
        return self._parameters.at(self.tick, self.welcome.parameters, self.welcome.revisions)

    def advance_coroutines(self) -> None:
        if not self.coroutines:
            return
        self.inbox.add(self.percept, self.seat.name)
        if until := self.coroutines.advance():
            self.decision.alarms.add(tick=until)
        if not self.coroutines.alive:
            self.coroutines, self.inbox = None, Inbox()

    def perceive(self, percept: schema.Percept) -> None:
        self.percept = percept
        self.feels = felt_after(self.feels, percept)
        if percept.joined or percept.HasField("own"):
            self._own = percept.own
        if percept.joined or percept.HasField("ties"):
            self.ties = {}
            for tie in percept.ties.ties:
                self.ties.setdefault(tie.by, []).append(tie.to)

    def send(self, message: schema.Message) -> int:
        """Returns the id that the broker will stamp on it."""
        self.messages_sent += 1
        self.decision.messages.append(message)
        return self.messages_sent

    def adopt(self, ready_made: schema.Decision) -> None:
        """Lays a whole decision over what the step has decided otherwise."""
        if ready_made.HasField("action"):
            self.decision.ClearField("action")  # Merging would mix the two actions' fields.
        self.decision.MergeFrom(ready_made)
        self.messages_sent += len(ready_made.messages)
        self.notes_made = max([self.notes_made, *(note.id for note in ready_made.notes)])

    @contextmanager
    def recalling(self, past: schema.Decision) -> Iterator[None]:
        """Only the past decision counts: it already holds what `start` said and noted."""
        sent = self.messages_sent + len(past.messages)
        made = max([self.notes_made, *(note.id for note in past.notes)])
        yield
        self.messages_sent, self.notes_made, self.decision = sent, made, schema.Decision()

    def take_decision(self) -> bytes:
        encoded = self.decision.SerializeToString()
        if encoded:
            self.decision = schema.Decision()
        return encoded

    def save(self) -> bytes:
        kept = json.dumps({"feels": self.feels, "own": self.attributes, "ties": self.ties}).encode()
        return _SAVED.pack(self.random.state, self.messages_sent, self.notes_made, len(kept)) + kept

    def restore(self, saved: bytes) -> bytes:
        """Returns what follows the bytes that `save` made."""
        self.random.state, self.messages_sent, self.notes_made, size = _SAVED.unpack_from(saved)
        end = _SAVED.size + size
        kept = json.loads(saved[_SAVED.size : end])
        if isinstance(kept, list):  # As 0.1.0 saved it.
            kept = {"feels": kept, "own": {}, "ties": {}}
        self.feels = tuple((stream, token) for stream, token in kept["feels"])
        self._own, self.ties = kept["own"], kept["ties"]
        return saved[end:]
