"""What the seats of a Simulation that are not deterministic have decided, so that a fork of it
need not ask them again."""

from collections.abc import Iterable, Iterator

from wits import schema
from wits.host import Host
from wits.packed import pack, unpack


class Past:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = set(entries)
        self._decisions: dict[tuple[int, int], bytes] = {}  # By the turn's tick, and the agent.

    def before(self, tick: int) -> "Past":
        earlier = Past(self._entries)
        earlier._decisions = {
            turn: made for turn, made in self._decisions.items() if turn[0] < tick
        }
        return earlier

    def record(self, entry: str, answer: schema.Answer) -> None:
        if entry in self._entries:
            for agent, decision in unpack(answer.decisions):
                self._decisions[answer.tick, agent] = decision

    def handle(self, entry: str, host: Host, frame: schema.FromBroker) -> Iterator[schema.ToBroker]:
        """As the host does, except that it is only told of the turns that are past."""
        if entry in self._entries and frame.HasField("turn"):
            tick, percepts = frame.turn.tick, dict(unpack(frame.turn.percepts))
            past = [agent for agent in percepts if (tick, agent) in self._decisions]
            told = schema.PastTurn(
                tick=tick,
                percepts=pack((agent, percepts.pop(agent)) for agent in past),
                decisions=pack((agent, self._decisions[tick, agent]) for agent in past),
            )
            if past:
                yield from host.handle(schema.FromBroker(past=schema.Past(turns=[told])))
                yield schema.ToBroker(answer=schema.Answer(tick=tick, decisions=told.decisions))
                frame.turn.percepts.CopyFrom(pack(percepts.items()))
        yield from host.handle(frame)
