"""Turns choices into tasks for the built-in mind, as a scenario would write them."""

import re
from typing import Any

from wits import logic, schema
from wits.llm.choices import Choice, InvalidAnswer
from wits.llm.focus import MOST_OF_A_KIND
from wits.llm.memory import Memory

TICKS_FOR_AN_ANSWER = 2
MOST_WORDS_IN_A_KIND = 4

_SECOND_KEYS = {"put": "in", "give": "to"}


class Teacher:
    """The theory that an agent teaches from: the scenario's, and the rules that its model wrote."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._given = memory.agent.profile.theory.theory
        self._defined: dict[str, str] = {}  # By concept.

    @property
    def concepts(self) -> list[str]:
        heads = [rule.head for rule in self._given.rules if rule.body]
        given = [head.predicate for head in heads if len(head.terms) == 1]
        learned = [name for text, name in self._memory.rules.items() if "(A) :-" in text]
        return list(dict.fromkeys([*reversed(self._defined), *learned, *given]))[:MOST_OF_A_KIND]

    def lesson(self, choice: Choice) -> dict[str, Any]:
        example = self._memory.things[choice["example"]]
        place = self._memory.here if self._memory.is_at_hand(example) else example.place
        goal = logic.text(logic.holds(choice["concept"], example.name))
        return {"teach": goal, "to": choice["to"], "in": place}

    def new_lesson(self, choice: Choice) -> dict[str, Any]:
        if not re.fullmatch(r"[a-z]\w*", choice["concept"], re.ASCII):
            raise InvalidAnswer('"concept" must be one word in lower case, such as needs_washing')
        rules = [*_clauses(self._given), *(self._defined | _definition(choice)).values()]
        steps = [{"revise": {"rules": "\n".join(rules)}}, self.lesson(choice)]
        return {"name": f"teach {choice['concept']} to {choice['to']}", "do": steps}

    def keep(self, choice: Choice) -> None:
        """The rule of a new lesson, once the mind has found it sound."""
        self._defined |= _definition(choice)


def _definition(choice: Choice) -> dict[str, str]:
    return {choice["concept"]: f"{choice['concept']}(X) :- {choice['means'].rstrip('. ')}."}


def _clauses(theory: schema.Theory) -> list[str]:
    return [
        *map(logic.text, theory.rules),
        *(f"{logic.text(logic.holds('isa', c.type, c.kind_of))}." for c in theory.classes),
        *(f"operational({each.name}/{each.arity})." for each in theory.operational),
    ]


def task_for(choice: Choice, memory: Memory, teacher: Teacher) -> str | dict[str, Any]:
    verb = choice["do"]
    if "target" in choice:
        target, other = choice["target"], choice.get("other")
        if verb == "go" and target in memory.places:
            return {"visit": target}
        second = {_SECOND_KEYS.get(verb, "with"): other} if other else {}
        return {verb: target, **second} if target else str(verb)
    match verb:
        case "fetch" | "find":
            return {verb: _kind(choice, memory)}
        case "achieve":
            return {"achieve": choice["goal"]}
        case "ask":
            kind, to = _kind(choice, memory), choice["to"]
            patience = TICKS_FOR_AN_ANSWER + memory.agent.profile.allowance
            steps = [{"ask": kind, "to": to}, {"wait": patience}]
            return {"name": f"ask {to} where to find {kind}", "do": steps}
        case "request":
            return {"request": {"fetch": _kind(choice, memory)}, "to": choice["to"]}
        case "delegate":
            return {"request": {"achieve": choice["goal"]}, "to": choice["to"]}
        case "teach":
            return teacher.lesson(choice)
        case "define":
            return teacher.new_lesson(choice)
    return str(verb)


def _kind(choice: Choice, memory: Memory) -> str:
    """Models often give an article too, or a thing's name for its type."""
    kind: str = re.sub(r"^(an?|the|some) +", "", choice["kind"].strip(), flags=re.IGNORECASE)
    if kind in memory.people or kind in memory.places:
        raise InvalidAnswer('"kind" must be a kind of thing, and not a person or a place')
    if len(kind.split()) > MOST_WORDS_IN_A_KIND:
        raise InvalidAnswer('"kind" must be a kind of thing, and not a sentence')
    return memory.things[kind].type or kind if kind in memory.things else kind
