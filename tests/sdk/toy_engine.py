"""The least that a game engine does: it walks bodies along their paths, a tick to a frame."""

import math

from harness import write
from wits.game import Game

TICK = 0.25
FLAT = """
    objects: [{type: cup, name: cup, in: kitchen}]
    agents:
      ann: {in: hall, knows: {places: all}, tasks: [fetch: cup]}
"""


def describe_flat(game):
    game.add_place("hall", (0, 0, 6, 6))
    game.add_place("kitchen", (6, 0, 6, 6))
    game.add_door("hall", "kitchen", at=(6, 1))
    game.add_thing("cup", "kitchen", at=(11, 5))
    game.add_character("ann", "hall", at=(1, 1))


class Engine:
    def __init__(self, scenario=FLAT, describe=describe_flat, **options):
        self.game = Game(write(scenario))
        describe(self.game)
        self.game.start(TICK, **options)
        self.folder = self.game.folder
        self.news, self.spots, self.paths, self.errands = [], {}, {}, {}
        self.read()

    def read(self):
        self.game.wait()
        for news in self.game.news():
            self.news.append(news)
            if news.is_placed:
                self.spots[news.name] = news.position
            elif news.kind == "doing":
                self.paths[news.name], self.errands[news.name] = list(news.path), news

    def walk(self, name, path):
        stride = self.errands[name].speed * TICK
        spot = self.spots[name]
        while path and stride > 0:
            gap = math.dist(spot, path[0])
            step = min(
                stride, max(0, gap - (0.9 * self.errands[name].within if len(path) == 1 else 0))
            )
            spot = tuple(
                a + (b - a) * step / (gap or 1) for a, b in zip(spot, path[0], strict=True)
            )
            if step == stride:
                break
            stride -= step
            path.pop(0)
        self.spots[name] = spot
        self.game.move(name, *spot)

    def play(self, ticks, walking=True):
        for _ in range(ticks):
            for name, path in self.paths.items():
                if path and walking:
                    self.walk(name, path)
            self.game.frame(TICK, 0)
            self.read()
        return self

    def of_kind(self, kind, **fields):
        return [
            news
            for news in self.news
            if news.kind == kind and all(getattr(news, key) == fields[key] for key in fields)
        ]

    def has(self, kind, **fields):
        """Plays one more tick first, and so suits wait_until."""
        return bool(self.play(1).of_kind(kind, **fields))

    def finish(self):
        self.game.stop()
        digest = self.game.digest
        self.game.close()
        return digest
