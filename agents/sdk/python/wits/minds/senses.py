"""Concepts and affordances, from sensations."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from wits.minds import abi
from wits.minds.library import BadInput, Handle, c_text, call, fetch

Sensation: TypeAlias = tuple[str, str]  # A stream and a token, as in Agent.feels.
# These two are in the order of their enums in C.
Method: TypeAlias = Literal["tolerant", "paper"]
Prospect: TypeAlias = Literal["unknown", "harmful", "useless", "promising"]


def _c_sensations(sensations: Iterable[Sensation]) -> abi.Sensations:
    items = []
    for each in sensations:
        if isinstance(each, str) or len(each) != 2:
            raise TypeError(f"a sensation is a pair of stream and token, and not {each!r}")
        items.append(abi.Sensation(*map(c_text, each)))
    return abi.Sensations((abi.Sensation * len(items))(*items), len(items))


@dataclass(frozen=True, slots=True)
class Fluent:
    sensations: tuple[Sensation, ...]  # Sorted.
    leads_to: tuple[int, ...]  # The fluents that it links to, by position.


def _from_fluent(fluent: abi.Fluent) -> Fluent:
    members = fluent.sensations.items[: fluent.sensations.count]
    sensations = tuple((each.stream.decode(), each.token.decode()) for each in members)
    return Fluent(sensations, tuple(fluent.leads_to[: fluent.link_count]))


def _from_fluents(fluents: abi.Fluents) -> list[Fluent]:
    return [_from_fluent(fluent) for fluent in fluents.items[: fluents.count]]


class Concepts:
    """Finds what goes together in a series of sensations."""

    def __init__(self, method: Method = "tolerant") -> None:
        if method not in get_args(Method):
            raise BadInput(f"{method!r} is no method: use {' or '.join(get_args(Method))}")
        pointer = call("wits_concepts_new", get_args(Method).index(method))
        self._handle = Handle(pointer, "wits_concepts_free")

    def add_step(self, sensed: Iterable[Sensation]) -> None:
        """Takes all that is sensed on the next step."""
        call("wits_concepts_add_step", self._handle, _c_sensations(sensed))

    def fluents(self) -> list[Fluent]:
        """Searches all the steps so far, so do not call it on every one."""
        return fetch(_from_fluents, "wits_concepts_fluents", self._handle)


@dataclass(frozen=True, slots=True)
class Expectation:
    prospect: Prospect
    confidence: float  # For the unknown: how unlike anything tried it is.
    like: str | None  # The tried thing that this rests on.


def _from_expectation(formed: abi.Expectation) -> Expectation:
    like = formed.like.decode() if formed.like else None
    return Expectation(get_args(Prospect)[formed.prospect], formed.confidence, like)


class Affordances:
    """What to expect of a thing, from tries of it and of things that appear like it."""

    def __init__(self, *, seeks: Iterable[Sensation] = (), avoids: Iterable[Sensation] = ()):
        pointer = call("wits_affordances_new", _c_sensations(seeks), _c_sensations(avoids))
        self._handle = Handle(pointer, "wits_affordances_free")

    def add_try(
        self, verb: str, thing: str, appearance: Iterable[Sensation], outcome: Iterable[Sensation]
    ) -> None:
        sensed = _c_sensations(appearance), _c_sensations(outcome)
        call("wits_affordances_add_try", self._handle, c_text(verb), c_text(thing), *sensed)

    def expect(self, verb: str, thing: str, appearance: Iterable[Sensation]) -> Expectation:
        arguments = c_text(verb), c_text(thing), _c_sensations(appearance)
        return fetch(_from_expectation, "wits_affordances_expect", self._handle, *arguments)
