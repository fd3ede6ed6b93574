"""What each method finds: in the playground through real processes, and in made-up traces."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from measure import ROOT, WITS, output_of, report
from traces import NULLS, REPORTED, WORLDS, Step, planted, sensations, unrelated, write_trace

METHODS = ("paper", "tolerant")
MOST_COMPANIONS = 4


def members(structures: Iterable[Any]) -> set[frozenset[tuple[str, str]]]:
    return {frozenset(map(tuple, each["sensations"])) for each in structures}


def judge_playground(world: str, method: str, seeds: range) -> dict[str, int]:
    """In how many seeds the agent's own mind holds each of the paper's fluents."""
    found = Counter(dict.fromkeys([*REPORTED, "ill_with_healthy", "too_many_companions"], 0))
    settings = [f"--set={each}" for each in [f"agents.child.concepts={method}", *WORLDS[world]]]
    for seed in seeds:
        with tempfile.TemporaryDirectory() as run:
            options = ["--seed", seed, "--ticks", 7000, "--out", run, "--json", *settings]
            output_of(WITS, "run", ROOT / "configs/playground.yaml", *options)
            mind = json.loads(output_of(WITS, "mind", run, "child", "--json"))
        fluents = members(mind["concepts"].get("fluents", []))
        for name, wanted in REPORTED.items():
            companions = [len(fluent - wanted) for fluent in fluents if wanted <= fluent]
            found[name] += bool(companions)
            found["too_many_companions"] += max(companions, default=0) > MOST_COMPANIONS
        mixed = sensations("health:ill health:healthy")
        found["ill_with_healthy"] += any(mixed <= fluent for fluent in fluents)
    return dict(found)


def base_fluents(steps: list[Step], method: str) -> set[frozenset[tuple[str, str]]]:
    with tempfile.TemporaryDirectory() as folder:
        trace = write_trace(steps, Path(folder) / "trace.jsonl")
        return members(
            json.loads(output_of(WITS, "concepts", trace, "--method", method))["base_fluents"]
        )


def judge_traces(method: str, seeds: range) -> dict[str, float]:
    right = found = true = 0
    for seed in seeds:
        steps, pairs = planted(Random(seed), 7000)
        learned = base_fluents(steps, method)
        right, found, true = right + len(learned & pairs), found + len(learned), true + len(pairs)
    figures = {"precision": round(right / found, 3), "recall": round(right / true, 3)}
    for kind in NULLS:
        nulls = (unrelated(kind, Random(seed), steps) for seed in seeds for steps in (2000, 7000))
        figures[f"false_on_{kind}"] = sum(len(base_fluents(null, method)) for null in nulls)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench fluents", description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=101)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    figures: dict[str, dict[str, object]] = {method: {} for method in METHODS}
    for method in METHODS:
        for world in WORLDS:
            figures[method][world] = judge_playground(world, method, seeds)
            print(method, world, figures[method][world], flush=True)
        figures[method]["traces"] = judge_traces(method, seeds)
        print(method, "traces", figures[method]["traces"], flush=True)
    report({"seeds": options.seeds, **figures})


if __name__ == "__main__":
    main()
