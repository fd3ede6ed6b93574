"""What one agent can tell of its surroundings, from its own percepts alone."""

import math

from wits import schema
from wits.seat import Feeling, felt_after


class View:
    def __init__(self, name: str) -> None:
        self.name = name
        self.percept = schema.Percept()  # The latest.
        self.place = schema.Place()
        self.position = schema.Point()
        self.things: dict[str, schema.Thing] = {}  # Seen on this visit, and not seen to go.
        self.held: list[str] = []  # In the order of taking.
        self.company: list[schema.Figure] = []
        self.feels: tuple[Feeling, ...] = ()
        self.known_places: set[str] = set()
        self.visited: set[str] = set()
        self.has_seen_all = False  # Of this place, on this visit.
        self.acted_on = ""  # The type of the thing that the latest outcome names.

    def perceive(self, percept: schema.Percept) -> None:
        self.percept = percept
        # The action may have removed its target, or only now have shown what it is.
        target = percept.outcome.target
        shown = (thing for thing in percept.things if thing.name == target)
        self.acted_on = next(shown, self.things.get(target, schema.Thing())).type
        if percept.HasField("entered"):
            self._enter(percept.entered)
        if percept.HasField("position"):
            self.position = percept.position
        if percept.HasField("company"):
            self.company = list(percept.company.figures)
        self.things |= {thing.name: thing for thing in percept.things}
        for name in percept.gone:
            self.things.pop(name, None)
        in_hand = [name for name, thing in self.things.items() if thing.held_by == self.name]
        self.held = [name for name in dict.fromkeys(self.held + in_hand) if name in in_hand]
        self.has_seen_all |= percept.survey == schema.SURVEY_COMPLETE
        self.feels = felt_after(self.feels, percept)
        for message in percept.messages:
            self.known_places.update(place.name for place in message.places.places)

    def _enter(self, place: schema.Place) -> None:
        self.place, self.has_seen_all = place, False
        self.things = {name: t for name, t in self.things.items() if self.name in t.inside}
        self.visited.add(place.name)
        self.known_places.update([place.name], (door.to for door in place.doors))

    def metres_to(self, spot: schema.Point) -> float:
        here = self.position
        return (
            math.sqrt((spot.x - here.x) ** 2 + (spot.y - here.y) ** 2 + (spot.z - here.z) ** 2)
            / 1000
        )

    def metres_to_thing(self, thing: schema.Thing) -> float:
        return 0 if self.name in thing.inside else self.metres_to(thing.position)

    def nearest_first(self) -> list[schema.Thing]:
        return sorted(self.things.values(), key=lambda t: (self.metres_to_thing(t), t.name))
