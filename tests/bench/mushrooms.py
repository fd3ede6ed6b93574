"""An agent meets the 8,124 public mushrooms one by one, and learns only by eating them."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from measure import ROOT, WITS, for_each_seed, log_of, output_of, report

DATA = ROOT.parent / "shared/data/mushroom/agaricus-lepiota.data"
SENSED = [
    *("cap shape", "cap surface", "cap color", "bruises", "smell:odor", "gill attachment"),
    *("gill spacing", "gill size", "gill color", "stalk shape", "stalk root"),
    *("surface above ring", "surface below ring", "color above ring", "color below ring"),
    *("veil type", "veil color", "ring number", "ring type"),
]
TICKS_EACH = 2
SCENARIO = """
include: library.yaml
deadline: 120
world: {durations: {search: 1}}
places: {wood: }
actions:
  eat: {effects: {remove: Target}}
body:
  - {when: {flesh: e}, feel: {hunger: full}}
  - {when: {flesh: p}, feel: {health: ill}}
agents:
  picker: {in: wood, at: [3, 3], needs: {seek: {hunger: full}, by: eat}, avoids: {health: ill}}
events:
"""


def import_library(rows: list[list[str]], folder: Path) -> None:
    """Each row becomes the type `object N`, whose class only eating reveals."""
    table = folder / "table.csv"
    table.write_text("".join(",".join(row[: 1 + len(SENSED)]) + "\n" for row in rows))
    columns = ",".join(["eat:flesh", *SENSED])
    output_of(
        WITS, "import", "objects", table, "--columns", columns, "--out", folder / "library.yaml"
    )


def eaten(count: int, seed: int, folder: Path) -> list[int]:
    order = Random(seed).sample(range(count), count)
    events = []
    for turn, row in enumerate(order):
        tick = 1 + turn * TICKS_EACH
        mushroom = {"name": f"m{turn}", "type": f"object {row + 1}", "in": "wood", "at": [3, 3]}
        events += [
            {"tick": tick, "appear": mushroom},
            {"tick": tick + TICKS_EACH, "remove": f"m{turn}"},
        ]
    scenario = folder / f"wood-{seed}.yaml"
    scenario.write_text(SCENARIO + "".join(f"  - {json.dumps(event)}\n" for event in events))
    with tempfile.TemporaryDirectory() as run:
        ticks = count * TICKS_EACH + 1
        output_of(WITS, "run", scenario, "--seed", seed, "--ticks", ticks, "--out", run, "--json")
        return [order[int(entry["object"][1:])] for entry in log_of(run, "eat")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench mushrooms", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--data", type=Path, default=DATA, help="UCI's agaricus-lepiota.data")
    options = parser.parse_args()
    if not options.data.exists():
        sys.exit(f"{options.data} is absent; give the UCI Mushroom data with --data")
    rows = [line.split(",") for line in options.data.read_text().split()]
    edible = sum(row[0] == "e" for row in rows)

    poisonings, shares = [], []
    with tempfile.TemporaryDirectory() as folder:
        import_library(rows, Path(folder))
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        meals = for_each_seed(lambda seed: eaten(len(rows), seed, Path(folder)), seeds)
        for seed, meal in zip(seeds, meals, strict=True):
            classes = [rows[row][0] for row in meal]
            poisonings.append(classes.count("p"))
            shares.append(classes.count("e") / edible)
            print(f"seed {seed}: {poisonings[-1]} poisonings, {shares[-1]:.2%} of the edible eaten")
    report(
        {
            "mushrooms": len(rows),
            "seeds": options.seeds,
            "poisonings": round(mean(poisonings), 2),
            "edible_eaten": round(mean(shares), 4),
            "poisonings_range": [min(poisonings), max(poisonings)],
            "poisonings_if_all_are_eaten": len(rows) - edible,
        }
    )


if __name__ == "__main__":
    main()
