"""Schelling and wolf-sheep at the large sizes of the field's comparison, in Wits and Mesa."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import Any

from measure import BUILD, ROOT, WITS, output_of, report, round_by_round, spread
from rivals import run_peer

HERE = Path(__file__).resolve().parent
PYTHON = ROOT / "build/python/bin/python"
# For each model: its entries, and their program in each language.
MODELS = {
    "schelling": (
        ["red", "blue"],
        {
            "C": [BUILD / "wits-household"],
            "Python": [PYTHON, ROOT / "agents/examples/household.py"],
        },
    ),
    "wolf-sheep": (
        ["sheep", "wolf"],
        {"C": [BUILD / "bench-roamer"], "Python": [PYTHON, HERE / "roamer_in_python.py"]},
    ),
}


def run_wits(model: str, language: str, seed: int) -> dict[str, Any]:
    """The time is that of the whole command, with the journal and the measures."""
    entries, programs = MODELS[model]
    command = json.dumps(list(map(str, programs[language])))
    options = [f"--set=agents.{entry}.run={command}" for entry in entries]
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        options += [f"--seed={seed}", f"--out={folder}", "--json"]
        result = json.loads(output_of(WITS, "run", HERE / f"field/{model}.yaml", *options))
        return {"seconds": time.perf_counter() - began, "counts": result["measures"]}


def compare(model: str, seeds: range) -> dict[str, Any]:
    runs: dict[str, list[dict[str, Any]]] = {"Mesa": [], "C": [], "Python": []}
    for seed in seeds:
        runs["Mesa"].append(json.loads(run_peer("mesa_field", model, seed)))
        for language in ("C", "Python"):
            runs[language].append(run_wits(model, language, seed))
    seconds = {name: [run["seconds"] for run in each] for name, each in runs.items()}
    return {
        name: {
            "seconds": spread(seconds[name], 2),
            "times_as_fast_as_mesa": spread(round_by_round(seconds["Mesa"], seconds[name]), 2),
            "mean_counts": {k: mean(run["counts"][k] for run in each) for k in each[0]["counts"]},
        }
        for name, each in runs.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench field", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="each has a seed of its own")
    parser.add_argument("--models", nargs="+", default=list(MODELS), choices=MODELS)
    given = parser.parse_args()
    report({model: compare(model, range(1, given.rounds + 1)) for model in given.models})


if __name__ == "__main__":
    main()
