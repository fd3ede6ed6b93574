"""Seeded worlds of locks, containers, tools and recipes, each built backwards from its goal."""

import random
from dataclasses import dataclass, field
from typing import Any

LOOSE = [
    "hammer",
    "saw",
    "chisel",
    "ladle",
    "needle",
    "rope",
    "candle",
    "plank",
    "nail",
    "egg",
    "apple",
    "onion",
    "cheese",
    "brick",
    "coin",
    "feather",
    "bottle",
    "blanket",
    "lantern",
    "spoon",
    "button",
    "pebble",
    "ribbon",
    "shovel",
    "walnut",
    "whistle",
    "sponge",
    "thimble",
    "horseshoe",
    "pumpkin",
    "scarf",
    "bell",
    "comb",
    "drum",
    "kettle",
    "mirror",
    "quill",
    "sickle",
    "torch",
]
STATIONS = [
    "anvil",
    "oven",
    "loom",
    "well",
    "grindstone",
    "workbench",
    "furnace",
    "cauldron",
    "lathe",
    "sink",
    "mill",
]
BOXES = ["chest", "cupboard", "drawer", "crate", "wardrobe", "safe"]
STATES = {"edge": "sharp", "flame": "lit", "level": "full", "polish": "bright", "coat": "oiled"}
Json = dict[str, Any]


@dataclass
class Step:
    """Of the solution. Its target is found in `room`, once the steps that it `needs` are done."""

    verb: str
    target: str
    room: str
    needs: list["Step"] = field(default_factory=list)
    other: str = ""


