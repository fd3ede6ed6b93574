"""25 agents in one process, whose mock model takes 0.2 to 2 s: in lockstep, and thinking."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import WITS, output_of, report, round_by_round, spread
from mock_model import MockModel, stroller, strollers

AGENTS, THINKS, SECONDS = 25, 10, (0.2, 2.0)


def timed(url: str, thinks: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "stroll.yaml")
        scenario.write_text(json.dumps(strollers(AGENTS, url, thinks)))
        began = time.monotonic()
        result = json.loads(output_of(WITS, "run", scenario, "--json", f"--out={folder}/run"))
    seconds = time.monotonic() - began
    print(f"thinks: {thinks}: {seconds:.1f} s, {result['calls']} calls, {result['ticks']} ticks")
    assert result["ending"] == "all finished", result
    return {**result, "seconds": seconds}


def summary(runs: list[dict[str, Any]]) -> dict[str, object]:
    return {
        "seconds": spread([run["seconds"] for run in runs], 1),
        "calls": runs[0]["calls"],
        "ticks": runs[0]["ticks"],
        "digests": len({run["digest"] for run in runs}),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--choices", type=int, default=10, help="of each agent, before it finishes")
    given = parser.parse_args()
    lockstep, thinking = [], []
    with MockModel(stroller(given.choices, SECONDS)) as model:
        for _ in range(given.rounds):
            lockstep.append(timed(model.url, 0))
            thinking.append(timed(model.url, THINKS))
    ratios = round_by_round([r["seconds"] for r in lockstep], [r["seconds"] for r in thinking])
    report(
        {"lockstep": summary(lockstep), "thinks": summary(thinking), "sooner": spread(ratios, 2)}
    )


if __name__ == "__main__":
    main()
