"""The same as settler.c, under `headcounts`."""

import wits

ENOUGH_ALIKE = 8


class Settler(wits.Agent):
    color = ""
    alike = 0

    def step(self, percept: wits.Percept) -> None:
        if own := percept.own:
            self.color = own.color
        if (counted := percept.headcounts) is not None:
            self.alike = sum(each.count for each in counted if each.color == self.color)
        if self.alike < ENOUGH_ALIKE:
            self.act("move house")


wits.run(Settler)
