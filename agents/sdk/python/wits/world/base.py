"""The class that a world extends."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from google.protobuf.message import Message

from wits import schema
from wits.scenario import lookup
from wits.world.report import Report


class World(ABC):
    """The truth of a run. It says what each tick brings by calling the methods below.

    The SDK rings the agents' alarms, wakes those with `wake: every tick`, and makes the digest's
    hash from the first state, the events, and whatever is passed to `changed`.
    """

    def __init__(self, stage: schema.Stage) -> None:
        self.stage = stage
        self.settings: dict[str, Any] = json.loads(stage.settings or "{}")
        self.scenario: dict[str, Any] = json.loads(stage.scenario or "{}")
        self.parameters: dict[str, Any] = lookup(self.scenario, "parameters") or {}
        self._report = Report(stage.agents, self.scenario)

    # What a subclass defines.

    @abstractmethod
    def start(self) -> None:
        """Makes tick 0, and calls `join` for each agent that is there."""

    @abstractmethod
    def step(self, decisions: Mapping[str, schema.Decision]) -> None:
        """Makes the next tick from the last one's actions and speech, in the agents' order."""

    @abstractmethod
    def state(self) -> Iterable[schema.Thing]:
        """Every place, agent and object, in full. `expect` is judged on the last state."""

    @abstractmethod
    def is_busy(self) -> bool:
        """Whether an action or a scheduled event is still to come, so that the run must go on."""

    def lose(self, agent: str) -> None:
        """The agent's process has failed, in a run that goes on without it."""
        self.leave(agent)

    def save(self) -> bytes:
        """The world's own state, for a snapshot. Define this and `restore`, or neither."""
        raise NotImplementedError(f"{type(self).__name__} defines no save()")

    def restore(self, saved: bytes) -> None:
        """Called on a new world, in place of `start`. The SDK restores the tick and the alarms."""
        raise NotImplementedError(f"{type(self).__name__} defines no restore()")

    # What it can call.

    @property
    def tick(self) -> int:
        """The tick that is being made."""
        return self._report.tick

    def join(self, agent: str) -> None:
        self._report.join(agent)

    def leave(self, agent: str) -> None:
        self._report.leave(agent)

    def spawn(self, entry: str, place: str = "", *, law: str = "") -> str:
        """A new agent from that entry under `agents`, which joins at once. Returns its name.

        `place` says where, and `law` names the reason, for `wits log` and `wits why`.
        """
        name, cause = self._report.spawn(entry), schema.Cause(law=law)
        self.record(schema.Event(kind="spawn", agent=name, object=entry, place=place, cause=cause))
        return name

    def remove(self, agent: str, place: str = "", *, law: str = "") -> None:
        """The agent is gone for good."""
        self._report.remove(agent)
        cause = schema.Cause(law=law)
        self.record(schema.Event(kind="remove", object=agent, place=place, cause=cause))

    def report(self, name: str, value: float) -> None:
        """For the scenario's `reported` measures."""
        self.record(schema.Event(kind="report", report=schema.Reading(name=name, value=value)))

    def percept(self, agent: str) -> schema.Percept:
        """This tick's percept of the agent, to be filled in. Asking for it wakes the agent."""
        return self._report.percept(agent)

    def is_awake(self, agent: str) -> bool:
        """Whether it has a percept or an alarm on this tick, and so can be told minor news free."""
        return self._report.is_awake(agent)

    def record(self, event: schema.Event) -> None:
        """For the journal, `wits log` and `expect`."""
        self._report.record(event)

    def changed(self, *values: Message | str | bytes | float) -> None:
        """Puts a change that has no event, such as a step of a walk, into the digest."""
        self._report.changes.add(*values)

    def carry(self, message: schema.Message, listeners: Collection[str], place: str = "") -> bool:
        """Delivers and records speech, and bounces it if it missed the one that it names.

        Returns whether it reached that one, or anyone if it names nobody.
        """
        speaker = message.sender
        said = schema.Event(kind="say", agent=speaker, place=place, message=message)
        said.recipients.extend(self._report.in_order(listeners))
        self.record(said)
        for listener in listeners:
            self.percept(listener).messages.append(message)
        if not message.to or message.to in listeners:
            return bool(listeners)
        bounce = self.percept(speaker).bounces.add(
            message_id=message.id,
            cause=schema.BOUNCE_CAUSE_OUT_OF_EARSHOT,
            to=message.to,
            conversation=message.conversation,
            copies=1,
        )
        self.record(schema.Event(kind="bounce", agent=speaker, place=place, bounce=bounce))
        return False