class Puzzle:
    """With `spoil`, one thing or one action that the goal needs is missing. The true reason then
    has one of the words in `missing`."""

    def __init__(self, seed: int, depth: int, spoil: bool = False) -> None:
        self.random = random.Random(f"{seed} {depth}")
        self.loose = self.random.sample(LOOSE, len(LOOSE))
        self.stations = self.random.sample(STATIONS, len(STATIONS))
        self.places: Json = {"room_0": {}}
        self.objects: list[Json] = []
        self.actions: Json = {}
        self.steps: list[Step] = []
        self.essentials: list[tuple[str, Json | str]] = []  # A word, and a thing or an action.
        self.missing = ""
        for _ in range(self.random.randint(3, 7)):
            self.add_room(self.random.choice(list(self.places)), self.random.random() < 0.2)
        self.open_rooms = list(self.places)
        self.goal = self.make_goal(depth)
        self.add_clutter()
        self.unknown: list[str] = []
        if spoil:
            self.missing, lost = self.random.choice(self.essentials)
            self.unknown = [lost] if isinstance(lost, str) else []
            self.withheld = lost

    def add_room(self, beside: str, has_lid: bool, key: str = "") -> str:
        room = f"room_{len(self.places)}"
        door = {"to": beside, "name": f"door_to_{room}", "lid": "closed"}
        self.places[room] = {"doors": [door | ({"key": key} if key else {}) if has_lid else beside]}
        return room

    def add(self, kind: str, within: str, **more: Any) -> Json:
        thing = {"type": kind, "name": f"{kind}_no_{len(self.objects)}", "in": within, **more}
        self.objects.append(thing)
        return thing

    def step(self, verb: str, target: str, room: str, needs: list[Step]) -> Step:
        self.steps.append(Step(verb, target, room, needs))
        return self.steps[-1]

    def make_key(self, depth: int) -> tuple[str, Step]:
        """A lock takes one key by its name, or any thing of a type."""
        kind = self.loose.pop()
        got, thing = self.obtain(kind, depth)
        if thing and self.random.random() < 0.6:
            self.essentials.remove((kind, thing))
            thing |= {"type": "key", "name": f"{kind}_key"}
            got.target = kind = thing["name"]
            self.essentials.append((kind, thing))
        return kind, got

    def hide(self, depth: int) -> tuple[str, str, list[Step]]:
        """Somewhere that takes so many actions to get into: it, its room, and those actions."""
        room = self.random.choice(self.open_rooms)
        if depth == 0:
            return room, room, []
        if depth > 1 and self.random.random() < 0.5:
            outer = self.random.randint(0, (depth - 2) // 2) * 2
            beside, before = (room, []) if not outer else self.lock_room(room, outer)
            room, opened = self.lock_room(beside, depth - outer, before)
            return room, room, opened
        key, needs = "", []
        if depth > 1:
            key, got = self.make_key(depth - 1)
            needs = [got]
        lock = {"key": key} if key else {}
        box = self.add(self.random.choice(BOXES), room, lid="closed", fixed=True, size=1, **lock)
        return box["name"], room, [self.step("open", box["name"], room, needs)]

    def lock_room(
        self, beside: str, depth: int, before: list[Step] | None = None
    ) -> tuple[str, list[Step]]:
        key, got = self.make_key(depth - 1)
        room = self.add_room(beside, True, key)
        return room, [self.step("open", f"door_to_{room}", beside, [got, *(before or [])])]

    def make_action(self, depth: int, effects: list[Json], word: str, held: str = "") -> Step:
        """It takes a station, and perhaps a tool and things to use up."""
        verb = f"work {len(self.actions)}"
        action = self.actions[verb] = {"ticks": self.random.randint(1, 3), "effects": effects}
        self.essentials.append((word, verb))
        when, needs, left = [held] if held else [], [], depth - 1
        for variable in "ABC":
            if left == 0:
                break
            share = left if variable == "C" else self.random.randint(1, left)
            left -= share
            kind = self.loose.pop()
            when.append(f"holding(Agent, {variable}), type({variable}, {kind})")
            if share > 1 and self.random.random() < 0.3:
                name, value = self.random.choice(list(STATES.items()))
                when.append(f"{name}({variable}, {value})")
                needs.append(self.prepare(kind, name, share))
            else:
                needs.append(self.obtain(kind, share)[0])
            if self.random.random() < 0.6:
                effects.append({"remove": variable})
        room = self.random.choice(self.open_rooms)
        kind = self.stations.pop()
        station = self.add(kind, room, fixed=True, size=1.5)
        self.essentials.append((kind, station))
        action["when"] = ", ".join([f"type(Target, {kind})", *when])
        return self.step(verb, station["name"], room, needs)

    def prepare(self, kind: str, name: str, depth: int) -> Step:
        first = self.random.randint(1, depth - 1)
        got, thing = self.obtain(kind, first)
        if thing:
            thing["attributes"] = {name: "none"}
        change = [{"set": "Tool", "to": {name: STATES[name]}}]
        held = f"holding(Agent, Tool), type(Tool, {kind})"
        done = self.make_action(depth - first, change, f"{name}(", held)
        done.needs.append(got)
        return done

    def obtain(self, kind: str, depth: int) -> tuple[Step, Json | None]:
        """Ends with one in hand. It is None if it has to be made."""
        if depth > 1 and self.stations and self.random.random() < 0.45:
            return self.make_action(depth, [{"appear": {"type": kind, "in": "Agent"}}], kind), None
        within, room, needs = self.hide(depth - 1)
        thing = self.add(kind, within)
        self.essentials.append((kind, thing))
        return self.step("take", thing["name"], room, needs), thing

    def make_goal(self, depth: int) -> str:
        kind = self.loose.pop()
        form = self.random.randrange(3)
        if form == 0:
            self.obtain(kind, depth)
            return f"holding(Self, X), type(X, {kind})"
        if form == 1:
            got, _ = self.obtain(kind, depth - 1)
            tray = self.add("tray", "room_0", fixed=True)["name"]
            self.step("put", f"a {kind}", "room_0", [got]).other = tray
            return f"type(X, {kind}), inside(X, {tray})"
        done = self.make_action(depth, [{"set": "Target", "to": {"state": "mended"}}], "state(")
        station = next(thing for thing in self.objects if thing["name"] == done.target)
        station["attributes"] = {"state": "broken"}
        return f"state({done.target}, mended)"

    def add_clutter(self) -> None:
        """Things, lids and recipes that are of no use, and perhaps a lock that has no key."""
        for _ in range(self.random.randint(3, 8)):
            self.add(self.loose.pop(), self.random.choice(list(self.places)))
        for _ in range(self.random.randint(0, 3)):
            lock = {"key": "gold bar"} if self.random.random() < 0.3 else {}
            room = self.random.choice(self.open_rooms)
            self.add(self.random.choice(BOXES), room, lid="closed", fixed=True, size=1, **lock)
        used = self.random.choice(self.objects)["type"]
        self.actions["waste"] = {
            "when": f"holding(Agent, A), type(A, {used})",
            "effects": [{"remove": "A"}, {"appear": {"type": "ash", "in": "Agent"}}],
        }

    def scenario(self, agent: Json | None = None) -> Json:
        """What is withheld lies where no door leads, so that every word is still the scenario's."""
        lost = self.withheld if self.missing else None
        objects = [thing | {"in": "limbo"} if thing is lost else thing for thing in self.objects]
        known = {"actions": [verb for verb in self.actions if verb not in self.unknown]}
        seeker = {"tasks": [{"achieve": self.goal}], "knows": known, "watches": False}
        return {
            "ticks": 20000,
            "places": self.places | {"limbo": {}},
            "objects": [*objects, {"type": "gold bar", "in": "limbo"}],
            "actions": self.actions,
            "agents": {"ann": {"in": "room_0", **(agent or seeker)}},
            "expect": [self.goal.replace("Self", "ann")],
        }

    def doors_between(self, start: str, end: str) -> int:
        def way_up(room: str) -> list[str]:
            door = self.places[room].get("doors", [None])[0]
            return (
                [room, *way_up(door["to"] if isinstance(door, dict) else door)] if door else [room]
            )

        return len(set(way_up(start)) ^ set(way_up(end)))

    def solution(self) -> list[tuple[str, str, str]]:
        """For one who knows everything: of the steps that are possible, always the nearest."""
        order: list[tuple[str, str, str]] = []
        done: list[int] = []
        here = "room_0"
        while len(done) < len(self.steps):
            ready = [
                step
                for step in self.steps
                if id(step) not in done and all(id(each) in done for each in step.needs)
            ]
            step = min(ready, key=lambda step: self.doors_between(here, step.room))
            order += [("go", step.room, "")] * (step.room != here)
            order.append((step.verb, step.target, step.other))
            done.append(id(step))
            here = step.room
        return order
