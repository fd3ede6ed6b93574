"""The class that an agent extends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from wits import schema
from wits.oneof import set_by_type
from wits.percept import Percept
from wits.scene import Time, Value, time_at
from wits.seat import Feeling, SeatState
from wits.stream import RandomStream
from wits.talk import Act, Content, Message, compose

Source: TypeAlias = Literal["reasoned", "given", "seen", "told", "common sense"]
Change: TypeAlias = (
    str
    | schema.Note
    | schema.Place
    | schema.Thing
    | schema.Rates
    | schema.Classification
    | schema.TaskReport
    | schema.Intent
    | schema.LessonReport
    | schema.LearnedRule
    | schema.ForgottenRule
    | schema.Match
    | schema.Concepts
    | schema.Affordance
    | schema.Sighting
    | schema.Reading
)
Known = TypeVar("Known")


class known(Generic[Known]):  # noqa: N801
    """A property that gives way to an attribute, since agents often use these names themselves."""

    def __init__(self, read: "Callable[[Agent], Known]") -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, agent: "Agent", owner: type) -> Known:
        return self if agent is None else self._read(agent)


class Agent(ABC):
    """One agent. A process may host many, so keep what it knows in `self`, and not in globals.

    It sleeps until its action ends, something new reaches it, or its alarm rings.
    """

    _seat_state: SeatState | None = None

    # What a subclass defines. Only `step` is required.

    def start(self) -> None:  # noqa: B027
        """Called just before the first step, as part of that turn."""

    @abstractmethod
    def step(self, percept: Percept) -> schema.Decision | None:
        """Decides, by calling the methods below. To decide nothing is to carry on.

        It may also return a whole decision, which is laid over the result of those calls.
        """

    def stop(self) -> None:  # noqa: B027
        """Called when the run is over, or the agent has been removed from it."""

    def save(self) -> bytes:
        """The agent's own state, for a snapshot. Define this and `restore`, or neither."""
        raise NotImplementedError(f"{type(self).__name__} defines no save()")

    def restore(self, saved: bytes) -> None:
        """Called on a new agent, in place of `start`."""
        raise NotImplementedError(f"{type(self).__name__} defines no restore()")

    def recall(self, tick: int, percept: Percept, decision: schema.Decision) -> None:  # noqa: B027
        """A restarted seat with `deterministic: false` is told each past turn here, after `start`
        or `restore`, and is not asked again. Whatever it decides meanwhile is dropped."""

    def _catch_up(self, percept: Percept, decision: schema.Decision) -> None:
        self.recall(self.tick, percept, decision)

    # What it knows without perceiving.

    @property
    def _seated(self) -> SeatState:
        if self._seat_state is None:
            raise RuntimeError("an agent has no seat yet in __init__; do this in start()")
        return self._seat_state

    @property
    def name(self) -> str:
        return self._seated.seat.name

    @property
    def tick(self) -> int:
        return self._seated.tick

    @property
    def settings(self) -> dict[str, Any]:
        """Its `settings` in the scenario."""
        return self._seated.settings

    @known
    def parameters(self) -> dict[str, Any]:
        """The scenario's `parameters`."""
        return self._seated.parameters

    @known
    def seed(self) -> int:
        """The run's. For randomness of its own, it has `random`."""
        return self._seated.welcome.seed

    @known
    def time(self) -> Time:
        """Without a `clock`, it is always the first midnight."""
        return time_at(self._seated.welcome.clock, self.tick)

    @known
    def attributes(self) -> dict[str, Value]:
        """Its own, as it last perceived them."""
        return self._seated.attributes

    @known
    def ties(self) -> dict[str, list[str]]:
        """By network: whom it is tied to, oldest first."""
        return self._seated.ties

    @property
    def random(self) -> RandomStream:
        """Its own stream, the only randomness that keeps a run repeatable."""
        return self._seated.random

    @property
    def feels(self) -> tuple[Feeling, ...]:
        """Each sensation that has started and not stopped, as (stream, token), sorted."""
        return self._seated.feels

    @property
    def profile(self) -> schema.Profile:
        """Its tasks, the places that it knows, and the rest of its part of the scenario."""
        return self._seated.profile

    @property
    def heritage(self) -> schema.Heritage | None:
        """What it brings from an earlier run, under `wits run --minds`."""
        return self.seat.heritage if self.seat.HasField("heritage") else None

    @property
    def seat(self) -> schema.Seat:
        return self._seated.seat

    @property
    def welcome(self) -> schema.Welcome:
        """As the broker sent it. All the agents of a process share it, so change nothing in it."""
        return self._seated.welcome

    # What it can decide.

    def act(
        self,
        verb: str,
        target: str = "",
        other: str = "",
        *,
        on_top: bool = False,
        position: schema.Point | None = None,
        ticks: int = 0,
        seeking: str = "",
    ) -> None:
        """Starts an action, which cancels the current one. The last call in a step counts."""
        action = schema.Action(
            verb=verb,
            target=target,
            other=other,
            on_top=on_top,
            position=position,
            ticks=ticks,
            seeking=seeking,
        )
        self._seated.decision.action.CopyFrom(action)

    def say(
        self, content: Content = None, *, to: str = "", act: Act = "inform", conversation: str = ""
    ) -> int:
        """Speaks to all in earshot. Like the next three, it returns the id a bounce would name."""
        message = compose(content, act, conversation)
        message.to = to
        return self._seated.send(message)

    def mail(
        self,
        content: Content = None,
        *,
        to: str = "",
        along: str = "",
        act: Act = "inform",
        conversation: str = "",
    ) -> int:
        """`along` a network, each tie gets a message of its own, and this is the last one's id."""
        if to and along:
            raise TypeError("mail goes either `to` an agent or `along` a network")
        sent = 0
        for name in self._seated.ties.get(along, []) if along else [to]:
            message = compose(content, act, conversation)
            message.channel, message.to = schema.CHANNEL_MAIL, name
            sent = self._seated.send(message)
        return sent

    def publish(
        self, content: Content = None, *, topic: str, act: Act = "inform", conversation: str = ""
    ) -> int:
        message = compose(content, act, conversation)
        message.channel, message.topic = schema.CHANNEL_MAIL, topic
        return self._seated.send(message)

    def reply(self, message: Message, content: Content = None, *, act: Act = "inform") -> int:
        """Answers the sender, by the same channel and in the same conversation."""
        send = self.mail if message.by_mail else self.say
        return send(content, to=message.sender, act=act, conversation=message.conversation)

    def subscribe(self, topic: str) -> None:
        self._seated.decision.subscribe.append(topic)

    def unsubscribe(self, topic: str) -> None:
        decision = self._seated.decision
        # The broker subscribes last, whatever the order of the calls.
        while topic in decision.subscribe:
            decision.subscribe.remove(topic)
        decision.unsubscribe.append(topic)

    def ask_directory(self) -> None:
        """The next tick's percept will say who is present."""
        self._seated.decision.ask_directory = True

    def note(
        self,
        change: Change,
        *,
        causes: Iterable[int] = (),
        source: Source = "reasoned",
        told_in: Message | None = None,
    ) -> int:
        """Records a change of belief for `wits log` and `wits mind`, and returns the note's id.

        Text is a remark. Give a whole Note for the rest, such as `Note(gone="cup")`.
        """
        note = schema.Note(causes=causes, source=f"SOURCE_{source.upper().replace(' ', '_')}")
        if told_in:
            note.source, note.origin = schema.SOURCE_TOLD, told_in.sender
            note.message_id = told_in.id
        if isinstance(change, str):
            note.remark = change
        elif isinstance(change, schema.Note):
            note.MergeFrom(change)
        else:
            set_by_type(note, "change", change)
        seated = self._seated
        note.id = seated.notes_made = seated.notes_made + 1
        seated.decision.notes.append(note)
        return note.id

    def report(self, name: str, value: float) -> None:
        """For the scenario's `reported` measures."""
        self.note(schema.Reading(name=name, value=value))

    def wake_at(self, tick: int) -> None:
        """Sets the alarm, in place of the one set before."""
        self._seated.decision.wake_at = tick

    def finish(self, finished: bool = True) -> None:
        """A run ends early once all its agents have finished. This one is still woken till then."""
        progress = schema.PROGRESS_FINISHED if finished else schema.PROGRESS_WORKING
        self._seated.decision.progress = progress
