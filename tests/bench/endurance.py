"""The heap of a world and its agents over a long run, and the size and cost of their snapshots."""

import argparse
import json

from measure import BUILD, ROOT, output_of, report

CASES = {
    "wanderer": ["campus", "agents.student.count=1", "agents.student.tasks=wander"],
    "playground": ["playground"],
    "playground_paper": ["playground", "agents.child.concepts=paper"],
    "forager": ["forager"],
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench endurance", description=__doc__)
    parser.add_argument("--ticks", type=int, default=1_000_000)
    ticks = parser.parse_args().ticks

    figures = {}
    for case, (scenario, *settings) in CASES.items():
        path = ROOT / f"configs/{scenario}.yaml"
        lines = output_of(BUILD / "endurance-bench", path, ticks, *settings).splitlines()
        print(case, *lines, sep="\n  ", flush=True)
        figures[case] = [json.loads(line) for line in lines]
    report({"ticks": ticks, **figures})


if __name__ == "__main__":
    main()
