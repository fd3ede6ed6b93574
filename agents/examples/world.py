"""A world with heights, in which the built-in agents fetch and learn. configs/tower.yaml runs it.

A scenario's plan is flat, so its storeys are drawn side by side, and this world stacks them. A door
between two storeys becomes stairs. A glance misses what is above the eyes, and what is out of reach
takes a ladder. It has no sensations, scheduled events or actions of a scenario's own.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field

import wits.world
from wits import RandomStream, WitsError, schema
from wits.scenario import lookup
from wits.schema import Action, Event, Place, Point, Thing

METRE = 1000
STRIDE, CLIMB = 1000, 400  # In a tick.
ARM, EYES, REACH, EARSHOT = 1000, 1700, 2000, 10_000
SLACK = 50  # How far rounding may take a walk from its line.
SEARCH_TICKS = 3
SETTINGS = {"storeys", "spacing", "height"}

Ticks = Iterator[None]  # An action is a generator, which yields whenever it has used up a tick.


class Failure(Exception):
    """Ends an action, for the reason given."""


@dataclass
class Body:
    name: str
    place: str
    position: Point
    walked: int = 0
    action: Action = field(default_factory=Action)
    doing: Ticks | None = None
    # What it has been told, so that a percept holds only news.
    told_position: Point | None = None
    told_company: dict[str, bool] = field(default_factory=dict)
    told_things: dict[str, Thing] = field(default_factory=dict)
    noticing: dict[str, bool] = field(default_factory=dict)  # True for an inspection.


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Failure(reason)


def distance(a: Point, b: Point) -> int:
    return math.isqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2)


def towards(a: Point, b: Point, length: int) -> Point:
    whole = distance(a, b)
    if whole <= length:
        return b
    x, y, z = ((to - at) * length // whole for at, to in ((a.x, b.x), (a.y, b.y), (a.z, b.z)))
    return Point(x=a.x + x, y=a.y + y, z=a.z + z)


def middle(place: Place) -> Point:
    corner = place.area.corner
    return Point(x=corner.x + place.area.width // 2, y=corner.y + place.area.depth // 2, z=corner.z)


class Tower(wits.world.World):
    # The building and what is in it.

    def start(self) -> None:
        for key in ("actions", "events", "body"):
            if lookup(self.scenario, key):
                raise WitsError(f"this world has no `{key}`; remove that key from the scenario")
        self.places = {place.name: place for place in self.stage.places}
        self.stack_storeys()
        self.things = {t.name: t for t in self.stage.things if t.name not in self.stage.agents}
        # What each thing is in or on, unless it lies on the floor; and whether it is on top.
        self.holders = {
            name: (thing.on or thing.inside[0], bool(thing.on))
            for name, thing in self.things.items()
            if thing.on or thing.inside
        }
        self.bodies = {
            person.name: Body(person.name, person.place, person.position)
            for person in self.stage.things
            if person.name not in self.things
        }
        self.lots = RandomStream.named(self.stage.seed, "lots")
        for body in self.bodies.values():
            self.join(body.name)
            self.enter(body, body.place, "join")
        self.show_news()

    def stack_storeys(self) -> None:
        if unknown := sorted(self.settings.keys() - SETTINGS):
            raise WitsError(f"unknown setting {unknown[0]!r}; use {', '.join(sorted(SETTINGS))}")
        storeys = self.settings.get("storeys", [])
        spacing, height = self.settings.get("spacing", 0), self.settings.get("height", 3)
        if not isinstance(storeys, list) or not all(isinstance(row, list) for row in storeys):
            raise WitsError("`storeys` must hold a list of places for each, from the ground up")
        if not isinstance(spacing, int | float) or not isinstance(height, int | float):
            raise WitsError("`spacing` and `height` must be numbers of metres")
        levels = {str(name): level for level, names in enumerate(storeys) for name in names}
        if unknown := sorted(levels.keys() - self.places.keys()):
            raise WitsError(f"`storeys` names {unknown[0]!r}, which is no place")

        def lift(point: Point, place: str) -> None:
            point.x -= round(levels.get(place, 0) * spacing * METRE)
            point.z += round(levels.get(place, 0) * height * METRE)

        for place in self.stage.places:
            lift(place.area.corner, place.name)
            for door in place.doors:
                if not door.HasField("exit"):
                    door.exit.CopyFrom(door.at)
                lift(door.at, place.name)
                lift(door.exit, door.to)
        for thing in self.stage.things:
            lift(thing.position, thing.place)

    def around(self, name: str) -> Iterator[tuple[str, bool]]:
        """What a thing is in or on, innermost first, and whether it is on top of each."""
        while name in self.holders:
            yield self.holders[name]
            name = self.holders[name][0]

    def base_of(self, name: str) -> Body | Thing:
        """Who carries it, or what stands on the floor beneath it."""
        name = [name, *(holder for holder, _ in self.around(name))][-1]
        return self.bodies.get(name) or self.things[name]

    def describe(self, name: str, inspected: bool = False) -> Thing:
        thing, base = deepcopy(self.things[name]), self.base_of(name)
        holder, on_top = self.holders.get(name, ("", False))
        thing.place, thing.inspected = base.place, inspected
        thing.position.CopyFrom(base.position)
        thing.on = holder if on_top else ""
        thing.held_by = holder if holder in self.bodies else ""
        thing.inside[:] = [holder for holder, on_top in self.around(name) if not on_top]
        if not inspected:
            del thing.attributes[:]
        return thing

    def state(self) -> Iterator[Thing]:
        for place in self.places.values():
            yield Thing(name=place.name, type=place.type, position=middle(place))
        for body in self.bodies.values():
            yield Thing(name=body.name, type="person", place=body.place, position=body.position)
        for name in self.things:
            yield self.describe(name, inspected=True)

    # What the agents perceive.

    def is_closed(self, name: str) -> bool:
        return name in self.things and self.things[name].lid == schema.LID_CLOSED

    def sees(self, body: Body, name: str) -> bool:
        if name not in self.things or self.base_of(name).place != body.place:
            return False
        return all(on_top or not self.is_closed(holder) for holder, on_top in self.around(name))

    def floor_beneath(self, body: Body) -> Point:
        return Point(x=body.position.x, y=body.position.y, z=self.places[body.place].area.corner.z)

    def others_near(self, body: Body) -> list[Body]:
        near = [b for b in self.bodies.values() if b is not body and b.place == body.place]
        return sorted(near, key=lambda other: distance(body.position, other.position))

    def in_earshot(self, body: Body, other: Body) -> bool:
        return distance(body.position, other.position) <= EARSHOT

    def notice(self, body: Body, name: str, inspected: bool = False) -> None:
        body.noticing[name] = inspected or body.noticing.get(name, False)

    def survey(self, body: Body, thorough: bool) -> None:
        self.percept(body.name).survey = (
            schema.SURVEY_COMPLETE if thorough else schema.SURVEY_GLANCE
        )
        for name in self.things:
            base = self.base_of(name)
            in_view = thorough or base.position.z <= body.position.z + EYES
            if base is body or (isinstance(base, Thing) and in_view):
                self.notice(body, name)

    def enter(self, body: Body, place: str, kind: str) -> None:
        body.place = place
        body.told_things = {n: t for n, t in body.told_things.items() if self.base_of(n) is body}
        entered = self.percept(body.name).entered
        entered.CopyFrom(self.places[place])
        entered.type = entered.type if place in self.stage.signs else ""
        self.survey(body, thorough=False)
        self.log(body, Event(kind=kind))

    def show_things(self, body: Body) -> None:
        for name in body.told_things | body.noticing:
            if self.sees(body, name):
                thing = self.describe(name)
                thing.ClearField("position")  # A thing that is carried along is no news.
                if name in body.noticing or thing != body.told_things[name]:
                    shown = self.describe(name, body.noticing.get(name, False))
                    self.percept(body.name).things.append(shown)
                body.told_things[name] = thing
            elif body.told_things.pop(name, None):
                self.percept(body.name).gone.append(name)
        body.noticing = {}

    def show_news(self) -> None:
        for body in self.bodies.values():
            self.show_things(body)
            others = self.others_near(body)
            company = {other.name: self.in_earshot(body, other) for other in others}
            if company != body.told_company:
                body.told_company, seen = company, self.percept(body.name).company
                seen.SetInParent()
                for o in others:
                    seen.figures.add(name=o.name, position=o.position, in_earshot=company[o.name])
            if self.is_awake(body.name) and body.position != body.told_position:
                body.told_position = body.position
                self.percept(body.name).position.CopyFrom(body.position)

    # A tick.

    def step(self, decisions: Mapping[str, schema.Decision]) -> None:
        for name, decision in decisions.items():
            body = self.bodies[name]
            near = [other.name for other in self.others_near(body) if self.in_earshot(body, other)]
            heard = [self.carry(message, near, body.place) for message in decision.messages]
            if decision.HasField("action"):
                body.action, body.doing = (
                    decision.action,
                    self.perform(body, decision.action, heard),
                )
        working = [body for body in self.bodies.values() if body.doing]
        self.lots.shuffle(working)  # So that no name always wins a contested thing.
        for body in working:
            self.work(body)
        self.show_news()

    def work(self, body: Body) -> None:
        assert body.doing
        verb, target, reason = body.action.verb, body.action.target, ""
        try:
            return next(body.doing)
        except StopIteration:
            if verb not in ("say", "wait"):
                thing = self.things.get(target, Thing())
                other = body.action.other or (body.place if verb == "put" else "")
                self.log(body, Event(kind=verb, object=thing.name, type=thing.type, other=other))
        except Failure as failure:
            reason = str(failure)
            self.log(body, Event(kind="failed", verb=verb, object=target, reason=reason))
        body.doing = None
        outcome = schema.Outcome(verb=verb, target=target, succeeded=not reason, reason=reason)
        self.percept(body.name).outcome.CopyFrom(outcome)

    def log(self, body: Body, event: Event) -> None:
        event.agent, event.place, event.walked = body.name, body.place, body.walked
        event.position.CopyFrom(body.position)
        self.record(event)

    def is_busy(self) -> bool:
        return any(body.doing for body in self.bodies.values())

    def lose(self, agent: str) -> None:
        if body := self.bodies.get(agent):
            for name in [n for n, (holder, _) in self.holders.items() if holder == agent]:
                self.move(body, name, "")
            self.log(self.bodies.pop(agent), Event(kind="leave"))
            self.leave(agent)

    # Walking and climbing.

    def stride(self, body: Body, goal: Point) -> None:
        rise, way = abs(goal.z - body.position.z), distance(body.position, goal)
        length = min(STRIDE, CLIMB * way // rise) if rise else STRIDE
        body.position = towards(body.position, goal, length)
        body.walked += min(length, way)
        self.changed(body.name, body.position)

    def walk(self, body: Body, goal: Point) -> Ticks:
        while body.position != goal:
            self.stride(body, goal)
            yield

    def route(self, start: str, goal: str) -> list[schema.Door]:
        """The way with the fewest doors."""
        routes: dict[str, list[schema.Door]] = {start: []}
        queue = [start]
        for place in queue:
            for door in self.places[place].doors:
                if door.to not in routes:
                    routes[door.to] = [*routes[place], door]
                    queue.append(door.to)
        require(goal in routes, "no way there")
        return routes[goal]

    def travel(self, body: Body, goal: str) -> Ticks:
        doors = self.route(body.place, goal)
        for door in doors:
            # One who is on these stairs already goes on from there.
            whole = distance(door.at, door.exit)
            if (
                distance(door.at, body.position) + distance(body.position, door.exit)
                > whole + SLACK
            ):
                yield from self.walk(body, self.floor_beneath(body))
                yield from self.walk(body, door.at)
            yield from self.walk(body, door.exit)
            self.enter(body, door.to, "enter")
            yield
        if doors:
            yield from self.walk(body, towards(body.position, middle(self.places[goal]), STRIDE))

    def approach(self, body: Body, name: str, check: Callable[[], None]) -> Ticks:
        """Gets within reach. The thing may move or be taken meanwhile, so each tick checks anew."""
        while True:
            check()
            spot, feet = self.base_of(name).position, self.floor_beneath(body)
            beneath = Point(x=spot.x, y=spot.y, z=feet.z)
            if distance(feet, beneath) > ARM:
                self.stride(body, beneath if body.position == feet else feet)
            elif spot.z > body.position.z + REACH:
                ladders = (n for n, thing in self.things.items() if thing.type == "ladder")
                require(any(self.sees(body, ladder) for ladder in ladders), "too high")
                self.stride(body, Point(x=feet.x, y=feet.y, z=spot.z - REACH))
            else:
                return
            yield

    # The verbs.

    def perform(self, body: Body, action: Action, heard: list[bool]) -> Ticks:
        target = action.target
        match action.verb:
            case "go" if target in self.places:
                yield from self.travel(body, target)
            case "go" if target:
                yield from self.approach(body, target, lambda: self.check_here(body, target))
            case "go":
                area, spot = self.places[body.place].area, action.position
                x, y = spot.x - area.corner.x, spot.y - area.corner.y
                inside = 0 <= x <= area.width and 0 <= y <= area.depth
                require(action.HasField("position") and inside, "no way there")
                yield from self.walk(body, Point(x=spot.x, y=spot.y, z=area.corner.z))
            case "look":
                self.survey(body, thorough=False)
            case "search":
                yield from (None for _ in range(SEARCH_TICKS - 1))
                self.survey(body, thorough=True)
            case "wait":
                yield from (None for _ in range(action.ticks - 1))
            case "say":
                require(heard, "nothing to say")
                require(all(heard), "not heard")
            case "point":
                require(self.sees(body, target), "not here")
                for watcher in self.others_near(body):
                    self.percept(watcher.name).pointings.add(agent=body.name, target=target)
                    self.notice(watcher, target)
            case "inspect":
                require(target in self.things, "not here")
                yield from self.approach(body, target, lambda: self.check_here(body, target))
                self.show_whole(body, target, inspected=True)
            case "open" | "close":
                yield from self.approach(body, target, lambda: self.check_handy(body, target))
                require(self.things[target].lid, "no lid")
                opening = action.verb == "open"
                self.things[target].lid = schema.LID_OPEN if opening else schema.LID_CLOSED
                self.show_whole(body, target)
            case "take":
                yield from self.approach(body, target, lambda: self.check_handy(body, target))
                require(not self.things[target].fixed, "fixed")
                self.move(body, target, body.name)
            case "put" | "give":
                yield from self.hand_over(body, action)
            case _:
                raise Failure("unknown action")

    def hand_over(self, body: Body, action: Action) -> Ticks:
        target, other = action.target, action.other
        require(self.holders.get(target) == (body.name, False), "not held")
        if action.verb == "give":
            require(other in self.bodies and other != body.name, "not here")
            yield from self.approach(body, other, lambda: self.check_here(body, other))
        elif other in ("", body.place):
            other = ""
        else:
            yield from self.approach(body, other, lambda: self.check_handy(body, other))
            require(action.on_top or not self.is_closed(other), "closed")
            require(target != other and target not in dict(self.around(other)), "inside itself")
        self.move(body, target, other, action.on_top and other in self.things)

    def check_here(self, body: Body, name: str) -> None:
        is_near = any(other.name == name for other in self.others_near(body))
        require(is_near or self.sees(body, name), "not here")

    def check_handy(self, body: Body, name: str) -> None:
        require(self.sees(body, name), "not here")
        base = self.base_of(name)
        require(base is body or isinstance(base, Thing), "held by another")

    def show_whole(self, body: Body, name: str, inspected: bool = False) -> None:
        self.notice(body, name, inspected)
        for inner in self.things:
            if name in dict(self.around(inner)):
                self.notice(body, inner)

    def move(self, body: Body, name: str, holder: str, on_top: bool = False) -> None:
        """Into or onto `holder`; with none, to the floor at the body's feet."""
        if holder:
            self.holders[name] = (holder, on_top)
        else:
            del self.holders[name]
            self.things[name].place = body.place
            self.things[name].position.CopyFrom(self.floor_beneath(body))
        self.changed(self.describe(name, inspected=True))
        for watcher in [body, *self.others_near(body)]:
            self.show_whole(watcher, name)


if __name__ == "__main__":
    wits.world.run(Tower)
