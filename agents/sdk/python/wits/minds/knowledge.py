"""Common sense, and experience of places."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from wits.minds import abi
from wits.minds.library import Handle, c_text, c_texts, call, fetch


def _from_scores(scores: abi.Scores) -> dict[str, float]:
    return {score.type.decode(): score.value for score in scores.items[: scores.count]}


class Knowledge:
    """A commonsense base: this file, or $WITS_KNOWLEDGE, or the one that `wits` caches."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        encoded = None if path is None else os.fsencode(path)
        self.handle = Handle(call("wits_knowledge_open", encoded), "wits_knowledge_free")

    def is_a(self, type: str, category: str) -> bool:
        return bool(call("wits_knowledge_is_a", self.handle, c_text(type), c_text(category)))

    def where(self, thing: str) -> dict[str, float]:
        """The types of place that suggest it, likeliest first, with the chance of one there."""
        return fetch(_from_scores, "wits_knowledge_where", self.handle, c_text(thing))

    def holds(self, place: str) -> dict[str, float]:
        """The classes of thing that this type of place suggests, in the same way."""
        return fetch(_from_scores, "wits_knowledge_holds", self.handle, c_text(place))


@cache
def default_knowledge() -> Knowledge:
    return Knowledge()


@dataclass(frozen=True, slots=True)
class Classification:
    type: str | None  # None if there is no telling.
    confidence: float
    scores: dict[str, float]  # Best first.


def _from_classification(verdict: abi.Classification) -> Classification:
    type = verdict.type.decode() if verdict.type else None
    return Classification(type, verdict.confidence, _from_scores(verdict.scores))


class Places:
    """One character's experience of rooms, on top of common sense. All names are types."""

    def __init__(self, knowledge: Knowledge | None = None) -> None:
        base = knowledge or default_knowledge()
        self._handle = Handle(call("wits_places_new", base.handle), "wits_places_free")

    def visit(self, place: str, things: Iterable[str]) -> None:
        call("wits_places_visit", self._handle, c_text(place), *c_texts(things))

    def classify(self, things: Iterable[str], *, among: Iterable[str] = ()) -> Classification:
        """Without `among`, it chooses from the types visited and those that the things suggest."""
        lists = *c_texts(things), *c_texts(among)
        return fetch(_from_classification, "wits_places_classify", self._handle, *lists)

    def chance(self, thing: str, place: str) -> float:
        """That such a place holds such a thing. It is never 0."""
        return float(call("wits_places_chance", self._handle, c_text(thing), c_text(place)))
