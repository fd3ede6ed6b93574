"""A household of Schelling's model. It moves until enough of its neighbours have its colour."""

import wits


class Household(wits.Agent):
    def start(self) -> None:
        self.color = ""
        self.neighbours: list[str] = []

    def step(self, percept: wits.Percept) -> None:
        if percept.own:
            self.color = percept.own.color
        if percept.beyond is not None:
            self.neighbours = [other.color for view in percept.beyond for other in view.figures]
        alike = self.neighbours.count(self.color)
        is_content = alike >= self.parameters["alike"]
        self.report("content", is_content)
        self.report("share alike", alike / max(len(self.neighbours), 1))
        self.finish(is_content)
        if not is_content:
            self.act("move house")


wits.run(Household)
