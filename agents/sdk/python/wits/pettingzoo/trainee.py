"""One trained agent, for one episode."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wits import schema
from wits.pettingzoo.actions import Choice, Options
from wits.pettingzoo.features import Features
from wits.pettingzoo.view import View

Observation: TypeAlias = dict[str, NDArray[Any]]


class Trainee:
    def __init__(self, name: str, choices: Sequence[Choice], features: Features) -> None:
        self.view = View(name)
        self._choices = choices
        self._features = features
        self._options = Options(self.view)
        self._under_way: int | None = None

    def perceive(self, percept: schema.Percept) -> None:
        self.view.perceive(percept)
        if percept.HasField("outcome"):
            self._under_way = None
        self._options = Options(self.view)

    def observation(self) -> Observation:
        return {
            "observation": self._features.encode(self.view, busy=self._under_way is not None),
            "action_mask": np.array([*map(self._options.allows, self._choices)], np.int8),
        }

    def decide(self, number: int) -> schema.Decision:
        """To choose what is under way, or what is masked, is to carry on."""
        if number == self._under_way or not self._options.allows(self._choices[number]):
            return schema.Decision()
        decision = self._options.decision(self._choices[number])
        if decision.HasField("action"):
            self._under_way = number
        return decision
