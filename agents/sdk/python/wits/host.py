"""The agents of one process. Frames go in and frames come out; it has no socket."""

import functools
import inspect
import itertools
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wits import schema
from wits.agent import Agent
from wits.errors import CodeFailed, WitsError
from wits.packed import Piece, pack_in_chunks, unpack
from wits.percept import Percept
from wits.seat import SeatState
from wits.snapshots import has_save_code, no_snapshot, snapshot_frames

if TYPE_CHECKING:
    from wits.thinking import Thinkers


def is_concurrent(kind: type) -> bool:
    deciders = "step", "review"  # A MindAgent's step awaits its review.
    return any(inspect.iscoroutinefunction(getattr(kind, name, None)) for name in deciders)


@contextmanager
def _blaming(seat: SeatState) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise CodeFailed(seat.seat.name, seat.tick) from error


def _has_main(kind: type[Agent]) -> bool:
    return kind.main is not Agent.main and inspect.iscoroutinefunction(kind.main)


@functools.cache  # Or it would be most of what a birth costs.
def _check_hooks(kind: type[Agent]) -> None:
    if kind.step is Agent.step and not _has_main(kind):
        raise TypeError(f"{kind.__name__} needs a `step`, or an `async def main`")
    for hook in ("start", "stop", "save", "restore", "recall"):
        if inspect.iscoroutinefunction(getattr(kind, hook)):
            raise TypeError(f"`{hook}` cannot be async; only `step` and `main` can")


async def _live(agent: Agent) -> None:
    await agent.main()
    Agent.finish(agent)


def _answers(tick: int, decisions: Iterator[Piece]) -> Iterator[schema.ToBroker]:
    for chunk in pack_in_chunks(decisions):
        yield schema.ToBroker(answer=schema.Answer(tick=tick, decisions=chunk))


