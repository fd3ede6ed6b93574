"""The engine's half: it walks the bodies, pushes things about, and tells Wits what came of it."""

import math
import random
from dataclasses import dataclass, field

import level
import shapes
from level import PLAYER, Point
from panda3d.core import NodePath
from shapes import Node
from wits.game import Game, News

PLAYER_SPEED, RADIUS, CLEAR_OF_WALLS = 4.0, 0.3, 0.6
SPEECH_SECONDS = 3


@dataclass
class Body:
    node: Node
    spot: Point
    sign: Node = None
    quiet_at: float = 0
    path: list[Point] = field(default_factory=list)
    speed: float = 0
    within: float = 0


@dataclass
class Thing:
    node: Node
    told: News
    spot: Point | None  # None while something holds it.


def toward(spot: Point, goal: Point, length: float) -> Point:
    share = length / (math.dist(spot, goal) or 1)
    return spot[0] + (goal[0] - spot[0]) * share, spot[1] + (goal[1] - spot[1]) * share


def out_of_box(spot: Point, low: Point, high: Point) -> Point:
    nearest = min(max(spot[0], low[0]), high[0]), min(max(spot[1], low[1]), high[1])
    return toward(nearest, spot, RADIUS) if 0 < math.dist(spot, nearest) < RADIUS else spot


class Bodies:
    def __init__(self, game: Game, scene: Node) -> None:
        self.game, self.scene = game, scene
        self.people: dict[str, Body] = {}
        self.things: dict[str, Thing] = {}
        self.walls = list(level.walls())
        self.chance = random.Random(1)
        self.seconds = 0.0

    def take(self, news: News) -> None:
        if news.kind == "body":
            self.place_body(news)
        elif news.kind == "thing":
            self.place_thing(news)
        elif news.kind == "doing" and news.name != PLAYER:
            body = self.people[news.name]
            body.speed, body.within = news.speed, news.within
            body.path = self.find_path(body.spot, news)
        elif news.kind == "speech" and news.is_heard and self.has_sign(news.name):
            words = news.text.partition(" (")[0][:50] or news.verb
            self.label(news.name, f"{news.name}: {words}")
            self.people[news.name].quiet_at = self.seconds + SPEECH_SECONDS
        elif news.kind == "gone":
            gone = self.people.pop(news.name, None) or self.things.pop(news.name)
            gone.node.detach_node()

    def has_sign(self, name: str) -> bool:
        """A crowd's signs would hide the scene."""
        return name in self.people and not name.startswith("patron")

    def label(self, name: str, text: str) -> None:
        body = self.people[name]
        if body.sign:
            body.sign.remove_node()
        body.sign = shapes.caption(body.node, text, 1.9) if self.has_sign(name) else None

    def place_body(self, news: News) -> None:
        if news.name not in self.people:
            self.people[news.name] = Body(shapes.figure(news.name, news.color), news.position[:2])
            self.people[news.name].node.reparent_to(self.scene)
            self.label(news.name, news.name)
        if news.is_placed:
            self.people[news.name].spot = news.position[:2]
            self.people[news.name].node.set_pos(*news.position)

    def place_thing(self, news: News) -> None:
        if news.name not in self.things:
            node = NodePath(news.name)
            size = shapes.footprint(news.type, news.size)
            shapes.prism(node, size, shapes.color_of(news.color, news.type))
            self.things[news.name] = Thing(node, news, None)
        thing = self.things[news.name]
        thing.told = news
        if news.other:  # A door, which turns to open.
            thing.node.set_h(90 * (level.door_faces_north(news.position[:2]) != news.is_closed))
        if not news.is_placed:
            return
        thing.spot = None if news.holder else news.position[:2]
        holder = self.people.get(news.holder) or self.things.get(news.holder)
        thing.node.reparent_to(holder.node if holder else self.scene)
        if isinstance(holder, Thing):
            across = self.chance.uniform(-0.35, 0.35) * holder.told.size
            thing.node.set_pos(across, 0, shapes.FURNITURE_HEIGHT if news.is_on_top else 0.45)
        else:
            thing.node.set_pos((0.4, -0.1, 0.7) if holder else news.position)

    def find_path(self, start: Point, errand: News) -> list[Point]:
        """Doors are taken head on, and whoever goes to a room spreads out in it."""
        path: list[Point] = []
        for x, y, _ in errand.path[:-1]:
            before = path[-1] if path else start
            axis = int(level.door_faces_north((x, y)))
            side = math.copysign(CLEAR_OF_WALLS, before[axis] - (x, y)[axis])
            path += [(x + step * (1 - axis), y + step * axis) for step in (side, -side)]
        path += [end[:2] for end in errand.path[-1:]]
        if path and errand.target in level.ROOMS and path[-1] not in level.DOORS.values():
            x, y, width, depth = level.ROOMS[errand.target]
            draw = self.chance.uniform
            path[-1] = x + draw(0.8, width - 0.8), y + draw(0.8, depth - 0.8)
        return path

    def walk(self, seconds: float) -> None:
        self.seconds += seconds
        bulky = [t.spot for t in self.things.values() if t.spot and t.told.type == "crate"]
        jammed = [d for d in level.DOORS.values() if any(math.dist(d, b) < 0.7 for b in bulky)]
        for name, body in self.people.items():
            if 0 < body.quiet_at < self.seconds:
                body.quiet_at = 0
                self.label(name, name)
            if body.path:
                self.stride(name, body, seconds, jammed)

    def stride(self, name: str, body: Body, seconds: float, jammed: list[Point]) -> None:
        gap = math.dist(body.spot, body.path[0]) - (0.9 * body.within if len(body.path) == 1 else 0)
        spot = toward(body.spot, body.path[0], max(0, min(gap, body.speed * seconds)))
        if any(math.dist(spot, d) < min(0.8, math.dist(body.spot, d)) for d in jammed):
            body.path.clear()
            self.game.block(name)
            return
        self.put(name, spot)
        if gap <= body.speed * seconds:
            body.path.pop(0)
            if not body.path:
                self.game.arrive(name)

    def put(self, name: str, spot: Point) -> None:
        moved = self.people.get(name) or self.things[name]
        moved.spot = spot
        moved.node.set_pos(*spot, 0)
        self.game.move(name, *spot)

    def clear_of_obstacles(self, spot: Point) -> Point:
        for low, high in self.walls:
            spot = out_of_box(spot, low, high)
        for thing in self.things.values():
            told = thing.told
            if thing.spot and told.is_fixed and (told.is_closed or not told.other):
                width, depth, _ = shapes.footprint(told.type, told.size)
                width, depth = (depth, width) if thing.node.get_h() else (width, depth)
                x, y = thing.spot
                spot = out_of_box(
                    spot, (x - width / 2, y - depth / 2), (x + width / 2, y + depth / 2)
                )
        return spot

    def steer(self, heading: Point, seconds: float) -> None:
        """The player slides along walls and furniture, and shoves what is big and loose."""
        x, y = spot = self.people[PLAYER].spot
        length = min(PLAYER_SPEED * seconds, 0.9 * RADIUS)  # Any more could pass through a wall.
        spot = self.clear_of_obstacles(toward(spot, (x + heading[0], y + heading[1]), length))
        self.put(PLAYER, spot)
        for name, thing in self.things.items():
            apart = RADIUS + thing.told.size / 2
            is_loose = thing.told.size > 0.5 and not thing.told.is_fixed
            if is_loose and thing.spot and math.dist(spot, thing.spot) < apart:
                self.put(name, self.clear_of_obstacles(toward(spot, thing.spot, apart)))
