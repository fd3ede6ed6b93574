"""What an agent is told on a tick."""

from collections.abc import Sequence

from wits import schema
from wits.talk import Message


class Percept:
    """What is new since the agent's last percept. None means that there is no news of that.

    It is a view of `raw`, in which an absent message would read as an empty one, and as true.
    The agent may keep any part of it.
    """

    __slots__ = ("raw",)

    def __init__(self, raw: schema.Percept) -> None:
        self.raw = raw

    def __repr__(self) -> str:
        return f"Percept({' '.join(str(self.raw).split())})"

    @property
    def joined(self) -> bool:
        """The agent has just come into the world."""
        return self.raw.joined

    @property
    def outcome(self) -> schema.Outcome | None:
        """How its action ended."""
        return self.raw.outcome if self.raw.HasField("outcome") else None

    @property
    def idle(self) -> bool:
        """It has just joined, or its action has just ended: the time to choose another."""
        return self.raw.joined or self.raw.HasField("outcome")

    @property
    def position(self) -> schema.Point | None:
        return self.raw.position if self.raw.HasField("position") else None

    @property
    def entered(self) -> schema.Place | None:
        return self.raw.entered if self.raw.HasField("entered") else None

    @property
    def things(self) -> Sequence[schema.Thing]:
        return self.raw.things

    @property
    def survey(self) -> schema.Survey:
        """Whether `things` is only what changed, a glance, or all that is in view."""
        return self.raw.survey

    @property
    def gone(self) -> Sequence[str]:
        """The things seen on this visit that are no longer in sight."""
        return self.raw.gone

    @property
    def company(self) -> Sequence[schema.Figure] | None:
        """The agents in sight, nearest first."""
        return self.raw.company.figures if self.raw.HasField("company") else None

    @property
    def own(self) -> schema.Thing | None:
        """Its own type, colour and attributes. See also `Agent.attributes`."""
        return self.raw.own if self.raw.HasField("own") else None

    @property
    def here(self) -> schema.Thing | None:
        """Its place's attributes. A place that it enters has none, unless this comes too."""
        return self.raw.here if self.raw.HasField("here") else None

    @property
    def ties(self) -> Sequence[schema.Tie] | None:
        """All of its own. See also `Agent.ties`."""
        return self.raw.ties.ties if self.raw.HasField("ties") else None

    @property
    def beyond(self) -> Sequence[schema.View] | None:
        """All that it sees through open doors, nearest first."""
        return self.raw.beyond.views if self.raw.HasField("beyond") else None

    @property
    def headcounts(self) -> Sequence[schema.Headcount] | None:
        """Under `headcounts`: how many agents of each look it sees through open doors."""
        return self.raw.beyond.headcounts if self.raw.HasField("beyond") else None

    @property
    def pointings(self) -> Sequence[schema.Pointing]:
        return self.raw.pointings

    @property
    def messages(self) -> list[Message]:
        """Speech, and then mail."""
        return [Message.of(message) for message in self.raw.messages]

    @property
    def bounces(self) -> Sequence[schema.Bounce]:
        return self.raw.bounces

    @property
    def directory(self) -> schema.Directory | None:
        """The answer to `Agent.ask_directory`."""
        return self.raw.directory if self.raw.HasField("directory") else None

    @property
    def alarms(self) -> Sequence[str]:
        """The names of those from `Agent.set_alarm` that ring now."""
        return self.raw.alarms

    @property
    def meanwhile(self) -> "list[tuple[int, Percept]]":
        """Under `thinks`: tick by tick, the percepts of which this is the net change."""
        parts = self.raw.meanwhile
        return [(part.tick, Percept(schema.Percept.FromString(part.percept))) for part in parts]

    @property
    def sensing(self) -> schema.Sensing | None:
        """The sensations that started and stopped, and what gives them. See also `Agent.feels`."""
        return self.raw.sensing if self.raw.HasField("sensing") else None
