"""The agents' numbers, as agents are born and removed."""

from collections.abc import Sequence
from typing import Any

from wits import schema
from wits.scenario import copies, folded, lookup


class Cast:
    def __init__(self, agents: Sequence[str], scenario: object) -> None:
        self._entries: dict[str, Any] = lookup(scenario, "agents") or {}
        self._first_born = len(agents)
        self.names = list(agents)  # By number. One that was removed keeps it until it is used.
        self._numbers = {name: number for number, name in enumerate(agents)}
        self._vacant: list[int] = []
        self._made = {entry: len(copies(entry, keys)) for entry, keys in self._entries.items()}
        self.restless = {
            name
            for entry, keys in self._entries.items()
            if self._is_restless(entry)
            for name in copies(entry, keys)
        }

    def _is_restless(self, entry: str) -> bool:
        return folded(lookup(self._entries[entry], "wake")) == "every tick"

    def number(self, agent: str) -> int:
        if agent not in self._numbers:
            raise KeyError(f"the run has no agent named {agent!r}")
        return self._numbers[agent]

    def add(self, entry: str) -> schema.Birth:
        if entry not in self._entries:
            raise KeyError(f"no entry {entry!r} under `agents`; add it, with `count: 0` if need be")
        name = None
        while name is None or name in self._numbers or name in self._entries:
            self._made[entry] += 1
            name = f"{entry}_{self._made[entry]}"
        number = self._vacant.pop() if self._vacant else len(self.names)
        self.names[number : number + 1] = [name]
        self._numbers[name] = number
        if self._is_restless(entry):
            self.restless.add(name)
        return schema.Birth(agent=number, name=name, entry=entry)

    def release(self, number: int) -> None:
        """Only once the broker has been told that it is removed."""
        del self._numbers[self.names[number]]
        self.restless.discard(self.names[number])
        if number >= self._first_born:
            self._vacant.append(number)

    def save(self) -> list[Any]:
        return [self.names, self._numbers, self._vacant, self._made, sorted(self.restless)]

    def restore(self, saved: list[Any]) -> None:
        self.names, self._numbers, self._vacant, self._made, restless = saved
        self.restless = set(restless)
