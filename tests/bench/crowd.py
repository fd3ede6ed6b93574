"""What a crowd in one room costs, at two sizes. Everyone walks about, looks round, sees the nearest
others, and senses things. Four times the agents would cost 16 times as much by the square.

At equal density the room grows with the crowd, and everyone talks. In the same room the number of
talkers stays the same, since a denser crowd of talkers does hear the square of its size."""

import argparse
import json
import math
import resource
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from measure import BUILD, WITS, output_of, report, round_by_round

SQUARE_METRES_EACH = 10
TALKERS_IN_THE_SAME_ROOM = 100


def crowd(agents: int, room_for: int, talkers: int) -> dict[str, Any]:
    side = round(math.sqrt(room_for * SQUARE_METRES_EACH))
    mingler = {"in": "hall", "run": [str(BUILD / "bench-mingler")]}
    return {
        "places": {"hall": {"area": [0, 0, side, side]}},
        "objects": [
            {"type": "chair", "in": "hall", "count": 40},
            {"type": "flower", "in": "hall", "count": 10, "sensations": {"smell": ["sweet"]}},
        ],
        "agents": {
            "talker": {**mingler, "count": talkers},
            "listener": {**mingler, "count": agents - talkers},
        },
    }


def processor_seconds(scenario: dict[str, Any], ticks: int) -> float:
    """Of all the processes of a run together."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "crowd.yaml"
        path.write_text(json.dumps(scenario))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        options = ["--ticks", ticks, "--per-process", 10_000, "--out", Path(folder) / "run"]
        output_of(WITS, "run", path, "--json", *options)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_for_ticks(scenario: dict[str, Any], ticks: int) -> float:
    """Without the cost of starting, which would hide the growth."""
    return processor_seconds(scenario, 1 + ticks) - processor_seconds(scenario, 1)


def compare(options: argparse.Namespace, name: str, *scenarios: dict[str, Any]) -> dict[str, Any]:
    small, large = [], []
    for number in range(1, options.rounds + 1):
        small.append(seconds_for_ticks(scenarios[0], options.ticks))
        large.append(seconds_for_ticks(scenarios[1], options.ticks))
        print(f"{name}, round {number}: {small[-1]:.2f} s and {large[-1]:.2f} s of processor time")
    growth = round_by_round(large, small)
    return {
        "small_seconds": round(median(small), 3),
        "large_seconds": round(median(large), 3),
        "growth": round(median(growth), 2),
        "growth_range": [round(min(growth), 2), round(max(growth), 2)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench crowd", description=__doc__)
    parser.add_argument("--small", type=int, default=500)
    parser.add_argument("--large", type=int, default=2000)
    parser.add_argument("--ticks", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    sizes = (options.small, options.large)
    talkers = min(TALKERS_IN_THE_SAME_ROOM, options.small)
    cases = {
        "equal_density": [crowd(size, size, size) for size in sizes],
        "same_room": [crowd(size, options.small, talkers) for size in sizes],
    }
    figures = {name: compare(options, name, *scenarios) for name, scenarios in cases.items()}
    report({**vars(options), "square": (options.large / options.small) ** 2, **figures})


if __name__ == "__main__":
    main()
