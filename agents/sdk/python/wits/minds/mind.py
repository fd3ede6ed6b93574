"""The whole built-in agent, as a function from a percept to a decision."""

import json
from collections.abc import Mapping

from wits import schema
from wits.minds import abi
from wits.minds.knowledge import Knowledge, default_knowledge
from wits.minds.library import Handle, c_bytes, c_count, c_text, call, fetch, from_bytes, loaded
from wits.minds.rules import Value, rows_of


def make_welcome(
    name: str, profile: str | Mapping[str, object] = "", *, seed: int = 1
) -> schema.Welcome:
    """A Welcome with one seat. `profile` has the fields of Profile, as a mapping or as YAML."""
    text = profile if isinstance(profile, str) else json.dumps(dict(profile), ensure_ascii=False)
    arguments = c_text(name), c_count(seed, "the seed"), c_text(text)
    return schema.Welcome.FromString(fetch(from_bytes, "wits_welcome_make", *arguments))


def _from_answers(matches: abi.Matches) -> list[dict[str, Value]]:
    variables = [name.decode() for name in matches.variables[: matches.width]]
    return [dict(zip(variables, row, strict=True)) for row in rows_of(matches)]


class Mind:
    """The mind for the seat of this name, or for the only one. In a run, extend MindAgent."""

    def __init__(
        self,
        welcome: schema.Welcome,
        seat: str | None = None,
        *,
        knowledge: Knowledge | None = None,
    ) -> None:
        base = knowledge or default_knowledge()
        encoded = c_bytes(welcome.SerializeToString())
        name = None if seat is None else c_text(seat)
        self._handle = Handle(call("wits_mind_new", base.handle, encoded, name), "wits_mind_free")

    def step(self, tick: int, percept: schema.Percept) -> schema.Decision:
        """Give it every percept, with rising ticks, and an empty one at a decision's `wake_at`."""
        return self._step_with(None, tick, percept)

    def _step_with(
        self, counters: abi.Counters | None, tick: int, percept: schema.Percept
    ) -> schema.Decision:
        arguments = c_count(tick, "the tick"), c_bytes(percept.SerializeToString()), counters
        encoded = fetch(from_bytes, "wits_mind_step", self._handle, *arguments)
        return schema.Decision.FromString(encoded)

    def overrule(self) -> None:
        """Says that an action of the caller's has cancelled the mind's, until the next outcome."""
        loaded().wits_mind_overrule(self._handle)

    def ask(self, query: str) -> list[dict[str, Value]]:
        """Each solution of a query over its memory, with the rules that it holds or has learned."""
        return fetch(_from_answers, "wits_mind_ask", self._handle, c_text(query))

    def where(self, thing: str) -> schema.Sightings:
        """What it would tell someone who asked for the thing of this name."""
        encoded = fetch(from_bytes, "wits_mind_where", self._handle, c_text(thing))
        return schema.Sightings.FromString(encoded)
