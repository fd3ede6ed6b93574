"""Steps learned per second from the playground's trace, with one report and without parsing."""

import argparse
import json
import runpy
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import BUILD, ROOT, WITS, output_of, report

ORACLE = ROOT.parent / "shared/oracles/concepts.py"


def reference_speed(trace: Path, steps: int) -> float:
    rows = (json.loads(line)["streams"] for line in trace.read_text().splitlines()[:steps])
    sensed = [{(stream, token) for stream in row for token in row[stream]} for row in rows]
    learn = runpy.run_path(str(ORACLE))["learn"]
    began = time.perf_counter()
    learn(sensed)
    return steps / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench concepts", description=__doc__)
    parser.add_argument("--steps", type=int, default=30000)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()

    figures: dict[str, object] = {**vars(options)}
    with tempfile.TemporaryDirectory() as folder:
        run, trace = Path(folder) / "run", Path(folder) / "trace.jsonl"
        output_of(WITS, "run", ROOT / "configs/playground.yaml", "--out", run, "--json")
        trace.write_text(output_of(WITS, "trace", run, "child"))
        for method, prefix in (("paper", ""), ("tolerant", "tolerant_")):
            short: list[float] = []
            long: list[float] = []
            for _ in range(options.rounds):
                for times, steps in ((short, options.steps), (long, 10 * options.steps)):
                    times.append(float(output_of(BUILD / "concept-learner", trace, method, steps)))
            speed, growth = options.steps / median(short), median(long) / median(short)
            print(f"{method}: {speed:,.0f} steps/s; ten times the steps costs {growth:.1f}-fold")
            figures[f"{prefix}steps_per_second"] = round(speed)
            figures[f"{prefix}tenfold_cost"] = round(growth, 2)
        if ORACLE.exists():
            figures["reference_steps_per_second"] = round(
                reference_speed(trace, min(options.steps, 30000))
            )
        else:
            print("../shared is absent, so the reference in Python is left out")
    report(figures)


if __name__ == "__main__":
    main()
