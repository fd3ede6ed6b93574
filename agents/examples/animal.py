"""A sheep or a wolf. It breeds when it is well fed, eats what is at hand, and otherwise roams."""

import wits


class Animal(wits.Agent):
    def start(self) -> None:
        self.is_wolf = self.has_grass = False
        self.doors: list[str] = []
        self.prey: list[str] = []

    def step(self, percept: wits.Percept) -> None:
        if percept.own:
            self.is_wolf = percept.own.type == "wolf"
        if percept.entered:
            self.doors = [door.to for door in percept.entered.doors]
        if percept.here:
            self.has_grass = wits.attributes(percept.here)["grass"] == 1
        if percept.company is not None:
            self.prey = [other.name for other in percept.company if other.type == "sheep"]
        if not percept.idle:
            return
        if self.attributes["energy"] >= self.parameters["breeds_at"]:
            self.act("whelp" if self.is_wolf else "lamb")
        elif self.is_wolf and self.prey:
            self.act("eat", self.prey[0])
        elif not self.is_wolf and self.has_grass:
            self.act("graze")
        else:
            self.act("go", self.doors[self.random.below(len(self.doors))])


wits.run(Animal)
