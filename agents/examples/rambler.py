"""An agent with a memory and a random stream: it takes doors at random, and now and then stops to
say where it is. rambler.c does the same, and gives the same digest."""

import wits

MOVES = 20


class Rambler(wits.Agent):
    def start(self) -> None:
        self.place = wits.schema.Place()
        self.moves = 0

    def step(self, percept: wits.Percept) -> None:
        self.place = percept.entered or self.place
        if not percept.idle:
            return
        if self.moves == MOVES:
            self.finish()
            return
        self.moves += 1
        if door := self.random.choice([*self.place.doors, None]):
            self.act("go", door.to)
        else:
            self.say(self.place.name)
            self.act("wait", ticks=1 + self.random.below(3))


if __name__ == "__main__":
    wits.run(Rambler)
