"""Checks a plan against its PDDL files. It shares no code with the planner or its reader."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Tree = list[Any]
Atom = tuple[str, ...]


class InvalidPlan(Exception):
    pass


def parse(text: str) -> Tree:
    stack: list[Tree] = [[]]
    for token in re.findall(r"[()]|\??[^\s()?]+", re.sub(r";.*", "", text.lower())):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    return stack[0]


def sections(path: Path, name: str) -> list[Tree]:
    (whole,) = parse(path.read_text(encoding="utf-8-sig"))
    return [part[1:] for part in whole[1:] if part[0] == name]


def typed(items: Tree) -> Iterator[tuple[str, set[str]]]:
    """Each name of `a b - t c`, with its types."""
    waiting: list[str] = []
    rest = iter([*items, "-", "object"])
    for item in rest:
        if item == "-":
            kind = next(rest)
            kinds = set(kind[1:] if isinstance(kind, list) else [kind])
            yield from ((name, kinds) for name in waiting)
            waiting = []
        else:
            waiting.append(item)


def conjuncts(formula: Tree) -> Iterator[Tree]:
    if formula[:1] == ["and"]:
        for part in formula[1:]:
            yield from conjuncts(part)
    elif formula:
        yield formula


def ground(atom: Tree, values: dict[str, str]) -> Atom:
    return tuple(values.get(word, word) for word in map(str, atom))


def holds(condition: Tree, values: dict[str, str], state: set[Atom]) -> bool:
    if condition[0] == "not":
        return not holds(condition[1], values, state)
    atom = ground(condition, values)
    return atom[1] == atom[2] if atom[0] == "=" else atom in state


def types_of_objects(domain: Path, problem: Path) -> dict[str, set[str]]:
    parents = [pair for part in sections(domain, ":types") for pair in typed(part)]
    found: dict[str, set[str]] = {}
    for part in sections(domain, ":constants") + sections(problem, ":objects"):
        for name, kinds in typed(part):
            known = found.setdefault(name, {"object"})
            while not kinds <= known:
                known |= kinds
                kinds = {each for kind, above in parents if kind in known for each in above}
    return found


def cost_of_plan(domain: Path, problem: Path, plan: str) -> int:
    """Raises InvalidPlan unless each step can be taken in turn and the goal then holds."""
    objects = types_of_objects(domain, problem)
    actions = {
        part[0]: dict(zip(part[1::2], part[2::2], strict=True))
        for part in sections(domain, ":action")
    }
    start = [atom for part in sections(problem, ":init") for atom in part]
    state = {tuple(atom) for atom in start if atom[0] not in ("=", "not")}
    numbers = {tuple(atom[1]): atom[2] for atom in start if atom[0] == "="}
    steps = parse(plan)
    cost = 0
    for name, *arguments in steps:
        step = " ".join([name, *arguments])
        parameters = list(typed(actions.get(name, {}).get(":parameters", [])))
        if name not in actions or len(parameters) != len(arguments):
            raise InvalidPlan(f"({step}) is no action of the domain")
        values = {}
        for (variable, kinds), argument in zip(parameters, arguments, strict=True):
            if not kinds & objects.get(argument, set()):
                raise InvalidPlan(f"({step}): {argument} has the wrong type")
            values[variable] = argument
        for condition in conjuncts(actions[name].get(":precondition", [])):
            if not holds(condition, values, state):
                raise InvalidPlan(f"({step}) needs {condition}")
        adds = set()
        for effect in conjuncts(actions[name].get(":effect", [])):
            if effect[0] == "not":
                state.discard(ground(effect[1], values))
            elif effect[0] == "increase":
                amount = effect[2]
                cost += int(numbers[ground(amount, values)] if isinstance(amount, list) else amount)
            else:
                adds.add(ground(effect, values))
        state |= adds
    for condition in conjuncts(sections(problem, ":goal")[0][0]):
        if not holds(condition, {}, state):
            raise InvalidPlan(f"the goal needs {condition}")
    return cost if sections(problem, ":metric") else len(steps)
