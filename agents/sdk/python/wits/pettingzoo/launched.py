"""The seats of a run that has programs of its own, and so needs `wits run`."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from wits import schema
from wits.errors import RunFailed, WitsError
from wits.link import Link, wait_for_any
from wits.pettingzoo.seats import Entry, Seats
from wits.runner.casting import wait_for_seats
from wits.runner.command import Command
from wits.runner.launching import PATIENCE_SECONDS
from wits.runner.run import Folder
from wits.runner.source import Source

GRACE_SECONDS = 0.1


class RunEnded(Exception):
    """It ended normally."""


class LaunchedSeats(Seats):
    def __init__(self, source: Source, settings: list[str], out: Folder | None) -> None:
        super().__init__()
        self._entries: dict[Link, Entry] = {}
        scratch = Path(tempfile.mkdtemp(prefix="wits-"))
        folder = Path(out or scratch / "run").absolute()
        words = ["run", source.path, f"--out={folder}", *(f"--set={each}" for each in settings)]
        self._command = Command(words, source, scratch)
        with self._explaining_failure():
            if not (offer := wait_for_seats(self._command, folder)):
                raise WitsError("the run did not start")
            for opened in offer["seats"]:
                link = Link(offer["broker"], opened["token"], births=True)
                self._entries[link] = Entry(opened["entry"])
                self._add_seats(self._entries[link], link.welcome)

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        """Adds the launcher's own account, which it gives as it ends."""
        try:
            yield
        except WitsError as error:
            self._command.ends_within(PATIENCE_SECONDS)
            explained = RunFailed(f"{error}\n{self._command.complaints()}".strip())
            self.close()
            raise explained from None
        except KeyboardInterrupt:
            self.close()
            raise

    def next_tick(self) -> dict[str, schema.Percept]:
        with self._explaining_failure():
            try:
                self._gather_percepts()
            except RunEnded:
                self._percepts = {}
        return self._percepts

    def _gather_percepts(self) -> None:
        were_present, self._percepts = self._percepts, {}
        self.removed = {}
        while not self._percepts:
            if link := wait_for_any(self._entries):
                self._receive(link)
        for link, entry in self._entries.items():
            # A link without seats may be about to hear of a birth.
            while (missing := entry.names.values() - self._percepts.keys()) or not entry.names:
                is_expected = not missing.isdisjoint(were_present)
                if not link.has_news(GRACE_SECONDS if is_expected else 0):
                    self._drain(link)
                    break
                self._receive(link)

    def _drain(self, link: Link) -> None:
        """An agent with no turn yet is absent, or its turn is slow, and no clock can tell which.

        The broker sends a tick's turns all at once, so its refusal of a second hello follows them.
        """
        link.send(schema.ToBroker(hello=schema.Hello()))
        while self._receive(link).refusal.cause != schema.REFUSAL_CAUSE_REPEATED:
            pass

    def _receive(self, link: Link) -> schema.FromBroker:
        frame = link.receive()
        if frame.HasField("end"):
            raise WitsError(frame.end.reason) if frame.end.reason else RunEnded()
        if frame.HasField("refusal") and frame.refusal.cause != schema.REFUSAL_CAUSE_REPEATED:
            raise WitsError(f"the broker refused something: {frame.refusal.detail}")
        self._take(self._entries[link], frame)
        return frame

    def answer(self, decisions: Mapping[str, schema.Decision]) -> None:
        for link, entry in self._entries.items():
            for answer in self._answers(entry, decisions):
                link.send(schema.ToBroker(answer=answer))

    def truth(self) -> None:
        return None

    def close(self) -> None:
        self._command.close()  # First, so that it does not take the links' closing for a loss.
        for link in self._entries:
            link.close()
