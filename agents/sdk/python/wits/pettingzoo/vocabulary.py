"""The words of a scenario. They fix the spaces' layout, and say nothing of where anything is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from wits.scenario import as_list, copies, folded, lookup, values_of
from wits.seat import Feeling

BUILT_IN_VERBS = (
    *("go", "look", "search", "inspect", "point", "open", "close"),
    *("take", "put", "give", "touch", "taste"),
)
EFFECTS_ARE_UNDER = ("events", "actions", "laws")


@dataclass(frozen=True)
class Vocabulary:
    """Each list is sorted, since even a scenario's order could tell of its plan."""

    places: list[str]
    agents: list[str]
    types: list[str]
    feelings: list[Feeling]
    verbs: list[str]

    @classmethod
    def of(cls, scenario: Any) -> Self:
        arrivals = values_of([lookup(scenario, key) for key in EFFECTS_ARE_UNDER], "appear")
        objects = as_list(lookup(scenario, "objects"))
        objects = objects + [thing for arrival in arrivals for thing in as_list(arrival)]
        types = {folded(lookup(thing, "type")) for thing in objects}
        doors = [
            door
            for _, place in _pairs(scenario, "places")
            for door in as_list(lookup(place, "doors"))
        ]
        types |= {"door" for door in doors if isinstance(door, dict)}
        defaults = [entry for name, entry in _pairs(scenario, "types") if folded(name) in types]
        bodies = [scenario, *(entry for _, entry in _pairs(scenario, "agents"))]
        feelings = {felt for thing in objects + defaults for felt in _given_by(thing)}
        for rule in (rule for entry in bodies for rule in as_list(lookup(entry, "body"))):
            feelings.update(_feelings(lookup(rule, "feel")))
        own_verbs = {folded(verb) for verb, _ in _pairs(scenario, "actions")}
        return cls(
            places=_names(scenario, "places"),
            agents=_names(scenario, "agents"),
            types=sorted(types),
            feelings=sorted(feelings),
            verbs=[*BUILT_IN_VERBS, *sorted(own_verbs.difference(BUILT_IN_VERBS))],
        )


def _pairs(entry: Any, key: str) -> list[tuple[str, Any]]:
    return list((lookup(entry, key) or {}).items())


def _names(scenario: Any, key: str) -> list[str]:
    return sorted(name for group, entry in _pairs(scenario, key) for name in copies(group, entry))


def _feelings(streams: Any) -> Iterator[Feeling]:
    for stream, tokens in (streams or {}).items():
        yield from ((folded(stream), folded(token)) for token in as_list(tokens))


def _given_by(thing: Any) -> Iterator[Feeling]:
    for giver in (thing, *(state for _, state in _pairs(thing, "states"))):
        for action, given in _pairs(giver, "sensations"):
            # A bare token is on a stream named after the action.
            yield from _feelings(given if isinstance(given, dict) else {action: given})
