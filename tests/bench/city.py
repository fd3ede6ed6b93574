"""configs/city.yaml at two sizes and one density: time and memory for the whole command."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from measure import ROOT, report
from watching import MB, watch_run

AGENTS_PER_BLOCK = 100
AGENT_PROCESSES = 2
WRITTEN = ("journal", "snapshots", "minds.sqlite")


def megabytes_in(path: Path) -> float:
    files = path.rglob("*") if path.is_dir() else [path]
    return round(sum(file.stat().st_size for file in files) / MB, 1)


def measure_city(agents: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        costs = watch_run(
            ROOT / "configs/city.yaml",
            f"--set=places.block.count={agents // AGENTS_PER_BLOCK}",
            f"--per-process={agents // AGENT_PROCESSES}",
            f"--out={run}",
            every_seconds=max(0.1, agents / 100_000),  # Reading PSS walks every page.
        )
        files = {name: megabytes_in(run / name) for name in WRITTEN if (run / name).exists()}
    roles = sorted(costs.peak_pss_by_role)
    figures = {
        **{key: costs.result[key] for key in ("agents", "ticks", "agent_steps", "digest")},
        "wall_seconds": round(costs.wall_seconds, 2),
        "startup_seconds": round(costs.result["startup_seconds"], 2),
        "run_seconds": round(costs.result["run_seconds"], 2),
        "cpu_seconds": round(costs.cpu_seconds, 2),
        "cpu_seconds_by_role": {role: round(costs.cpu_of(role), 2) for role in roles},
        "peak_pss_mb": round(costs.peak_pss / MB),
        "peak_pss_mb_by_role": {role: round(costs.peak_pss_by_role[role] / MB) for role in roles},
        "files_mb": files,
        "measures": costs.result["measures"],
    }
    print(
        f"{agents:,} agents: {figures['agent_steps']:,} agent-steps in {costs.wall_seconds:.1f} s,"
        f" with {costs.cpu_seconds:.1f} s of CPU and {figures['peak_pss_mb']:,} MB",
        flush=True,
    )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[10_000, 100_000], metavar="N")
    sizes = [measure_city(agents) for agents in parser.parse_args().agents]
    growth = {
        key: round(sizes[-1][key] / sizes[0][key], 2)
        for key in ("agent_steps", "wall_seconds", "cpu_seconds", "peak_pss_mb")
    }
    report({"sizes": sizes, "growth": growth})


if __name__ == "__main__":
    main()
