"""Searching buildings that the agent has never seen. docs/searching.md has the method."""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from measure import ROOT, WITS, for_each_seed, log_of, report

DATA = ROOT.parent / "shared/data/rooms"
ROOMS = 12
FEWEST_ROOMS_OF_A_TYPE = 3
# The hallways in a row, among which the other rooms are dealt, and whether the thing has a home.
CASES = {
    "a thing with a home": (1, True),
    "any thing": (1, False),
    "a thing with a home, three hallways": (3, True),
}

Rooms = list[list[str]]


def read_rooms(table: str) -> dict[str, Rooms]:
    """The kinds of thing in each room, by its type."""
    things = defaultdict(list)
    with (DATA / f"{table}.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            things[row["room_type"], row["room_id"]].append(row["object_type"])
    by_type = defaultdict(list)
    for (kind, _), seen in things.items():
        by_type[kind].append(seen)
    return {kind: rooms for kind, rooms in by_type.items() if len(rooms) >= FEWEST_ROOMS_OF_A_TYPE}


def is_home(by_type: dict[str, Rooms], kind: str, thing: str) -> bool:
    """By the data alone: half the rooms of that type hold it, and at most a tenth of the others."""
    others = [room for other, rooms in by_type.items() if other != kind for room in rooms]
    at_home, away = (
        sum(thing in room for room in rooms) / len(rooms) for rooms in (by_type[kind], others)
    )
    return at_home >= 0.5 and away <= 0.1


def generate(by_type: dict[str, Rooms], hallways: int, at_home: bool, seed: int) -> dict[str, Any]:
    """The agent is to find a thing that as few rooms as possible hold. No place has a sign."""
    draw = random.Random(seed)
    places: dict[str, Any] = {
        f"hall_{i}": {"type": "hallway", "doors": [f"hall_{i - 1}"] if i else []}
        for i in range(hallways)
    }
    types = draw.sample(sorted(by_type), len(by_type)) * ROOMS
    objects: list[dict[str, Any]] = []
    eligible = []
    for i, kind in enumerate(draw.sample(types[: ROOMS - hallways], ROOMS - hallways)):
        places[f"room_{i}"] = {"type": kind, "doors": [f"hall_{i % hallways}"]}
        things = draw.choice(by_type[kind])
        objects += [{"type": thing, "in": f"room_{i}"} for thing in things]
        eligible += [t for t in things if not at_home or is_home(by_type, kind, t)]
    kinds = [each["type"] for each in objects]
    rarest = min(map(kinds.count, eligible))
    wanted = draw.choice([kind for kind in eligible if kinds.count(kind) == rarest])
    for each in objects:  # What is sought must not show from the doorway.
        each["size"] = 0.05 if each["type"] == wanted else round(draw.uniform(0.1, 2), 2)
    return {
        "ticks": 5000,
        "world": {"sees through": 1},
        "places": places,
        "objects": objects,
        "agents": {"ann": {"in": "hall_0", "tasks": [{"find": wanted}]}},
    }


def rooms_entered(
    by_type: dict[str, Rooms], hallways: int, at_home: bool, seed: int
) -> tuple[int, int]:
    """With common sense, and with nothing to go by. The first hallway counts."""
    counts = []
    with tempfile.TemporaryDirectory() as folder:
        for guide in ("common sense", "nothing"):
            scenario = generate(by_type, hallways, at_home, seed)
            scenario["agents"]["ann"]["searches by"] = guide
            path, run = Path(folder, "building.yaml"), Path(folder, guide)
            path.write_text(json.dumps(scenario))
            command = [WITS, "run", path, "--seed", seed, "--out", run]
            subprocess.run(list(map(str, command)), check=True, capture_output=True)
            counts.append(len({"hall_0"} | {entry["place"] for entry in log_of(run, "enter")}))
    return counts[0], counts[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench buildings", description=__doc__)
    parser.add_argument("--buildings", type=int, default=40)
    parser.add_argument("--tables", nargs="+", default=["alfred", "behavior1k"])
    options = parser.parse_args()
    if not DATA.exists():
        parser.exit(2, "this benchmark reads ../shared/data, which is absent\n")
    figures = {}
    for table in options.tables:
        for case, (hallways, at_home) in CASES.items():
            search = partial(rooms_entered, read_rooms(table), hallways, at_home)
            counts = list(for_each_seed(search, range(1, options.buildings + 1)))
            guided, blind = (round(mean(column), 2) for column in zip(*counts, strict=True))
            print(f"{table}, {case}: {guided} rooms entered, and {blind} with nothing to go by")
            figures[f"{table}, {case}"] = {"common_sense": guided, "nothing": blind}
    report({**vars(options), **figures})


if __name__ == "__main__":
    main()
