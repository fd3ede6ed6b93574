"""Reads a scenario that `wits` has checked and resolved, as it reads one itself."""

import unicodedata
from collections.abc import Iterator
from typing import Any


def folded(word: object) -> str:
    """Keys and types match whatever their letter case, and with `_` for a space."""
    return " ".join(unicodedata.normalize("NFC", str(word)).lower().replace("_", " ").split())


def lookup(entry: object, key: str) -> Any:
    """None if the key is absent, or if the entry is empty."""
    pairs = entry.items() if isinstance(entry, dict) else ()
    return next((value for written, value in pairs if folded(written) == key), None)


def values_of(entry: object, key: str) -> Iterator[Any]:
    """Wherever the key stands, at any depth."""
    if (value := lookup(entry, key)) is not None:
        yield value
    for inner in (
        entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else ()
    ):
        yield from values_of(inner, key)


def as_list(value: Any) -> list[Any]:
    """A list of one can be written as that one value."""
    return value if isinstance(value, list) else [] if value is None else [value]


def copies(name: str, entry: object) -> list[str]:
    """The names that an entry under `agents` or `places` makes."""
    if grid := lookup(entry, "grid"):
        columns, rows = (range(1, int(side) + 1) for side in grid)
        return [f"{name}_{x}_{y}" for y in rows for x in columns]
    count = lookup(entry, "count")
    return [name] if count is None else [f"{name}_{n + 1}" for n in range(int(count))]
