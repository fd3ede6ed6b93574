"""Attributes and the time of day, as plain values."""

from typing import NamedTuple, TypeAlias

from wits import schema

Value: TypeAlias = str | int | float

MINUTE_MS = 60_000


def attributes(seen: schema.Thing | schema.Figure) -> dict[str, Value]:
    """Those of a thing, of another agent, or of a percept's `own` or `here`."""
    return {
        each.name: getattr(each.value, each.value.WhichOneof("value") or "text")
        for each in seen.attributes
    }


class Time(NamedTuple):
    day: int  # From 1.
    hour: int
    minute: int


def time_at(clock: schema.Clock, tick: int) -> Time:
    hours, minute = divmod((clock.starts_ms + tick * clock.tick_ms) // MINUTE_MS, 60)
    days, hour = divmod(hours, 24)
    return Time(days + 1, hour, minute)
