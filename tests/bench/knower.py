"""An agent that has been told a puzzle's solution, and needs to look at nothing."""

import wits


class Knower(wits.Agent):
    def start(self) -> None:
        self.left = [tuple(step) for step in self.settings["steps"]]
        self.held: dict[str, str] = {}

    def step(self, percept: wits.Percept) -> None:
        self.held |= {f"a {thing.type}": thing.name for thing in percept.things if thing.held_by}
        outcome = percept.outcome
        if outcome and outcome.succeeded:
            self.left.pop(0)
        elif outcome:
            self.left.insert(0, ("open", percept.raw.outcome.obstacle, ""))
        if not self.left:
            self.finish()
        elif outcome or percept.joined:
            verb, target, other = self.left[0]
            self.act(verb, self.held.get(target, target), other)


wits.run(Knower)
