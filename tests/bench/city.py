"""configs/city.yaml at some sizes and one density, beside release 0.1.0: time, memory and disk."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import ROOT, WITS, report
from release import OLD, build_release
from watching import MB, watch_run

AGENTS_PER_BLOCK = 100
AGENT_PROCESSES = 2
MOST_AGENTS_OF_THE_RELEASE = 100_000  # It lays out no larger city.
WRITTEN = ("journal", "snapshots", "minds.sqlite")


def megabytes_in(path: Path) -> float:
    files = path.rglob("*") if path.is_dir() else [path]
    return round(sum(file.stat().st_size for file in files) / MB, 1)


def ask_why(wits: Path, run: Path, agent: str) -> dict[str, Any]:
    began = time.monotonic()
    with subprocess.Popen([wits, "why", run, agent], stdout=subprocess.PIPE, text=True) as asking:
        assert asking.stdout
        answer = asking.stdout.read()
        _, status, usage = os.wait4(asking.pid, 0)
    if status != 0 or agent not in answer:
        raise RuntimeError(f"wits why gave no answer: {answer}")
    return {"seconds": round(time.monotonic() - began, 1), "mb": round(usage.ru_maxrss * 1024 / MB)}


def measure_city(agents: int, wits: Path, checkout: Path) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        costs = watch_run(
            checkout / "configs/city.yaml",
            f"--set=places.block.count={agents // AGENTS_PER_BLOCK}",
            f"--per-process={agents // AGENT_PROCESSES}",
            f"--out={run}",
            every_seconds=max(0.1, agents / 100_000),  # Reading PSS walks every page.
            wits=wits,
        )
        files = {name: megabytes_in(run / name) for name in WRITTEN if (run / name).exists()}
        why = ask_why(wits, run, f"citizen_{agents}")
    roles = sorted(costs.peak_pss_by_role)
    steps = costs.result["agent_steps"]
    undivided = sum(costs.cpu_of(role) for role in roles if role != "agent")
    print(
        f"{wits}, {agents:,} agents: {steps:,} agent-steps in {costs.wall_seconds:.1f} s,"
        f" with {costs.cpu_seconds:.1f} s of CPU and {costs.peak_pss / MB:,.0f} MB",
        flush=True,
    )
    return {
        **{key: costs.result[key] for key in ("agents", "ticks", "agent_steps", "digest")},
        "wall_seconds": round(costs.wall_seconds, 2),
        "startup_seconds": round(costs.result["startup_seconds"], 2),
        "cpu_seconds": round(costs.cpu_seconds, 2),
        "cpu_seconds_by_role": {role: round(costs.cpu_of(role), 2) for role in roles},
        "undivided_microseconds_a_step": round(undivided / steps * 1e6, 2),
        "peak_pss_mb": round(costs.peak_pss / MB),
        "peak_pss_mb_by_role": {role: round(costs.peak_pss_by_role[role] / MB) for role in roles},
        "written_mb": round(sum(files.values())),
        "files_mb": files,
        "why": why,
        "measures": costs.result["measures"],
    }


def compare(agents: int, with_release: bool) -> dict[str, Any]:
    now = measure_city(agents, WITS, ROOT)
    if not with_release or agents > MOST_AGENTS_OF_THE_RELEASE:
        return now
    then = measure_city(agents, build_release(), OLD)
    shares = {
        key: round(now[key] / then[key], 2) for key in ("cpu_seconds", "peak_pss_mb", "written_mb")
    }
    return now | {"release_0_1_0": then, "share_of_release": shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[10_000, 100_000], metavar="N")
    parser.add_argument("--alone", action="store_true", help="leave release 0.1.0 out")
    given = parser.parse_args()
    report({"sizes": [compare(agents, not given.alone) for agents in given.agents]})


if __name__ == "__main__":
    main()
