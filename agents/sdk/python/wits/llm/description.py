"""A memory, and what can be chosen, in words."""

import json
from collections.abc import Iterable, Mapping

from wits import schema
from wits.llm import focus
from wits.llm.choices import Option, Text
from wits.llm.memory import Memory
from wits.llm.quoting import quote, word
from wits.scene import Value, attributes

_LIDS = {schema.LID_OPEN: "open", schema.LID_CLOSED: "closed"}


def describe(memory: Memory) -> str:
    """Where the agent is, what it sees, holds and knows, and what has happened to it lately."""
    agent, things = memory.agent, focus.things_in_mind(memory)
    held = [thing for thing in things if memory.holds(thing)]
    near = [thing for thing in things if memory.is_at_hand(thing) and not memory.holds(thing)]
    far = [thing for thing in things if not memory.is_at_hand(thing)]
    company = focus.company_in_mind(memory)
    in_sight = {figure.name for figure in company}
    here = memory.places.get(memory.here) or schema.Place(name=memory.here)
    lists: dict[str, Iterable[str]] = {
        "Your state": _values(agent.attributes),
        "You feel": (f"{word(stream)} {word(token)}" for stream, token in agent.feels),
        "You hold": (_named(thing.name, _traits(thing)) for thing in held),
        "With you": map(_figure, company),
        "You see": (_named(thing.name, _traits(thing)) + _support(thing) for thing in near),
        "You know of": (
            f"{_named(thing.name, _traits(thing))}{_support(thing)} in {word(thing.place)}"
            for thing in far
        ),
        "Other places": map(_place, focus.other_places_in_mind(memory)),
        "Other people": (
            word(name) for name in focus.people_in_mind(memory) if name not in in_sight
        ),
        "You know how to": map(_skill, focus.skills_in_mind(memory)),
        "You have learned": map(quote, focus.rules_in_mind(memory)),
        "You are busy with": map(quote, memory.tasks.values()),
    }
    lines = [f"{_now(memory)} You are in {_place(here)}."]
    lines += [f"{title}: {text}." for title, items in lists.items() if (text := "; ".join(items))]
    events = [f"- Tick {tick}: {event}" for tick, event in memory.events]
    old = max(len(events) - memory.fresh_events, 0)
    for title, part in ("Earlier:", events[:old]), ("Just now:", events[old:]):
        lines += ["", title, *part] if part else []
    return "\n".join(lines)


def describe_options(options: Iterable[Option]) -> str:
    """A line for each. Servers enforce a schema, and most do not show it to the model."""
    return "\n".join(f"- {_pattern(option)} {option.meaning}" for option in options)


def _pattern(option: Option) -> str:
    fields = [f'"do": {json.dumps(option.verb)}']
    for name, values in option.fields.items():
        shown = f"<{values.hint}>" if isinstance(values, Text) else "|".join(map(_value, values))
        fields.append(f'"{name}": {shown}')
    return "{" + ", ".join(fields) + "}"


def _value(value: str | int) -> str:
    return quote(value) if isinstance(value, str) else str(value)


def _now(memory: Memory) -> str:
    agent = memory.agent
    if not agent.welcome.clock.tick_ms:
        return f"It is tick {agent.tick}."
    day, hour, minute = agent.time
    return f"It is tick {agent.tick}, {hour:02}:{minute:02} on day {day}."


def _named(name: str, traits: Iterable[str]) -> str:
    text = ", ".join(traits)
    return f"{word(name)} ({text})" if text else word(name)


def _values(values: Mapping[str, Value]) -> list[str]:
    return [f"{word(name)}: {word(value)}" for name, value in values.items()]


def _traits(thing: schema.Thing) -> list[str]:
    plain = thing.type, thing.color, _LIDS.get(thing.lid), thing.fixed and "fixed"
    return [word(each) for each in plain if each] + _values(attributes(thing))


def _support(thing: schema.Thing) -> str:
    if thing.held_by:
        return f" held by {word(thing.held_by)}"
    if thing.on:
        return f" on {word(thing.on)}"
    return f" in {word(thing.inside[0])}" if thing.inside else ""


def _figure(figure: schema.Figure) -> str:
    traits = [word(each) for each in (figure.type, figure.color) if each]
    traits += _values(attributes(figure))
    return _named(figure.name, traits if figure.in_earshot else [*traits, "out of earshot"])


def _place(place: schema.Place) -> str:
    is_news = place.type and place.type != place.name
    return _named(place.name, ["probably " * place.guessed + word(place.type)] if is_news else [])


def _skill(skill: schema.Skill) -> str:
    needs = [f"needs {quote(skill.when)}"] if skill.when else []
    return _named(skill.verb, needs + [f"brings about {quote(skill.then)}"] * bool(skill.then))
