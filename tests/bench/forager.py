"""How long the forager is hungry or ill: at random, and with and without its concepts."""

import argparse
import json
import subprocess
import tempfile
from functools import partial
from statistics import mean

from measure import ROOT, WITS, for_each_seed, log_of, output_of, report

ARMS = {
    "random": "chooses=at random",
    "no_concepts": "concepts=none",
    "fluents_only": "draws on=fluents",
    "contexts_only": "draws on=contexts",
    "learning": "concepts=tolerant",
}


def forage(setting: str, seed: int) -> tuple[float, int]:
    """The share of ticks spent hungry or ill, and how often it ate a plum that had gone bad."""
    with tempfile.TemporaryDirectory() as run:
        options = ["--seed", str(seed), "--set", f"agents.forager.{setting}", "--out", run]
        # An agent that chooses at random fails the scenario's expectations, but leaves its run.
        subprocess.run([WITS, "run", ROOT / "configs/forager.yaml", *options], capture_output=True)
        trace = output_of(WITS, "trace", run, "forager").splitlines()
        log = log_of(run, "eat", "change")
    steps = [json.loads(line)["streams"] for line in trace]
    unwell = ["hungry" in step.get("hunger", []) or "health" in step for step in steps]
    spoiled = min(entry["tick"] for entry in log if entry.get("state") == "bad")
    meals = [entry for entry in log if entry["kind"] == "eat" and entry["tick"] > spoiled]
    return mean(unwell), sum(meal["type"] == "plum" for meal in meals)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench forager", description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()

    unwell, bad_meals = {}, {}
    for arm, setting in ARMS.items():
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        shares, meals = zip(*for_each_seed(partial(forage, setting), seeds), strict=True)
        unwell[arm], bad_meals[arm] = round(mean(shares), 4), round(mean(meals), 2)
        print(
            f"{arm}: hungry or ill for {mean(shares):.1%} of the time ({min(shares):.1%} to "
            f"{max(shares):.1%}); ate {mean(meals):.1f} bad plums (at most {max(meals)})"
        )
    ratio = round(unwell["learning"] / unwell["random"], 3)
    report(
        {"seeds": options.seeds, "hungry_or_ill": unwell, "ratio": ratio, "bad_meals": bad_meals}
    )


if __name__ == "__main__":
    main()
