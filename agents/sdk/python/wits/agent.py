"""The class that an agent extends."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from wits import schema, waiting
from wits.coroutines import Begun, Coroutines
from wits.oneof import set_by_type
from wits.percept import Percept
from wits.scene import Time, Value, time_at
from wits.seat import Feeling, SeatState
from wits.stream import RandomStream
from wits.talk import SERVICE_TOPIC, Act, Content, Message, compose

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
    | schema.PlanReport
    | schema.Consultation
)
Known = TypeVar("Known")
Result = TypeVar("Result")


class known(Generic[Known]):  # noqa: N801
    """A property that gives way to an attribute, since agents often use these names themselves."""

    def __init__(self, read: "Callable[[Agent], Known]") -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, agent: "Agent", owner: type) -> Known:
        return self if agent is None else self._read(agent)


class Agent:
    """One agent. A process may host many, so keep what it knows in `self`, and not in globals.

    It sleeps until its action ends, something new reaches it, or its alarm rings.
    """

    _seat_state: SeatState | None = None

    # What a subclass defines. It needs `step` or `main`.

    def start(self) -> None:
        """Called just before the first step, as part of that turn."""

    def step(self, percept: Percept) -> schema.Decision | None | Awaitable[schema.Decision | None]:
        """Decides, by calling the methods below. To decide nothing is to carry on.

        It may also return a whole decision, which is laid over the result of those calls. If it
        is `async`, the other agents of the process go on while it awaits.
        """
        return None

    async def main(self) -> None:
        """A coroutine that begins after the first step. When it returns, the agent has finished."""

    def stop(self) -> None:
        """Called when the run is over, or the agent has been removed from it."""

    def save(self) -> bytes:
        """The agent's own state, for a snapshot. Define this and `restore`, or neither."""
        raise NotImplementedError(f"{type(self).__name__} defines no save()")

    def restore(self, saved: bytes) -> None:
        """Called on a new agent, in place of `start`."""
        raise NotImplementedError(f"{type(self).__name__} defines no restore()")

    def recall(self, tick: int, percept: Percept, decision: schema.Decision) -> None:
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

    @known
    def percept(self) -> Percept:
        """The latest, for coroutines."""
        return Percept(self._seated.percept)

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
        self,
        content: Content = None,
        *,
        to: str = "",
        act: Act = "inform",
        conversation: str = "",
        reply_by: int | None = None,
    ) -> int:
        """Speaks to all in earshot. Like the next three, it returns the id a bounce would name."""
        message = compose(content, act, conversation, reply_by)
        message.to = to
        return self._seated.send(message)

    def mail(
        self,
        content: Content = None,
        *,
        to: str = "",
        along: str = "",
        service: str = "",
        act: Act = "inform",
        conversation: str = "",
        reply_by: int | None = None,
    ) -> int:
        """To an agent, or to all who offer a service. `along` a network, each tie gets a message of
        its own, and this is the last one's id."""
        if bool(to) + bool(along) + bool(service) > 1:
            raise TypeError("mail goes either `to` an agent, `along` a network, or to a `service`")
        sent = 0
        for name in self._seated.ties.get(along, []) if along else [to]:
            message = compose(content, act, conversation, reply_by)
            message.channel, message.to = schema.CHANNEL_MAIL, name
            message.topic = service and SERVICE_TOPIC + service
            sent = self._seated.send(message)
        return sent

    def publish(
        self,
        content: Content = None,
        *,
        topic: str,
        act: Act = "inform",
        conversation: str = "",
        reply_by: int | None = None,
    ) -> int:
        message = compose(content, act, conversation, reply_by)
        message.channel, message.topic = schema.CHANNEL_MAIL, topic
        return self._seated.send(message)

    def reply(
        self,
        message: Message,
        content: Content = None,
        *,
        act: Act = "inform",
        reply_by: int | None = None,
    ) -> int:
        """Answers the sender, by the same channel and in the same conversation."""
        answer = compose(content, act, message.conversation, reply_by)
        answer.channel, answer.to = message.raw.channel, message.sender
        return self._seated.send(answer)

    def offer(self, service: str) -> None:
        """Others can then look it up, and it gets the mail for that service."""
        self.subscribe(SERVICE_TOPIC + service)

    def withdraw(self, service: str) -> None:
        self.unsubscribe(SERVICE_TOPIC + service)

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

    def count_calls(self, calls: int = 1) -> None:
        """To a language model, against the scenario's budget of `calls`."""
        self._seated.decision.calls += calls

    def wake_at(self, tick: int) -> None:
        """Sets the alarm, in place of the one set before."""
        self._seated.decision.wake_at = tick

    def set_alarm(self, name: str, tick: int) -> None:
        """One of several, for the percept's `alarms`. It replaces any of the same name."""
        if not name or tick <= self.tick:
            raise ValueError(f"an alarm needs a name, and a tick after {self.tick}")
        self._seated.decision.alarms.add(name=name, tick=tick)

    def cancel_alarm(self, name: str) -> None:
        self._seated.decision.alarms.add(name=name)

    def finish(self, finished: bool = True) -> None:
        """A run ends early once all its agents have finished. This one is still woken till then."""
        progress = schema.PROGRESS_FINISHED if finished else schema.PROGRESS_WORKING
        self._seated.decision.progress = progress

    # What its coroutines can await. `within` counts ticks, and None is no limit.

    def begin(self, coroutine: Coroutine[Any, Any, Result]) -> Begun[Result]:
        """Runs another beside them, from this turn on."""
        seated = self._seated
        seated.coroutines = seated.coroutines or Coroutines()
        return seated.coroutines.begin(coroutine)

    async def sleep(self, ticks: int) -> None:
        await waiting.sleep(self._seated, ticks)

    async def do(self, verb: str, target: str = "", other: str = "", **how: Any) -> schema.Outcome:
        """Acts, and waits until the agent's action has ended."""
        Agent.act(self, verb, target, other, **how)
        percept = await waiting.next_percept(self._seated, lambda seen: seen.HasField("outcome"))
        return percept.outcome

    async def receive(
        self,
        *,
        act: Act | None = None,
        sender: str = "",
        conversation: str = "",
        within: int | None = None,
    ) -> Message | None:
        """The oldest such message that no coroutine has taken, or None if none comes in time."""
        compose(None, act or "inform", "")  # A misspelt act would be awaited for ever.
        return await waiting.receive(
            self._seated,
            conversation,
            waiting.deadline(self._seated, within),
            lambda message: act in (None, message.act) and sender in ("", message.sender),
        )

    async def ask(
        self,
        content: Content = None,
        *,
        to: str,
        act: Act = "request",
        within: int | None = 20,
        aloud: bool = False,
    ) -> Message | None:
        """Opens a conversation, and gives the first reply. None if it is late, or on a bounce."""
        return await waiting.ask(self._seated, content, to, act, within, aloud)

    async def call_for_bids(
        self, content: Content, *, service: str = "", to: Iterable[str] = (), within: int = 3
    ) -> list[Message]:
        """Mails a `cfp` to those agents, or else to all who offer the service, and gives the
        proposals."""
        names = [to] if isinstance(to, str) else list(dict.fromkeys(to))
        return await waiting.call_for_bids(self._seated, content, service, names, within)

    async def award(
        self, winner: Message, bids: Iterable[Message] = (), *, within: int | None = None
    ) -> Message | None:
        """Accepts one bid and rejects the others. Gives the winner's `inform` or `failure`."""
        return await waiting.award(self._seated, winner, bids, within)

    async def look_up(self, service: str) -> list[str]:
        """Who offers it, by name."""
        return await waiting.look_up(self._seated, service)
