"""Goals in random worlds that the agent has never seen, and goals that need what it has watched."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from demonstrations import demonstration
from measure import WITS, for_each_seed, log_of, report
from puzzles import Puzzle

DEPTHS = range(3, 13)


def play(scenario: dict[str, Any], seed: int) -> tuple[bool, int, list[dict[str, Any]]]:
    """Whether the world ends as expected, after how many ticks, and what was done or failed."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scenario.yaml")
        path.write_text(json.dumps(scenario))
        command = [WITS, "run", path, "--json", f"--seed={seed}", f"--out={folder}/run"]
        done = subprocess.run(list(map(str, [*command, "--per-process=9"])), capture_output=True)
        if not done.stdout:
            sys.exit(f"seed {seed}: {done.stderr.decode()}")
        log = log_of(f"{folder}/run", "done", "give_up", "failed")
        return done.returncode == 0, json.loads(done.stdout)["ticks"], log


def depth_of(seed: int) -> int:
    return DEPTHS[seed % len(DEPTHS)]


def ticks_to_reach(seed: int) -> int | None:
    met, ticks, log = play(Puzzle(seed, depth_of(seed)).scenario(), seed)
    return ticks if met and log[-1]["kind"] == "done" else None


def ticks_knowing_all(seed: int) -> int:
    puzzle = Puzzle(seed, depth_of(seed))
    program = ["python3", str(Path(__file__).with_name("knower.py"))]
    knower = {"run": program, "settings": {"steps": puzzle.solution()}}
    met, ticks, _ = play(puzzle.scenario(knower), seed)
    if not met:
        sys.exit(f"seed {seed}: the puzzle's own solution fails")
    return ticks


def gives_the_true_reason(seed: int) -> bool:
    puzzle = Puzzle(seed, depth_of(seed), spoil=True)
    met, _, log = play(puzzle.scenario(), seed)
    return not met and log[-1]["kind"] == "give_up" and puzzle.missing in log[-1]["detail"]


def learns_by_watching(seed: int) -> bool:
    return play(demonstration(seed), seed)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=int, default=500)
    parser.add_argument("--lessons", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    worlds = range(options.first_seed, options.first_seed + options.worlds)
    lessons = range(options.first_seed, options.first_seed + options.lessons)
    ticks = dict(zip(worlds, for_each_seed(ticks_to_reach, worlds), strict=True))
    least = dict(zip(worlds, for_each_seed(ticks_knowing_all, worlds), strict=True))
    explained = dict(zip(worlds, for_each_seed(gives_the_true_reason, worlds), strict=True))
    learned = dict(zip(lessons, for_each_seed(learns_by_watching, lessons), strict=True))
    ratios = [taken / least[seed] for seed, taken in ticks.items() if taken] or [1.0]
    report(
        {
            "worlds": len(worlds),
            "not reached": [seed for seed in worlds if not ticks[seed]],
            "without the true reason": [seed for seed in worlds if not explained[seed]],
            "ticks over knowing all": {
                "median": round(median(ratios), 2),
                "geometric mean": round(geometric_mean(ratios), 2),
                "most": round(max(ratios), 2),
            },
            "lessons": len(lessons),
            "not learned": [seed for seed in lessons if not learned[seed]],
        }
    )


if __name__ == "__main__":
    main()
