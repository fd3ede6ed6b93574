"""Python's own classes in a scenario's seats."""

import contextlib
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from wits.agent import Agent
from wits.errors import ScenarioError, WitsError
from wits.runner.command import Command, output_of
from wits.runner.source import Source
from wits.running import serve, take_seats
from wits.scenario import copies, folded, lookup

Cast: TypeAlias = Mapping[str, Callable[[], Agent]] | None

POLL_SECONDS = 0.002


def outline_of(source: Source, settings: Iterable[str] = ()) -> Any:
    """The scenario as `wits` understands it."""
    words = [f"--set={setting}" for setting in settings]
    return json.loads(output_of("check", source.path, *words, "--outline", source=source))


def open_seats(entries: Mapping[str, Any], cast: Cast) -> list[str]:
    """The settings that free the cast's seats."""
    for name, kind in (cast or {}).items():
        if name not in entries:
            known = ", ".join(entries) or "none"
            raise ScenarioError(f"no entry {name!r} under `agents`; choose from {known}")
        if not callable(kind):
            raise TypeError(f"`agents` takes classes, and not {kind!r}")
    for name, entry in entries.items():
        is_open = folded(lookup(entry, "seat")) == "open"
        if is_open and name not in (cast or {}) and copies(name, entry):
            raise ScenarioError(f"nobody would fill the open seat of {name}; add it to `agents`")
    return [f"agents.{name}.seat=open" for name in cast or {}]


def wait_for_seats(command: Command, folder: Path) -> Any:
    """The contents of seats.json, or None if the command has ended without it."""
    while not command.ends_within(POLL_SECONDS):
        with contextlib.suppress(FileNotFoundError):
            if "# The run waits" in command.read("stderr"):  # Or it could be an earlier run's.
                return json.loads((folder / "seats.json").read_text(encoding="utf-8"))
    return None


def play_seats(offer: Any, cast: Cast) -> None:
    """Until the run ends."""
    with contextlib.ExitStack() as links:
        hosts = {}
        for seats in offer["seats"]:
            if not cast or seats["entry"] not in cast:
                raise WitsError(f"nobody fills the seats of {seats['entry']}; add it to `agents`")
            link, host = take_seats(cast[seats["entry"]], offer["broker"], seats["token"])
            hosts[links.enter_context(link)] = host
        serve(hosts)
