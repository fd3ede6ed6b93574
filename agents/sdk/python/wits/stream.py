"""The protocol's random stream, SplitMix64, which gives the same draws in every language."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

Item = TypeVar("Item")
SPAN = 1 << 64


@dataclass(slots=True)
class RandomStream:
    state: int

    @classmethod
    def named(cls, seed: int, name: str) -> Self:
        """The stream that the broker would give to an agent of this name."""
        stream = cls(seed)
        stream.state = stream.next()
        for byte in name.encode():
            stream.state ^= byte
            stream.state = stream.next()
        return stream

    def next(self) -> int:
        """64 random bits. They can seed another generator, such as numpy's."""
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % SPAN
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % SPAN
        z = (z ^ z >> 27) * 0x94D049BB133111EB % SPAN
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        if not 0 < bound < SPAN:
            raise ValueError(f"the bound must be from 1 to 2**64 - 1, and is {bound}")
        uneven = SPAN % bound  # These draws would favour small results.
        while (draw := self.next()) < uneven:
            pass
        return draw % bound

    def fraction(self) -> float:
        """At least 0, and less than 1."""
        return (self.next() >> 11) / (1 << 53)

    def choice(self, items: Sequence[Item]) -> Item:
        if not items:
            raise IndexError("there is nothing to choose from")
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Item]) -> None:
        for last in range(len(items) - 1, 0, -1):
            drawn = self.below(last + 1)
            items[drawn], items[last] = items[last], items[drawn]
