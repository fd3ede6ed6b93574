"""Seeded worlds in which an apprentice sees an action in varied settings, and then needs it."""

import random
from typing import Any

Json = dict[str, Any]
CLUTTER = ["spoon", "book", "candle", "apple", "rope", "hat", "coin", "bell"]
FURNITURE = ["table", "bench", "barrel", "cupboard", "lamp", "statue"]
COLORS = ["red", "green", "blue", "white", "brown"]
TRADES: dict[str, Json] = {
    "water": {
        "when": "holding(Agent, T), type(T, watering_can), level(T, full), type(Target, plant)",
        "effects": [{"set": "Target", "to": {"soil": "wet"}}, {"set": "T", "to": {"level": "low"}}],
        "targets": (["rose", "tulip", "fern", "cactus", "daisy"], {"soil": "dry"}),
        "tools": ({"watering can": {"level": "full"}}, {"watering can": {"level": "low"}}),
        "goal": "soil(NAME, wet)",
    },
    "chop": {
        "when": "holding(Agent, T), type(T, axe), type(Target, log)",
        "effects": [{"remove": "Target"}, {"appear": {"type": "firewood", "in": "Agent"}}],
        "targets": (["log"], {}),
        "tools": ({"axe": {}}, {"saw": {}}),
        "goal": "holding(Self, X), type(X, firewood)",
    },
    "boil": {
        "when": "type(Target, stove), flame(Target, lit), holding(Agent, A), type(A, egg),"
        " holding(Agent, B), type(B, pot)",
        "effects": [{"remove": "A"}, {"appear": {"type": "breakfast", "in": "Agent"}}],
        "targets": (["stove"], {"flame": "lit"}),
        "tools": ({"egg": {}, "pot": {}}, {"onion": {}}),
        "goal": "holding(Self, X), type(X, breakfast)",
    },
    "hone": {
        "when": "holding(Agent, Target), type(Target, knife), type(S, grindstone)",
        "effects": [{"set": "Target", "to": {"edge": "sharp"}}],
        "targets": (["knife"], {"edge": "blunt"}),
        "tools": ({}, {}),
        "beside": "grindstone",
        "goal": "edge(NAME, sharp)",
    },
    "stoke": {
        "when": "type(Target, furnace), heat(Target, H), holding(Agent, C), type(C, coal),"
        " More is H + 10",
        "effects": [{"remove": "C"}, {"set": "Target", "to": {"heat": "More"}}],
        "targets": (["furnace"], {"heat": None}),
        "tools": ({"coal": {}}, {"stone": {}}),
        "goal": "heat(NAME, H), H >= 55",
    },
}


def demonstration(seed: int, shown: int = 5) -> Json:
    """Each showing has a room, a master and clutter of its own. The test is in other rooms."""
    draw = random.Random(seed)
    verb = list(TRADES)[seed % len(TRADES)]
    trade = TRADES[verb]
    places: Json = {"hall": {}}
    objects: list[Json] = []
    agents: Json = {}

    def add(kind: str, within: str, **more: Any) -> str:
        name = f"{kind.replace(' ', '_')}_no_{len(objects)}"
        objects.append(
            {"type": kind, "name": name, "in": within, "color": draw.choice(COLORS)} | more
        )
        return name

    def add_room(name: str) -> str:
        places[name] = {"doors": ["hall"]}
        add(draw.choice(FURNITURE), name, fixed=True, size=1)
        add(draw.choice(CLUTTER), name)
        return name

    def add_target(room: str, holder: str, heat: int) -> str:
        kinds, attributes = trade["targets"]
        looks = {name: value or heat for name, value in attributes.items()}
        looks["age"] = draw.choice(["old", "new"])
        if "beside" in trade:
            return add(draw.choice(kinds), holder, attributes=looks)
        return add(draw.choice(kinds), room, attributes=looks, fixed=True, size=1)

    tour: list[Json] = []
    for i in range(shown):
        room, master = add_room(f"shop_{i}"), f"master_{i}"
        target = add_target(room, master, draw.randrange(0, 40))
        for kind, attributes in trade["tools"][0].items():
            add(kind, master, attributes=attributes)
        for kind in draw.sample(CLUTTER, draw.randint(0, 2)):
            add(kind, master)
        if "beside" in trade:
            add(trade["beside"], room, fixed=True, size=1)
        starts = {"name": "show", "when": f"inside(pupil, {room})", "do": [{verb: target}]}
        agents[master] = {"in": room, "reacts": [starts]}
        tour += [{"visit": room}, {"wait": 20}]
    rooms = [add_room(f"yard_{i}") for i in range(3)]
    target = add_target(rooms[0], rooms[0], 50)
    for tools in trade["tools"]:
        for kind, attributes in tools.items():
            add(kind, draw.choice(rooms), attributes=attributes)
    if "beside" in trade:
        add(trade["beside"], draw.choice(rooms), fixed=True, size=1)
    goal = trade["goal"].replace("NAME", target)
    agents["pupil"] = {
        "in": "hall",
        "knows": {"actions": "none"},
        "tasks": [*tour, {"achieve": goal}],
    }
    return {
        "ticks": 3000,
        "until": f"{verb}(_, pupil, _, _), {goal.replace('Self', 'pupil')}",
        "places": places,
        "objects": objects,
        "actions": {verb: {key: trade[key] for key in ("when", "effects")}},
        "agents": agents,
        "expect": [goal.replace("Self", "pupil")],
    }
