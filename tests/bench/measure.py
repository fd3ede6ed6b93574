"""What every benchmark shares: paths, running a program, and reporting figures."""

import contextlib
import json
import os
import platform
import subprocess
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build"))
WITS = BUILD / "wits"
Result = TypeVar("Result")


def output_of(*command: object) -> str:
    """Runs a command that must succeed, and returns its stdout."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def for_each_seed(measure: Callable[[int], Result], seeds: range) -> Iterator[Result]:
    """Two at a time, so it is for what is counted, never for what is timed."""
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(measure, seeds)


def log_of(run: str | Path, *kinds: str) -> list[dict[str, Any]]:
    """The entries of these kinds in a run's log."""
    entries = map(json.loads, output_of(WITS, "log", run, "--json").splitlines())
    return [entry for entry in entries if entry["kind"] in kinds]


def state_and_parent(pid: int) -> tuple[str, int]:
    state, parent = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[:2]
    return state, int(parent)


def is_alive(pid: int) -> bool:
    try:
        return state_and_parent(pid)[0] != "Z"
    except OSError:
        return False


def children_of(parent: int) -> dict[int, list[str]]:
    """The command line of each living child."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            pid = int(folder.name)
            if state_and_parent(pid)[1] == parent and (line := (folder / "cmdline").read_text()):
                found[pid] = line.strip("\0").split("\0")
    return found


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.split(":", 1)[1].strip()
    return platform.machine()


def round_by_round(these: list[float], those: list[float]) -> list[float]:
    """Ratios within each round, which a machine's drift affects least."""
    return [this / that for this, that in zip(these, those, strict=True)]


def spread(values: list[float], digits: int | None = None) -> dict[str, object]:
    return {
        "median": round(median(values), digits),
        "range": [round(min(values), digits), round(max(values), digits)],
    }


def report(figures: Mapping[str, object]) -> None:
    """Prints the last line: one JSON object, with the hardware that the figures came from."""
    print(json.dumps({**figures, "cores": os.cpu_count(), "processor": processor()}))
