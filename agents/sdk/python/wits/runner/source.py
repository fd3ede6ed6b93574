"""A scenario and its settings, as Python gives them and as `wits` takes them."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

from wits.errors import ScenarioError

Scenario: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
Settings: TypeAlias = Mapping[str, Any] | None

# JSON lets these stand in a text, and YAML does not.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_IN_TEXT = re.compile(r"/dev/(?:stdin|fd/\d+)(?::(\d+)(?::\d+)?)?")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{value!r} is no text, number, list or dict")


def as_yaml(value: object, indent: int | None = None) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent, default=_plain)
        text.encode()
    except (TypeError, ValueError) as error:
        raise ScenarioError(f"a scenario cannot hold this: {error}; give a plain value") from None
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def settings_of(values: Settings, seed: int | None = None) -> list[str]:
    """Each is KEY=VALUE."""
    if not isinstance(values, Mapping | None):
        raise TypeError(f'`set` takes a dict, such as {{"ticks": 100}}, and not {values!r}')
    every = {**(values or {}), **({} if seed is None else {"seed": seed})}
    return [f"{key}={as_yaml(value)}" for key, value in every.items()]


def _keys_by_line(value: Any, path: str) -> Iterator[str]:
    yield path
    if isinstance(value, dict | list) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _keys_by_line(inner, f"{path}[{key!r}]")
        yield path  # The closing bracket.


@dataclass(frozen=True)
class Source:
    name: str
    path: str = "/dev/stdin"
    text: str = ""  # What is to be read there.
    is_dict: bool = False

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        if isinstance(scenario, Mapping):
            name = re.sub(r"[^\w-]", "_", str(scenario.get("name", "scenario")))[:50]
            return cls(name, text=as_yaml(scenario, indent=1), is_dict=True)
        path = os.fspath(scenario)
        return cls(Path(path).name.split(".")[0][:50], "./" * path.startswith("-") + path)

    def explained(self, complaint: str) -> str:
        """A dict has no lines, so a fault in one is found by its keys."""
        keys = list(_keys_by_line(json.loads(self.text), "scenario")) if self.is_dict else []

        def place(found: re.Match[str]) -> str:
            return keys[min(int(found[1] or 1), len(keys)) - 1] if keys else self.name

        return _IN_TEXT.sub(place, complaint.strip())
