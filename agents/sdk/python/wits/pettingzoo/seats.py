"""The open seats of one run, taken a whole tick at a time."""

from collections.abc import Mapping
from typing import Any

from wits import schema
from wits.errors import WitsError
from wits.link import Link, wait_for_any
from wits.packed import pack_in_chunks, unpack

GRACE_SECONDS = 0.1


class RunEnded(Exception):
    """It ended normally."""


class OpenSeats:
    def __init__(self) -> None:
        self.tick = -1
        self.profiles: dict[str, schema.Profile] = {}
        self.removed: dict[str, tuple[schema.Profile, schema.Outcome]] = {}  # On the last step.
        self._names: dict[Link, dict[int, str]] = {}
        self._profiles: dict[Link, list[schema.Profile]] = {}
        self._percepts: dict[str, schema.Percept] = {}

    def claim(self, offer: Any) -> None:
        """Takes all that a seats.json offers."""
        for opened in offer["seats"]:
            link = Link(offer["broker"], opened["token"], births=True)
            self._names[link], self._profiles[link] = {}, []
            self._add_seats(link, link.welcome)

    def _add_seats(self, link: Link, given: schema.Welcome | schema.Cast) -> None:
        self._profiles[link] += given.profiles
        for seat in given.seats:
            self._names[link][seat.agent] = seat.name
            self.profiles[seat.name] = self._profiles[link][seat.profile]

    def next_tick(self) -> dict[str, schema.Percept]:
        """Waits for the next tick on which any of the agents is in the world."""
        were_present, self._percepts = self._percepts, {}
        self.removed = {}
        while not self._percepts:
            self._receive(wait_for_any(self._names))
        for link, names in self._names.items():
            # A link without seats may be about to hear of a birth.
            while (missing := names.values() - self._percepts.keys()) or not names:
                is_expected = not missing.isdisjoint(were_present)
                if not link.has_news(GRACE_SECONDS if is_expected else 0):
                    self._drain(link)
                    break
                self._receive(link)
        return self._percepts

    def _drain(self, link: Link) -> None:
        """An agent with no turn yet is absent, or its turn is slow, and no clock can tell which.

        The broker sends a tick's turns all at once, so its refusal of a second hello follows them.
        """
        link.send(schema.ToBroker(hello=schema.Hello()))
        while self._receive(link).refusal.cause != schema.REFUSAL_CAUSE_REPEATED:
            pass

    def _receive(self, link: Link) -> schema.FromBroker:
        frame = link.receive()
        match frame.WhichOneof("kind"):
            case "turn":
                self.tick = frame.turn.tick
                for number, encoded in unpack(frame.turn.percepts):
                    self._percepts[self._names[link][number]] = schema.Percept.FromString(encoded)
            case "cast":
                cast = frame.cast
                for number, outcome in zip(cast.removed, cast.last_outcomes, strict=True):
                    name = self._names[link].pop(number)
                    self.removed[name] = (self.profiles.pop(name), outcome)
                self._add_seats(link, cast)
            case "end":
                raise WitsError(frame.end.reason) if frame.end.reason else RunEnded()
            case "refusal" if frame.refusal.cause != schema.REFUSAL_CAUSE_REPEATED:
                raise WitsError(f"the broker refused something: {frame.refusal.detail}")
        return frame

    def answer(self, decisions: Mapping[str, schema.Decision]) -> None:
        """An agent without a decision has finished."""
        finished = schema.Decision(progress=schema.PROGRESS_FINISHED)
        for link, names in self._names.items():
            pieces = (
                (number, decisions.get(name, finished).SerializeToString())
                for number, name in names.items()
                if name in self._percepts
            )
            for chunk in pack_in_chunks(pieces):
                link.send(schema.ToBroker(answer=schema.Answer(tick=self.tick, decisions=chunk)))

    def close(self) -> None:
        for link in self._names:
            link.close()
