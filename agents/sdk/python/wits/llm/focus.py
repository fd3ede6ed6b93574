"""The part of a memory that fits in a prompt. What is near comes first, and then what is recent."""

from wits import schema
from wits.llm.memory import Memory

MOST_OF_A_KIND = 30


def things_in_mind(memory: Memory) -> list[schema.Thing]:
    def remoteness(thing: schema.Thing) -> tuple[bool, bool]:
        return not memory.holds(thing), not memory.is_at_hand(thing)

    latest_first = list(reversed(memory.things.values()))
    return sorted(latest_first, key=remoteness)[:MOST_OF_A_KIND]


def other_places_in_mind(memory: Memory) -> list[schema.Place]:
    here = memory.places.get(memory.here, schema.Place())
    names = dict.fromkeys([*(door.to for door in here.doors), *reversed(memory.places)])
    places = [memory.places.get(name) or schema.Place(name=name) for name in names]
    return [place for place in places if place.name != memory.here][:MOST_OF_A_KIND]


def company_in_mind(memory: Memory) -> list[schema.Figure]:
    return memory.company[:MOST_OF_A_KIND]


def people_in_mind(memory: Memory) -> list[str]:
    return list(reversed(memory.people))[:MOST_OF_A_KIND]


def skills_in_mind(memory: Memory) -> list[schema.Skill]:
    return list(memory.skills.values())[-MOST_OF_A_KIND:]


def rules_in_mind(memory: Memory) -> list[str]:
    return list(memory.rules)[-MOST_OF_A_KIND:]
