"""Explanation-based learning."""

from typing import Self, TypeAlias

from wits.minds import abi
from wits.minds.knowledge import Knowledge
from wits.minds.library import Handle, c_text, call, fetch, loaded

Value: TypeAlias = str | int | float


def _from_value(value: abi.Value) -> Value:
    text: str = value.text.decode()
    if not value.is_number:
        return text
    return int(text) if text.removeprefix("-").isdigit() else float(text)


def rows_of(matches: abi.Matches) -> list[tuple[Value, ...]]:
    width = matches.width
    values = [_from_value(value) for value in matches.values[: matches.count * width]]
    return [tuple(values[row * width : (row + 1) * width]) for row in range(matches.count)]


class Rule:
    """A rule from `Rule.learn`. `str` gives its canonical text."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    @classmethod
    def learn(
        cls, theory: str, facts: str, example: str, *, knowledge: Knowledge | None = None
    ) -> Self:
        """Proves an example such as "ripe(fig_1)" and generalises, or raises NoExplanation.

        What the facts do not state is false. With `knowledge`, `type` knows that a fig is a fruit.
        """
        base = knowledge.handle if knowledge else None
        pointer = call("wits_rule_learn", base, c_text(theory), c_text(facts), c_text(example))
        return cls(Handle(pointer, "wits_rule_free"))

    def match(self, facts: str) -> list[tuple[Value, ...]]:
        """The arguments of its head, for all that it is true of, sorted by their text."""
        return fetch(rows_of, "wits_rule_match", self._handle, c_text(facts))

    def __str__(self) -> str:
        text: bytes = loaded().wits_rule_text(self._handle)
        return text.decode()

    def __repr__(self) -> str:
        return f"<Rule {self}>"
