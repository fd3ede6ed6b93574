"""Simulated ticks per second of one model in Wits and in Mesa: agents walk between rooms, glance,
and count what they see. They see things alone, and then the nearest people as well."""

import argparse
import json
import math
import random
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from measure import BUILD, WITS, output_of, report, round_by_round
from rivals import run_peer

ROOM_METRES = 10
AGENTS_IN_A_ROOM = 10
THINGS_IN_A_ROOM = 10
TYPES = ("chair", "table", "lamp", "book", "cup", "box", "plant", "clock")
COLORS = ("red", "green", "blue", "white")
COMPANY = {"things": 0, "things_and_people": 9}
TOLERANCE = 0.02  # The two draw different random numbers.


def tour(options: argparse.Namespace, company: int) -> dict[str, Any]:
    """A square of rooms, with a door in each inner wall."""
    side = max(2, round(math.sqrt(options.agents / AGENTS_IN_A_ROOM)))
    names = {(x, y): f"room_{x}_{y}" for x in range(side) for y in range(side)}
    places = {
        name: {
            "type": "room",
            "area": [x * ROOM_METRES, y * ROOM_METRES, ROOM_METRES, ROOM_METRES],
            "doors": [names[beside] for beside in ((x + 1, y), (x, y + 1)) if beside in names],
        }
        for (x, y), name in names.items()
    }
    chance = random.Random(1)
    objects = [
        {"type": chance.choice(TYPES), "color": chance.choice(COLORS), "size": cm / 100, "in": name}
        for name in places
        for cm in chance.sample(range(5, 200), THINGS_IN_A_ROOM)
    ]
    tourists = {"count": options.agents, "in": list(places), "run": [str(BUILD / "bench-tourist")]}
    return {
        "seed": 1,
        "ticks": options.ticks,
        "world": {"company": company, "speed": options.speed},
        "places": places,
        "objects": objects,
        "agents": {"tourist": tourists},
    }


def run_wits(scenario: Path, per_process: int) -> tuple[float, Counter[str]]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--per-process", per_process, "--out", folder]
        result = json.loads(output_of(WITS, "run", scenario, "--json", *options))
        counts: Counter[str] = Counter()
        for log in Path(folder).glob("logs/agents/*.log"):
            counts.update(json.loads(log.read_text().splitlines()[-1]))
    return result["run_seconds"], counts


def run_mesa(scenario: Path) -> tuple[float, Counter[str]]:
    result = json.loads(run_peer("mesa_tour", scenario))
    return result["seconds"], Counter(result["counts"])


def compare(options: argparse.Namespace, name: str, scenario: Path) -> dict[str, object]:
    scenario.write_text(json.dumps(tour(options, COMPANY[name])))
    wits, mesa = [], []
    for number in range(1, options.rounds + 1):
        wits_seconds, ours = run_wits(scenario, math.ceil(options.agents / options.processes))
        mesa_seconds, theirs = run_mesa(scenario)
        wits.append(options.ticks / wits_seconds)
        mesa.append(options.ticks / mesa_seconds)
        print(f"{name}, round {number}: Wits {wits[-1]:,.1f}, Mesa {mesa[-1]:,.1f} ticks/s")
        if not all(math.isclose(ours[key], theirs[key], rel_tol=TOLERANCE) for key in theirs):
            raise SystemExit(f"the two did not do the same work: Wits {ours}, Mesa {theirs}")
    ratios = round_by_round(wits, mesa)
    return {
        "wits_ticks_per_second": round(median(wits), 1),
        "mesa_ticks_per_second": round(median(mesa), 1),
        "ratio": round(median(ratios), 2),
        "ratio_range": [round(min(ratios), 2), round(max(ratios), 2)],
        "wits_counts": ours,
        "mesa_counts": theirs,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench mesa", description=__doc__)
    parser.add_argument("--agents", type=int, default=10_000)
    parser.add_argument("--ticks", type=int, default=200)
    parser.add_argument("--speed", type=float, default=1, help="in metres a tick")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--processes", type=int, default=2, help="that host the agents of Wits")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = {name: compare(options, name, Path(folder) / "tour.yaml") for name in COMPANY}
    report({**vars(options), **figures})


if __name__ == "__main__":
    main()
