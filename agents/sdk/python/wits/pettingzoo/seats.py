"""The trained agents' seats in one run, taken a whole tick at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from wits import schema
from wits.packed import pack_in_chunks, unpack
from wits.runner.native import NativeSimulation
from wits.runner.run import Folder
from wits.runner.source import Source

FINISHED = schema.Decision(progress=schema.PROGRESS_FINISHED)


@dataclass
class Entry:
    name: str
    names: dict[int, str] = field(default_factory=dict)  # By number.
    profiles: list[schema.Profile] = field(default_factory=list)


class Seats(ABC):
    def __init__(self) -> None:
        self.tick = -1
        self.profiles: dict[str, schema.Profile] = {}
        self.removed: dict[str, tuple[schema.Profile, schema.Outcome]] = {}  # On the last step.
        self._percepts: dict[str, schema.Percept] = {}

    @abstractmethod
    def next_tick(self) -> dict[str, schema.Percept]:
        """Of the next tick on which any of the agents is in the world; none if the run ends."""

    @abstractmethod
    def answer(self, decisions: Mapping[str, schema.Decision]) -> None:
        """An agent without a decision has finished."""

    @abstractmethod
    def truth(self) -> Iterable[schema.Thing] | None:
        """Every agent and object as it is now, if that can be had."""

    @abstractmethod
    def close(self) -> None: ...

    def _add_seats(self, entry: Entry, given: schema.Welcome | schema.Cast) -> None:
        for profile in given.profiles:
            profile.team = profile.team or entry.name
        entry.profiles += given.profiles
        for seat in given.seats:
            entry.names[seat.agent] = seat.name
            self.profiles[seat.name] = entry.profiles[seat.profile]

    def _take(self, entry: Entry, frame: schema.FromBroker) -> None:
        match frame.WhichOneof("kind"):
            case "welcome":
                self._add_seats(entry, frame.welcome)
            case "turn":
                self.tick = frame.turn.tick
                for number, encoded in unpack(frame.turn.percepts):
                    self._percepts[entry.names[number]] = schema.Percept.FromString(encoded)
            case "cast":
                cast = frame.cast
                for number, outcome in zip(cast.removed, cast.last_outcomes, strict=True):
                    name = entry.names.pop(number)
                    self.removed[name] = (self.profiles.pop(name), outcome)
                self._add_seats(entry, cast)

    def _answers(
        self, entry: Entry, decisions: Mapping[str, schema.Decision]
    ) -> Iterator[schema.Answer]:
        pieces = (
            (number, decisions.get(name, FINISHED).SerializeToString())
            for number, name in entry.names.items()
            if name in self._percepts
        )
        for chunk in pack_in_chunks(pieces):
            yield schema.Answer(tick=self.tick, decisions=chunk)


class SeatsInProcess(Seats):
    def __init__(
        self, source: Source, settings: list[str], entries: Iterable[str], out: Folder | None
    ) -> None:
        super().__init__()
        self._native = NativeSimulation(source, settings)
        self._entries = [Entry(name) for name in entries]
        if out:
            self._native.record(out)

    def next_tick(self) -> dict[str, schema.Percept]:
        self._percepts, self.removed = {}, {}
        while True:
            for entry in self._entries:
                for frame in self._native.frames_for(entry.name):
                    self._take(entry, frame)
            if self._percepts or not self._native.step():
                return self._percepts

    def answer(self, decisions: Mapping[str, schema.Decision]) -> None:
        for entry in self._entries:
            for answer in self._answers(entry, decisions):
                self._native.answer(answer)
        self._native.step()

    def truth(self) -> Iterable[schema.Thing]:
        return self._native.state().things

    def close(self) -> None:
        self._native.close()
