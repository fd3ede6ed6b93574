"""The same as roamer.c."""

import wits


class Roamer(wits.Agent):
    def step(self, percept: wits.Percept) -> None:
        if cell := percept.entered:
            self.act("go", cell.doors[self.random.below(len(cell.doors))].to)


wits.run(Roamer)
