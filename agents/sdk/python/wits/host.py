"""The agents of one process. Frames go in and frames come out; it has no socket."""

import inspect
from collections.abc import Callable, Iterator

from wits import schema
from wits.agent import Agent
from wits.errors import CodeFailed, WitsError
from wits.packed import pack_in_chunks, unpack
from wits.percept import Percept
from wits.seat import SeatState
from wits.snapshots import has_save_code, no_snapshot, snapshot_frames


def _has_main(agent: Agent) -> bool:
    return type(agent).main is not Agent.main and inspect.iscoroutinefunction(agent.main)


async def _live(agent: Agent) -> None:
    await agent.main()
    Agent.finish(agent)


class Host:
    def __init__(self, make_agent: Callable[[], Agent], welcome: schema.Welcome) -> None:
        self._make_agent = make_agent
        self._welcome = welcome
        self._profiles: list[schema.Profile] = []
        self._seats: dict[int, SeatState] = {}
        self._agents: dict[int, Agent] = {}  # Those that have started.
        self._before_main: set[int] = set()  # Those of them that have yet to take a first step.
        self._tick = 0
        self._add_seats(welcome)

    def handle(self, frame: schema.FromBroker) -> Iterator[schema.ToBroker]:
        """Handles turns, casts, snapshots and the past, and ignores other frames."""
        match frame.WhichOneof("kind"):
            case "turn":
                self._tick = frame.turn.tick
                decisions = ((n, self._step(n, seen)) for n, seen in unpack(frame.turn.percepts))
                for chunk in pack_in_chunks(decisions):
                    yield schema.ToBroker(answer=schema.Answer(tick=self._tick, decisions=chunk))
            case "cast":
                for number in frame.cast.removed:
                    self._remove(number)
                self._add_seats(frame.cast)
            case "snapshot_request":
                self._tick = frame.snapshot_request.tick
                yield from self._snapshot()
            case "restore":
                self._tick = frame.restore.tick
                for number, saved in unpack(frame.restore.states):
                    self._restore(number, saved)
            case "past":
                for turn in frame.past.turns:
                    self._recall_turn(turn)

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
        if failures:
            raise failures[0]

    def _add_seats(self, given: schema.Welcome | schema.Cast) -> None:
        self._profiles += given.profiles
        for seat in given.seats:
            self._seats[seat.agent] = SeatState(self._welcome, seat, self._profiles[seat.profile])

    def _remove(self, number: int) -> None:
        seat = self._seat(number)
        del self._seats[number]
        self._before_main.discard(number)
        try:
            if seat.coroutines:
                seat.coroutines.close()
            if number in self._agents:
                self._agents.pop(number).stop()
        except Exception as error:
            raise CodeFailed(seat.seat.name, self._tick) from error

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
        if type(agent).step is Agent.step and not _has_main(agent):
            raise TypeError(f"{type(agent).__name__} needs a `step`, or an `async def main`")
        agent._seat_state = seat
        self._agents[seat.seat.agent] = agent
        return agent

    def _started(self, seat: SeatState) -> Agent:
        number = seat.seat.agent
        if number not in self._agents:
            self._new_agent(seat).start()
            if _has_main(self._agents[number]):
                self._before_main.add(number)
        return self._agents[number]

    def _step(self, number: int, encoded: bytes) -> bytes:
        seat = self._seat(number)
        try:
            percept = schema.Percept.FromString(encoded)
            seat.perceive(percept)
            agent = self._started(seat)
            ready_made = agent.step(Percept(percept))
            if isinstance(ready_made, schema.Decision):
                seat.adopt(ready_made)
            elif ready_made is not None:
                raise TypeError(f"step() must return a Decision or None, and not {ready_made!r}")
            if number in self._before_main:
                self._before_main.remove(number)
                Agent.begin(agent, _live(agent))
            seat.advance_coroutines()
        except Exception as error:
            raise CodeFailed(seat.seat.name, self._tick) from error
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
        try:
            percept, decision = schema.Percept.FromString(seen), schema.Decision.FromString(decided)
            seat.perceive(percept)
            with seat.recalling(decision):
                self._started(seat)._catch_up(Percept(percept), decision)
        except Exception as error:
            raise CodeFailed(seat.seat.name, self._tick) from error

    def _snapshot(self) -> Iterator[schema.ToBroker]:
        # A coroutine cannot be saved. It comes back by living through its past.
        is_waiting = self._before_main or any(seat.coroutines for seat in self._seats.values())
        if not is_waiting and all(has_save_code(type(a), Agent) for a in self._agents.values()):
            yield from snapshot_frames(self._tick, map(self._save, sorted(self._agents)))
        else:
            yield no_snapshot(self._tick)

    def _save(self, number: int) -> tuple[int, bytes]:
        seat = self._seat(number)
        try:
            return number, seat.save() + self._agents[number].save()
        except Exception as error:
            raise CodeFailed(seat.seat.name, self._tick) from error

    def _restore(self, number: int, saved: bytes) -> None:
        seat = self._seat(number)
        try:
            if number in self._agents:
                self._agents[number].stop()
            self._new_agent(seat).restore(seat.restore(saved))
        except Exception as error:
            raise CodeFailed(seat.seat.name, self._tick) from error
