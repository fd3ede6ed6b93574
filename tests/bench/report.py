"""How the time of `wits report` grows for ten times the tasks, rooms or objects of one agent."""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import WITS, output_of, report

Scenario = dict[str, Any]


def errands(count: int) -> Scenario:
    tasks = [{"visit": ["den", "hall"][index % 2]} for index in range(count)]
    places = {"hall": {}, "den": {"doors": ["hall"]}}
    return {"places": places, "agents": {"ann": {"in": "hall", "speed": 5, "tasks": tasks}}}


def rooms(count: int) -> Scenario:
    """In a row, so that the walk through them grows as they do."""
    places = {
        f"room_{index}": {
            "type": "office",
            "area": [4 * index, 0, 4, 4],
            "doors": [f"room_{index - 1}"] if index else [],
        }
        for index in range(count)
    }
    return {"places": places, "agents": {"ann": {"in": "room_0", "speed": 5, "tasks": ["explore"]}}}


def objects(count: int) -> Scenario:
    job = {"for each": "type(X, mug)", "do": [{"take": "X"}, {"put": "X"}]}
    return {
        "places": {"hall": {}},
        "objects": [{"type": "mug", "count": count, "in": "hall"}],
        "agents": {"ann": {"in": "hall", "speed": 100, "tasks": ["search", job]}},
    }


def processor_seconds(*command: object) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    quiet = subprocess.DEVNULL
    subprocess.run([*map(str, command)], check=True, stdout=quiet, stderr=quiet)
    return used() - before


def measure(make: Callable[[int], Scenario], size: int, rounds: int) -> dict[str, float]:
    """The baseline is `wits log --all --json`, which only prints the journal."""
    with tempfile.TemporaryDirectory() as folder:
        scenario, run = Path(folder, "scenario.yaml"), Path(folder, "run")
        scenario.write_text(json.dumps({"ticks": 1_000_000} | make(size)))
        ticks = json.loads(output_of(WITS, "run", scenario, f"--out={run}", "--json"))["ticks"]
        commands = {"report": ["report", run], "log": ["log", run, "--all", "--json"]}
        seconds = {
            f"{name}_seconds": round(
                statistics.median(processor_seconds(WITS, *words) for _ in range(rounds)), 3
            )
            for name, words in commands.items()
        }
        megabytes = round((run / "report.html").stat().st_size / 1e6, 1)
    return {"size": size, "ticks": ticks, **seconds, "report_mb": megabytes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=500, help="beside ten times as much")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    figures = {}
    for name, make in {"tasks": errands, "rooms": rooms, "objects": objects}.items():
        small, large = (measure(make, size, given.rounds) for size in (given.size, 10 * given.size))
        growth = round(large["report_seconds"] / small["report_seconds"], 1)
        figures[name] = {"small": small, "large": large, "growth": growth}
        print(f"{name}: {figures[name]}", flush=True)
    report(figures)


if __name__ == "__main__":
    main()
