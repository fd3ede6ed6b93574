"""A run in this process, one tick at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from wits import schema
from wits.agent import Agent
from wits.errors import CodeFailed, RunFailed, ScenarioError
from wits.host import Host
from wits.runner.casting import Cast, open_seats, outline_of
from wits.runner.launching import launch
from wits.runner.native import NativeSimulation
from wits.runner.past import Past
from wits.runner.run import Folder, Run
from wits.runner.source import Scenario, Settings, Source, settings_of
from wits.scenario import copies, lookup


class Simulation:
    """It takes what `simulate` takes, and comes to the same digest. It starts no program, so each
    entry that has one needs a class in `agents`."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        set: Settings = None,
        out: Folder | None = None,
        agents: Cast = None,
    ) -> None:
        source, settings = Source.of(scenario), settings_of(set, seed)
        entries = lookup(outline_of(source, settings)["scenario"], "agents") or {}
        for name, entry in entries.items():
            has_program = lookup(entry, "run") or lookup(entry, "llm")
            if has_program and copies(name, entry) and name not in (agents or {}):
                raise ScenarioError(
                    f"a Simulation starts no program, and {name} has one;"
                    " give it a class in `agents`, or use wits.simulate"
                )
        self._past = Past(
            name
            for name, entry in entries.items()
            if lookup(entry, "llm") or lookup(entry, "deterministic") is False
        )
        self._begin(NativeSimulation(source, settings + open_seats(entries, agents)), out, agents)

    def _begin(self, native: NativeSimulation, out: Folder | None, cast: Cast) -> None:
        self._native, self._cast = native, dict(cast or {})
        self.folder = native.record(out)
        self._hosts: dict[str, Host] = {}
        self._digests = [native.digest()]  # By tick.

    @property
    def tick(self) -> int:
        return len(self._digests) - 1

    @property
    def digest(self) -> str:
        return self._digests[-1]

    @property
    def has_ended(self) -> bool:
        return not self._native.close.alive or self._native.has_ended()

    @property
    def state(self) -> dict[str, schema.Thing]:
        """Every place, agent and object as it is now, by name. `wits.attributes` reads one."""
        return {thing.name: thing for thing in self._native.state().things}

    @property
    def events(self) -> list[schema.Event]:
        """What happened in the world on this tick."""
        return self._native.events()

    @property
    def agents(self) -> dict[str, Agent]:
        """The instances of your classes, by name, from their first turn until the run's end."""
        return {name: agent for host in self._hosts.values() for name, agent in host.agents.items()}

    @property
    def run(self) -> Run:
        """The run so far, for its `log`, `mind` and `why`."""
        return Run(self.folder)

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except CodeFailed as failure:
            self.close()
            raise failure.as_run_failure(self.folder) from failure.__cause__
        except BaseException:  # Such as Ctrl-C, which leaves the tick half done.
            self.close()
            raise

    def _take_turns(self) -> None:
        for entry, kind in self._cast.items():
            for frame in self._native.frames_for(entry):
                if frame.HasField("welcome"):
                    self._hosts[entry] = Host(kind, frame.welcome)
                self._answer(entry, self._past.handle(entry, self._hosts[entry], frame))
        for entry, host in self._hosts.items():
            self._answer(entry, host.answers(due_by=self.tick))

    def _answer(self, entry: str, replies: Iterator[schema.ToBroker]) -> None:
        for reply in replies:
            self._past.record(entry, reply.answer)
            self._native.answer(reply.answer)

    def step(self, ticks: int = 1) -> bool:
        """Moves on by so many ticks, or to the end. False if the run had ended before."""
        began_at = self.tick
        with self._closing_on_failure():
            while self.tick - began_at < ticks and not self._native.has_ended():
                self._take_turns()
                self._native.step()
                self._digests.append(self._native.digest())
        return self.tick > began_at

    def finish(self) -> Run:
        """Goes on to the end, and works out the measures and the result."""
        while self.step():
            pass
        with self._closing_on_failure():
            for host in self._hosts.values():
                host.stop()
        launch(["resume", str(self.folder)], self.folder, None)
        return self.run

    def fork(
        self,
        tick: int | None = None,
        *,
        seed: int | None = None,
        set: Settings = None,
        out: Folder | None = None,
    ) -> Self:
        """A new simulation at that tick, or at this one, which goes on by these settings."""
        tick = self.tick if tick is None else tick
        if not 0 <= tick <= self.tick:
            raise ScenarioError(f"there is no tick {tick} yet; fork at 0 to {self.tick}")
        fork = object.__new__(type(self))
        native = NativeSimulation(Source.of(self.folder), settings_of(set, seed), fork_at=tick)
        fork._past = self._past.before(tick)
        fork._begin(native, out, self._cast)
        fork.step(tick)
        if fork.digest != self._digests[tick]:
            fork.close()
            raise RunFailed(
                "the agents did otherwise when they lived their past again;"
                " have them draw only from `self.random`, or use `run.fork`",
                fork.folder,
            )
        return fork

    def close(self) -> None:
        """Leaves the run where it is. `Run.resume` can go on with it."""
        self._native.close()
        for host in self._hosts.values():
            host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
