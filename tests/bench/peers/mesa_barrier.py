"""Mesa's step when nobody does anything: a method call each, in one process.

Usage: mesa_barrier.py AGENTS TICKS. Prints agent-steps per second.
"""

import sys
import time

from mesa.agent import Agent
from mesa.model import Model


class Idler(Agent):
    def step(self) -> None:
        pass


class Field(Model):
    def __init__(self, agents: int) -> None:
        super().__init__(seed=1)
        Idler.create_agents(self, agents)

    def step(self) -> None:
        self.agents.do("step")


def main() -> None:
    agents, ticks = map(int, sys.argv[1:])
    model = Field(agents)
    began_at = time.perf_counter()
    for _ in range(ticks):
        model.step()
    print(agents * ticks / (time.perf_counter() - began_at))


if __name__ == "__main__":
    main()