class Host:
    def __init__(self, make_agent: Callable[[], Agent], welcome: schema.Welcome) -> None:
        self._make_agent = make_agent
        self._welcome = welcome
        self._profiles: list[schema.Profile] = []
        self._seats: dict[int, SeatState] = {}
        self._agents: dict[int, Agent] = {}  # Those that have started.
        self._before_main: set[int] = set()  # Those of them that have yet to take a first step.
        self._tick = 0
        self.thinkers: Thinkers | None = None  # Once there has been an `async` step.
        self._add_seats(welcome)

    def handle(self, frame: schema.FromBroker) -> Iterator[schema.ToBroker]:
        """Handles turns, casts, snapshots and the past, and ignores other frames. The decision of
        an `async` step comes later, from `answers`."""
        match frame.WhichOneof("kind"):
            case "turn":
                self._tick = frame.turn.tick
                stepped = ((n, self._step(n, seen)) for n, seen in unpack(frame.turn.percepts))
                yield from _answers(self._tick, ((n, d) for n, d in stepped if d is not None))
            case "cast":
                for number in frame.cast.removed:
                    self._remove(number)
                self._add_seats(frame.cast)
            case "snapshot_request":
                yield from self.answers(due_by=math.inf)
                self._tick = frame.snapshot_request.tick
                yield from self._snapshot()
            case "restore":
                self._tick = frame.restore.tick
                for number, saved in unpack(frame.restore.states):
                    self._restore(number, saved)
            case "past":
                for turn in frame.past.turns:
                    self._recall_turn(turn)

    def answers(self, due_by: float = -1) -> Iterator[schema.ToBroker]:
        """Of the `async` steps that have ended. It waits for those that are due by that tick."""
        while self.thinkers:
            for tick, ended in itertools.groupby(sorted(self.thinkers.ended()), lambda e: e[0]):
                yield from _answers(tick, ((number, decision) for _, number, decision in ended))
            if not self.thinkers.wait(due_by):
                break

    def close(self) -> None:
        """Abandons the steps that are under way."""
        if self.thinkers:
            self.thinkers.close()

    @property
    def agents(self) -> dict[str, Agent]:
        """By name, those that have had a turn and are not removed."""
        return {self._seats[number].seat.name: agent for number, agent in self._agents.items()}

    def stop(self) -> None:
        """One agent's failure must not cost the others their results."""
        failures = []
        for number in sorted(self._agents):
            try:
                self._remove(number)
            except CodeFailed as failure:
                failures.append(failure)
        self.close()
        if failures:
            raise failures[0]

    def _add_seats(self, given: schema.Welcome | schema.Cast) -> None:
        self._profiles += given.profiles
        for seat in given.seats:
            self._seats[seat.agent] = SeatState(self._welcome, seat, self._profiles[seat.profile])

    def _remove(self, number: int) -> None:
        if self.thinkers:
            self.thinkers.cancel(number)
        seat = self._seat(number)
        del self._seats[number]
        self._before_main.discard(number)
        with _blaming(seat):
            if seat.coroutines:
                seat.coroutines.close()
            if number in self._agents:
                self._agents.pop(number).stop()

    def _seat(self, number: int) -> SeatState:
        if number not in self._seats:
            raise WitsError(f"the broker named agent number {number}, which is not in this process")
        seat = self._seats[number]
        seat.tick = self._tick
        return seat

    def _new_agent(self, seat: SeatState) -> Agent:
        agent = self._make_agent()
        if not isinstance(agent, Agent) or agent._seat_state is not None:
            raise TypeError("wits.run needs a subclass of Agent, or a function that makes new ones")
        _check_hooks(type(agent))  # type: ignore[arg-type]  # A class can be hashed.
        agent._seat_state = seat
        self._agents[seat.seat.agent] = agent
        return agent

    def _started(self, seat: SeatState) -> Agent:
        number = seat.seat.agent
        if number not in self._agents:
            self._new_agent(seat).start()
            if _has_main(type(self._agents[number])):
                self._before_main.add(number)
        return self._agents[number]

    def _step(self, number: int, encoded: bytes) -> bytes | None:
        seat = self._seat(number)
        try:  # Without `_blaming`, as this is the hot path.
            percept = schema.Percept.FromString(encoded)
            seat.perceive(percept)
            agent = self._started(seat)
            outcome = agent.step(Percept(percept))
            if outcome is None or not inspect.isawaitable(outcome):
                return self._conclude(seat, agent, outcome)
        except Exception as error:
            raise CodeFailed(seat.seat.name, seat.tick) from error
        self._think(seat, agent, outcome)
        return None

    def _think(self, seat: SeatState, agent: Agent, step: Awaitable[object]) -> None:
        from wits.thinking import Thinkers  # asyncio is slow to load, and few agents need it.

        async def decide() -> bytes:
            with _blaming(seat):
                return self._conclude(seat, agent, await step)

        self.thinkers = self.thinkers or Thinkers()
        due = math.inf if seat.profile.thinks_freely else seat.tick + seat.profile.thinks
        self.thinkers.begin(seat.seat.agent, seat.tick, due, decide())

    def _conclude(self, seat: SeatState, agent: Agent, ready_made: object) -> bytes:
        if isinstance(ready_made, schema.Decision):
            seat.adopt(ready_made)
        elif ready_made is not None:
            raise TypeError(f"step() must return a Decision or None, and not {ready_made!r}")
        if seat.seat.agent in self._before_main:
            self._before_main.remove(seat.seat.agent)
            Agent.begin(agent, _live(agent))
        seat.advance_coroutines()
        return seat.take_decision()

    def _recall_turn(self, turn: schema.PastTurn) -> None:
        if turn.percepts.agents != turn.decisions.agents:
            raise WitsError("the broker sent a past whose percepts and decisions disagree")
        self._tick = turn.tick
        pairs = zip(unpack(turn.percepts), unpack(turn.decisions), strict=True)
        for (number, seen), (_, decided) in pairs:
            self._recall(number, seen, decided)

    def _recall(self, number: int, seen: bytes, decided: bytes) -> None:
        seat = self._seat(number)
        with _blaming(seat):
            percept, decision = schema.Percept.FromString(seen), schema.Decision.FromString(decided)
            seat.perceive(percept)
            with seat.recalling(decision):
                self._started(seat)._catch_up(Percept(percept), decision)

    def _snapshot(self) -> Iterator[schema.ToBroker]:
        # A coroutine cannot be saved. It comes back by living through its past.
        is_waiting = self._before_main or any(seat.coroutines for seat in self._seats.values())
        if not is_waiting and all(has_save_code(type(a), Agent) for a in self._agents.values()):
            yield from snapshot_frames(self._tick, map(self._save, sorted(self._agents)))
        else:
            yield no_snapshot(self._tick)

    def _save(self, number: int) -> tuple[int, bytes]:
        seat = self._seat(number)
        with _blaming(seat):
            return number, seat.save() + self._agents[number].save()

    def _restore(self, number: int, saved: bytes) -> None:
        seat = self._seat(number)
        with _blaming(seat):
            if number in self._agents:
                self._agents[number].stop()
            self._new_agent(seat).restore(seat.restore(saved))
