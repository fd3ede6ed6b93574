"""An agent's view as a vector of named numbers from 0 to 1."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from wits import schema
from wits.pettingzoo.view import View
from wits.pettingzoo.vocabulary import Vocabulary


class Features:
    def __init__(self, words: Vocabulary, sayings: Iterable[str]) -> None:
        self.names = ["busy", "succeeded", "failed", "seen all", "x", "y"]
        for prefixes, nouns in (
            (["in", "door to", "visited"], words.places),
            (["sees", "near", "holds", "closed"], words.types),
            (["with", "close to"], words.agents),
            (["feels"], [" ".join(feeling) for feeling in words.feelings]),
            (["hears"], list(sayings)),
        ):
            self.names += [f"{prefix} {noun}" for prefix in prefixes for noun in nouns]
        self._index = {name: index for index, name in enumerate(self.names)}

    def encode(self, view: View, busy: bool) -> NDArray[np.float32]:
        vector = np.zeros(len(self.names), np.float32)
        for name, value in [("busy", busy), *_values(view)]:
            # An outside world, or another agent, may use a word that the scenario lacks.
            if (index := self._index.get(name)) is not None:
                vector[index] = max(vector[index], min(value, 1))
        return vector


def _values(view: View) -> Iterator[tuple[str, float]]:
    percept, area = view.percept, view.place.area
    if percept.HasField("outcome"):
        yield "succeeded" if percept.outcome.succeeded else "failed", 1
    yield "seen all", view.has_seen_all
    yield "x", (view.position.x - area.corner.x) / max(area.width, 1)
    yield "y", (view.position.y - area.corner.y) / max(area.depth, 1)
    yield f"in {view.place.name}", 1
    yield from ((f"door to {door.to}", 1) for door in view.place.doors)
    yield from ((f"visited {place}", 1) for place in view.visited)
    for thing in view.things.values():
        yield f"sees {thing.type}", 1
        yield f"near {thing.type}", 1 / (1 + view.metres_to_thing(thing))
        yield f"holds {thing.type}", thing.held_by == view.name
        yield f"closed {thing.type}", thing.lid == schema.LID_CLOSED
    for other in view.company:
        yield f"with {other.name}", 1
        yield f"close to {other.name}", 1 / (1 + view.metres_to(other.position))
    yield from ((f"feels {stream} {token}", 1) for stream, token in view.feels)
    yield from ((f"hears {message.text}", 1) for message in percept.messages)
