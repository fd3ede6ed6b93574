"""The tour of `./dev bench mesa`, in Mesa. Usage: mesa_tour.py SCENARIO.

It reads the rooms and things from the scenario that Wits runs, and follows the rules of
docs/world.md. Rooms are the cells of a Network, which keeps track of who is where: a
ContinuousSpace knows no walls, and searches all agents for each one's neighbours.
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import networkx
from mesa.discrete_space import CellAgent, Network
from mesa.model import Model

STEP_INSIDE = 1.0
EARSHOT = 10.0
SIGHT = 20.0
FEWEST_IN_A_GLANCE = 5

Spot = tuple[float, float]


class Thing(NamedTuple):
    size: float
    color: str


class Tourist(CellAgent):
    """Takes doors at random, and counts what it sees."""

    def __init__(self, model: "Tour", room: Any) -> None:
        super().__init__(model)
        self.rooms = self.things = self.red_things = self.people = 0
        self.company: set[tuple[int, bool]] = set()
        left, front, width, depth = model.areas[room.coordinate]
        self.spot = (
            left + self.random.uniform(0.5, width - 0.5),
            front + self.random.uniform(0.5, depth - 0.5),
        )
        self.enter(room)
        self.choose_door()

    def choose_door(self) -> None:
        self.next_room = self.cell.neighborhood.select_random_cell()
        self.goal, self.inside = self.model.doors[self.cell.coordinate, self.next_room.coordinate]

    def enter(self, room: Any) -> None:
        self.cell = room
        self.rooms += 1
        biggest_first = self.model.things[room.coordinate]
        glance = biggest_first[: self.random.randint(FEWEST_IN_A_GLANCE, len(biggest_first))]
        self.things += len(glance)
        self.red_things += sum(thing.color == "red" for thing in glance)

    def walk(self) -> None:
        stride = self.model.speed
        while (distance := math.dist(self.spot, self.goal)) <= stride:
            self.spot = self.goal
            if self.cell is self.next_room:
                self.choose_door()
                return
            stride -= distance
            self.enter(self.next_room)
            self.goal = self.inside
        (x, y), (goal_x, goal_y), share = self.spot, self.goal, stride / distance
        self.spot = (x + (goal_x - x) * share, y + (goal_y - y) * share)

    def watch(self) -> None:
        """Counts the nearest people whenever they, or those within earshot, are not the same."""
        spot = self.spot
        nearest = sorted(
            (math.dist(spot, other.spot), other.unique_id)
            for other in self.cell.agents
            if other is not self
        )[: self.model.company]
        company = {(who, distance <= EARSHOT) for distance, who in nearest if distance <= SIGHT}
        if company != self.company:
            self.company = company
            self.people += len(company)


def door_between(here: list[float], there: list[float]) -> tuple[Spot, Spot]:
    """The middle of the shared wall, and where a walk through it ends."""
    x, y = (
        (max(here[i], there[i]) + min(here[i] + here[i + 2], there[i] + there[i + 2])) / 2
        for i in (0, 1)
    )
    middle_x, middle_y = there[0] + there[2] / 2, there[1] + there[3] / 2
    share = STEP_INSIDE / math.dist((x, y), (middle_x, middle_y))
    return (x, y), (x + (middle_x - x) * share, y + (middle_y - y) * share)


class Tour(Model):
    def __init__(self, scenario: dict[str, Any]) -> None:
        super().__init__(seed=scenario["seed"])
        places = scenario["places"]
        self.company = scenario["world"]["company"]
        self.speed = scenario["world"]["speed"]
        self.areas = {name: place["area"] for name, place in places.items()}
        plan = networkx.Graph({name: place["doors"] for name, place in places.items()})
        self.space = Network(plan, random=self.random)
        self.doors = {
            (here, there): door_between(self.areas[here], self.areas[there])
            for here, there in plan.to_directed().edges
        }
        self.things: dict[str, list[Thing]] = {name: [] for name in places}
        for thing in sorted(scenario["objects"], key=lambda thing: -thing["size"]):
            self.things[thing["in"]].append(Thing(thing["size"], thing["color"]))
        rooms = [self.space[name] for name in places]
        count = scenario["agents"]["tourist"]["count"]
        Tourist.create_agents(self, count, [rooms[i % len(rooms)] for i in range(count)])
        self.watch()

    def watch(self) -> None:
        if self.company:
            self.agents.do("watch")

    def step(self) -> None:
        self.agents.do("walk")  # Walks cannot conflict, so there is no need to shuffle.
        self.watch()


def main() -> None:
    scenario = json.loads(Path(sys.argv[1]).read_text())
    model = Tour(scenario)
    began_at = time.perf_counter()
    for _ in range(1, scenario["ticks"]):  # The first glance was tick 0.
        model.step()
    seconds = time.perf_counter() - began_at
    counts = {
        name: model.agents.agg(name, sum) for name in ("rooms", "things", "red_things", "people")
    }
    print(json.dumps({"seconds": seconds, "counts": counts}))


if __name__ == "__main__":
    main()
