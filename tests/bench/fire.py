"""One forest fire on a large grid and on a small one. A tick should cost what its front does."""

import argparse
import tempfile
from pathlib import Path

from measure import report, round_by_round, spread
from watching import MB, Costs, watch_run

LARGE, SMALL = 1000, 100
TICKS = 48  # The fire does not reach the small grid's edge.
FOREST = """
places:
  cell: {{grid: [{side}, {side}], attributes: {{tree: green}}}}
events: [{{tick: 1, set: cell_50_50, to: {{tree: burning}}}}]
laws:
  burning out: {{when: "tree(C, glowing)", effects: [{{set: C, to: {{tree: burnt}}}}]}}
  glowing: {{when: "tree(C, burning)", effects: [{{set: C, to: {{tree: glowing}}}}]}}
  spreading:
    when: tree(C, glowing), leads_to(C, D), tree(D, green)
    for each: D
    effects: [{{set: D, to: {{tree: burning}}}}]
measures: {{front: {{solutions: "tree(C, burning)"}}}}
"""


def burn(side: int, ticks: int, every_seconds: float | None = None) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "fire.yaml")
        scenario.write_text(FOREST.format(side=side))
        options = f"--ticks={ticks}", f"--out={folder}/run"
        return watch_run(scenario, *options, every_seconds=every_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = [
        [burn(side, TICKS) for side in (LARGE, SMALL)] for _ in range(parser.parse_args().rounds)
    ]
    large, small = (
        [1000 * run.result["run_seconds"] / TICKS for run in runs]
        for runs in zip(*rounds, strict=True)
    )
    whole = burn(LARGE, 2 * LARGE, every_seconds=0.2)
    report(
        {
            "fronts": [run.result["measures"]["front"] for run in rounds[0]],
            "large_ms_per_tick": spread(large, 3),
            "small_ms_per_tick": spread(small, 3),
            "ratio": spread(round_by_round(large, small), 2),
            "large_startup_seconds": spread(
                [runs[0].result["startup_seconds"] for runs in rounds], 2
            ),
            "whole_forest": {
                "wall_seconds": round(whole.wall_seconds, 1),
                "peak_mb": round(whole.peak_pss / MB),
                "by_role": {role: round(pss / MB) for role, pss in whole.peak_pss_by_role.items()},
            },
        }
    )


if __name__ == "__main__":
    main()
