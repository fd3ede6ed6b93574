"""The whole built-in agent, as a function from a percept to a decision."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from wits import schema
from wits.minds import abi
from wits.minds.knowledge import Knowledge, default_knowledge
from wits.minds.library import Handle, c_bytes, c_count, c_text, call, fetch, from_bytes, loaded
from wits.minds.rules import Value, rows_of

TaskState = Literal["waiting", "under way", "done", "gave up"]
_STATES: tuple[TaskState, ...] = "waiting", "under way", "done", "gave up"


@dataclass(frozen=True)
class Progress:
    """`account` says what came of the task, or why the mind gave up."""

    state: TaskState
    account: str


def _as_yaml(value: str | Mapping[str, object]) -> bytes:
    return c_text(value if isinstance(value, str) else json.dumps(dict(value), ensure_ascii=False))


def make_welcome(
    name: str, profile: str | Mapping[str, object] = "", *, seed: int = 1
) -> schema.Welcome:
    """A Welcome with one seat. `profile` has the fields of Profile, as a mapping or as YAML."""
    arguments = c_text(name), c_count(seed, "the seed"), _as_yaml(profile)
    return schema.Welcome.FromString(fetch(from_bytes, "wits_welcome_make", *arguments))


def _from_answers(matches: abi.Matches) -> list[dict[str, Value]]:
    variables = [name.decode() for name in matches.variables[: matches.width]]
    return [dict(zip(variables, row, strict=True)) for row in rows_of(matches)]


def _from_rates(rates: abi.Rates) -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = {}
    for each in rates.items[: rates.count]:
        table.setdefault(each.place.decode(), {})[each.thing.decode()] = each.rate
    return table


def _from_progress(progress: abi.Progress) -> Progress:
    return Progress(_STATES[progress.state], progress.account.decode())


class Mind:
    """The mind for the seat of this name, or for the only one. In a run, extend MindAgent."""

    _has_new_orders = False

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
        self._has_new_orders = False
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

    def rates(self) -> dict[str, dict[str, float]]:
        """By types of place and thing, the occurrence rates that it holds beyond common sense."""
        return fetch(_from_rates, "wits_mind_rates", self._handle)

    def assign(self, task: str | Mapping[str, object]) -> int:
        """Gives it a task, written as in a scenario, for its next step. Returns its number."""
        number = int(call("wits_mind_assign", self._handle, _as_yaml(task)))
        self._has_new_orders = True
        return number

    def achieve(self, goal: str) -> int:
        """Assigns the task of making a query true."""
        return self.assign({"achieve": goal})

    def give_reason(self, task: int, note: int) -> None:
        """Names your note that a task which is still waiting follows from, for `wits why`."""
        numbers = c_count(task, "the task"), c_count(note, "the note")
        call("wits_mind_give_reason", self._handle, *numbers)

    def cancel(self, task: int) -> None:
        call("wits_mind_cancel", self._handle, c_count(task, "the task"))
        self._has_new_orders = True

    def progress(self, task: int) -> Progress:
        return fetch(_from_progress, "wits_mind_progress", self._handle, c_count(task, "the task"))

    def plan(self) -> schema.PlanReport:
        """Its current goal and the steps that are left, without the walks between them."""
        return schema.PlanReport.FromString(fetch(from_bytes, "wits_mind_plan", self._handle))

    def save(self) -> bytes:
        return fetch(from_bytes, "wits_mind_save", self._handle)

    @classmethod
    def load(cls, saved: bytes, *, knowledge: Knowledge | None = None) -> "Mind":
        """A mind that decides as the saved one would have."""
        base = knowledge or default_knowledge()
        self = cls.__new__(cls)
        self._handle = Handle(call("wits_mind_load", base.handle, c_bytes(saved)), "wits_mind_free")
        return self

    def __reduce__(self) -> tuple[Callable[[bytes], "Mind"], tuple[bytes]]:
        return type(self).load, (self.save(),)
