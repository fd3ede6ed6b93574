"""The whole world, for `state` and `render`. No agent is shown this."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wits import schema
from wits.pettingzoo.view import View
from wits.pettingzoo.vocabulary import Vocabulary


def seen_by(views: Iterable[View]) -> list[schema.Thing]:
    things: dict[str, schema.Thing] = {}
    for view in views:
        for name in (view.name, *(figure.name for figure in view.company)):
            things[name] = schema.Thing(name=name, place=view.place.name)
        things |= view.things
    return list(things.values())


def in_words(tick: int, things: Iterable[schema.Thing]) -> str:
    by_place: dict[str, list[str]] = {}
    for thing in (thing for thing in things if thing.place):
        holder = thing.held_by or next(iter(thing.inside), "")
        by_place.setdefault(thing.place, []).append(thing.name + f" ({holder})" * bool(holder))
    lines = (f"{place}: {', '.join(names)}" for place, names in sorted(by_place.items()))
    return "\n".join([f"tick {tick}", *lines])


class Census:
    """How many agents of each entry, and things of each type, are in each place or in hand."""

    def __init__(self, words: Vocabulary, entries: Iterable[str]) -> None:
        self._words, self._entries = words, dict.fromkeys(sorted(entries))

    @cached_property
    def names(self) -> list[str]:
        kinds = dict.fromkeys([*self._entries, *self._words.types])
        lying = [f"{kind} in {place}" for kind in kinds for place in self._words.places]
        held = [f"{kind} held by {entry}" for kind in self._words.types for entry in self._entries]
        return lying + held

    def _entry_of(self, name: str) -> str | None:
        stem = name if name in self._entries else re.sub(r"_\d+$", "", name)
        return stem if stem in self._entries else None

    def encode(self, things: Iterable[schema.Thing]) -> NDArray[np.float32]:
        counts = Counter(
            f"{thing.type} held by {self._entry_of(thing.held_by)}"
            if thing.held_by
            else f"{self._entry_of(thing.name) or thing.type} in {thing.place}"
            for thing in things
        )
        return np.array([counts[name] for name in self.names], np.float32)
