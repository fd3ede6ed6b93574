"""`wits plan` on competition problems, beside pyperplan and Fast Downward's lama-first."""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from measure import ROOT, WITS, report
from plan_validator import InvalidPlan, cost_of_plan
from rivals import peers_python

PROBLEMS = ROOT.parent / "shared/data/ipc"
PLANNERS = ["wits", "pyperplan", "lama-first"]
PLAN = "problem.pddl.soln"  # Where pyperplan writes it.


class Outcome(NamedTuple):
    planner: str
    problem: str
    seconds: float
    cost: int | None  # None if it was not solved in time.


Solved = dict[str, Outcome]


def command_of(planner: str, seconds: int) -> list[object]:
    files = ["domain.pddl", "problem.pddl"]
    if planner == "wits":
        return [WITS, "plan", *files]
    python = peers_python()
    if planner == "pyperplan":
        return [python, "-m", "pyperplan", "--search", "gbf", "--heuristic", "hff", *files]
    (driver,) = python.parents[1].glob("lib/*/site-packages/*/downward/fast-downward.py")
    # Its driver would round the search's share down, so it gets a second more and is judged here.
    limit = ["--overall-time-limit", seconds + 1]
    return [python, driver, *limit, "--plan-file", PLAN, "--alias", planner, *files]


def attempt(planner: str, name: str, seconds: int) -> Outcome:
    """Times the whole process with its children, by the processor's clock."""
    problem = PROBLEMS / name
    domain = problem.with_name("domain.pddl")
    command = [str(word) for word in command_of(planner, seconds)]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(domain, folder)
        shutil.copy(problem, Path(folder, "problem.pddl"))
        plan = Path(folder, PLAN)
        with (plan if planner == "wits" else Path(os.devnull)).open("w") as out:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, "PYTHONHASHSEED": "0"},
                stdout=out,
                stderr=subprocess.DEVNULL,
            )
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds + 1, seconds + 1))
        _, process.returncode, usage = os.wait4(process.pid, 0)
        spent = usage.ru_utime + usage.ru_stime
        if process.returncode != 0 or spent > seconds or not plan.exists():
            return Outcome(planner, name, spent, None)
        try:
            return Outcome(planner, name, spent, cost_of_plan(domain, problem, plan.read_text()))
        except InvalidPlan as fault:
            sys.exit(f"{planner} gave a wrong plan for {name}: {fault}")


def solve_all(planner: str, names: list[str], seconds: int, kept: Path | None) -> Solved:
    lines = kept.read_text().splitlines() if kept and kept.exists() else []
    earlier = (Outcome(*json.loads(line)) for line in lines)
    outcomes = {each.problem: each for each in earlier if each.planner == planner}
    for name in names:
        if name not in outcomes:
            outcomes[name] = attempt(planner, name, seconds)
            print(*outcomes[name], file=sys.stderr)
            if kept and planner != "wits":
                with kept.open("a") as out:
                    print(json.dumps(outcomes[name]), file=out)
    return {name: outcomes[name] for name in names if outcomes[name].cost is not None}


def compare(wits: Solved, rival: Solved) -> dict[str, object]:
    pairs = [(wits[name], rival[name]) for name in wits if name in rival]
    if not pairs:
        return {"both_solved": 0}
    speedups = [theirs.seconds / ours.seconds for ours, theirs in pairs]
    ours_in_all, theirs_in_all = (sum(pair[side].seconds for pair in pairs) for side in (0, 1))
    costs = [(ours.cost or 1) / (theirs.cost or 1) for ours, theirs in pairs]
    return {
        "both_solved": len(pairs),
        "solved_ratio": round(len(wits) / len(rival), 3),
        "total_speedup": round(theirs_in_all / ours_in_all, 1),
        "geometric_mean_speedup": round(geometric_mean(speedups), 1),
        "median_speedup": round(median(speedups), 1),
        "least_speedup": round(min(speedups), 1),
        "geometric_mean_cost_ratio": round(geometric_mean(costs), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench planning", description=__doc__)
    parser.add_argument("--seconds", type=int, default=10, help="of processor time, a problem")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth problem")
    parser.add_argument("--planners", nargs="+", choices=PLANNERS, default=PLANNERS)
    parser.add_argument(
        "--keep", type=Path, metavar="FILE", help="keep the rivals' results there, and reuse them"
    )
    options = parser.parse_args()
    if not PROBLEMS.exists():
        sys.exit(f"this benchmark needs the competition's problems, and {PROBLEMS} is absent")

    paths = sorted(path for path in PROBLEMS.glob("*/*.pddl") if path.name != "domain.pddl")
    names = [str(path.relative_to(PROBLEMS)) for path in paths[:: options.every]]
    solved = {
        planner: solve_all(planner, names, options.seconds, options.keep)
        for planner in options.planners
    }
    for domain in sorted({os.path.dirname(name) for name in names}):
        inside = {name for name in names if os.path.dirname(name) == domain}
        counts = (f"{planner} {len(inside & set(done))}" for planner, done in solved.items())
        print(f"{domain}, of {len(inside)}: {', '.join(counts)}")
    rivals = [planner for planner in solved if planner != "wits" and "wits" in solved]
    report(
        {
            "seconds": options.seconds,
            "problems": len(names),
            "solved": {planner: len(done) for planner, done in solved.items()},
            "beside": {rival: compare(solved["wits"], solved[rival]) for rival in rivals},
        }
    )


if __name__ == "__main__":
    main()
