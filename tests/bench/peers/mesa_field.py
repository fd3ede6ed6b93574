"""The models of `./dev bench field`, in Mesa. Usage: mesa_field.py MODEL SEED."""

import json
import sys
import time
from collections import Counter
from typing import Any

from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.model import Model

SIDE = (100, 100)


class Household(CellAgent):
    def __init__(self, model: Model, cell: Any, group: int) -> None:
        super().__init__(model)
        self.cell, self.group = cell, group

    def is_discontent(self) -> bool:
        neighbours = self.cell.get_neighborhood(radius=2).agents
        alike: int = sum(other.group == self.group for other in neighbours)
        return alike < 8

    def move(self) -> None:
        self.cell = self.model.grid.select_random_empty_cell()
        self.model.counts["moves"] += 1

    def step(self) -> None:
        if self.is_discontent():
            self.move()


class Schelling(Model):
    length = 20

    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.counts: Counter[str] = Counter()
        self.grid = OrthogonalMooreGrid(SIDE, capacity=1, random=self.random)
        for number, cell in enumerate(self.random.sample(self.grid.all_cells.cells, 8000)):
            Household(self, cell, number % 2)

    def step(self) -> None:
        self.agents.shuffle_do("step")


class SimultaneousSchelling(Schelling):
    """All decide before any moves, as agents in Wits do."""

    def step(self) -> None:
        self.agents.select(Household.is_discontent).shuffle_do("move")


class Animal(CellAgent):
    meal: int
    fertility: float
    young: str

    def __init__(self, model: Model, cell: Any, energy: float) -> None:
        super().__init__(model)
        self.cell, self.energy = cell, energy

    def finds_food(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.meal * self.finds_food() - 1
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.fertility:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)
            self.model.counts[self.young] += 1


class Sheep(Animal):
    meal, fertility, young = 5, 0.4, "lambs"

    def finds_food(self) -> bool:
        is_ripe: bool = self.model.ripe_at[self.cell] <= self.model.steps
        if is_ripe:
            self.model.ripe_at[self.cell] = self.model.steps + 10
        return is_ripe


class Wolf(Animal):
    meal, fertility, young = 13, 0.2, "cubs"

    def finds_food(self) -> bool:
        if prey := [other for other in self.cell.agents if isinstance(other, Sheep)]:
            self.random.choice(prey).remove()
        return bool(prey)


class WolfSheep(Model):
    length = 100

    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.counts: Counter[str] = Counter()
        self.grid = OrthogonalMooreGrid(SIDE, random=self.random)
        self.ripe_at: Counter[Any] = Counter()
        for kind, count in ((Sheep, 1000), (Wolf, 500)):
            for cell in self.random.choices(self.grid.all_cells.cells, k=count):
                kind(self, cell, kind.meal)

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")


MODELS = {"schelling": Schelling, "simultaneous": SimultaneousSchelling, "wolf-sheep": WolfSheep}

began, used = time.perf_counter(), time.process_time()
model: Any = MODELS[sys.argv[1]](int(sys.argv[2]))
for _ in range(model.length):
    model.step()
seconds, used = time.perf_counter() - began, time.process_time() - used
print(json.dumps({"seconds": seconds, "processor_seconds": used, "counts": model.counts}))
