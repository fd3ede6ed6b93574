"""What a built-in agent costs before it learns, and how long two small scenarios take."""

import argparse
import os
import tempfile
from pathlib import Path

from measure import BUILD, ROOT, output_of, report, spread
from watching import MB, Costs, watch_run

ROUNDS = 5
FEW_PACKED, MANY_PACKED = 1_000, 11_000
# Each agent starts, sees its own room, and then waits.
WAITING_ROOMS = """
ticks: 2
places: {room: {count: 1, area: [0, 0, 6, 6], row: true}}
agents: {waiter: {count: 1 per room, in: room, tasks: [idle]}}
"""
SAMPLING_SECONDS = 0.5


def run_once(scenario: Path, *options: str, every_seconds: float | None = None) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        return watch_run(scenario, f"--out={folder}/run", *options, every_seconds=every_seconds)


def run_waiters(agents: int, *options: str, every_seconds: float | None = None) -> Costs:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(WAITING_ROOMS)
        file.flush()
        size = f"--set=places.room.count={agents}"
        return run_once(Path(file.name), size, *options, every_seconds=every_seconds)


def pss_of_waiters(agents: int, per_process: int) -> int:
    """The pace keeps the processes there for long enough to be sampled."""
    options = f"--per-process={per_process}", "--pace=0.5"
    return run_waiters(agents, *options, every_seconds=SAMPLING_SECONDS).peak_pss_by_role["agent"]


def measure_processes(count: int) -> dict[str, object]:
    runs = [run_waiters(count) for _ in range(ROUNDS)]
    return {
        "processes": runs[0].result["processes"],
        "process_pss_mb": round(pss_of_waiters(count, 1) / count / MB, 3),
        "startup_seconds": spread([run.result["startup_seconds"] for run in runs], 3),
        "start_and_stop_cpu_seconds": spread([run.cpu_seconds for run in runs], 3),
    }


def measure_packed() -> dict[str, object]:
    few, many = (pss_of_waiters(count, count) for count in (FEW_PACKED, MANY_PACKED))
    return {"packed_agent_kb": round((many - few) / (MANY_PACKED - FEW_PACKED) / 1000, 2)}


def relay_seconds(run: Costs, *prefix: object) -> float:
    """What bare ZeroMQ takes for as many round trips: one for each tick, and one for each step."""
    trips = run.result["ticks"] + run.result["agent_steps"]
    with tempfile.TemporaryDirectory() as folder:
        rate = output_of(*prefix, BUILD / "bare-relay", f"ipc://{folder}/relay", 1, trips // 2)
    return float(trips / 2 / float(rate))


def measure_scenario(name: str) -> dict[str, object]:
    runs, relays, confined = [], [], []
    for _ in range(ROUNDS):
        runs.append(run_once(ROOT / f"configs/{name}.yaml"))
        relays.append(relay_seconds(runs[-1]))
        confined.append(relay_seconds(runs[-1], "taskset", "-c", min(os.sched_getaffinity(0))))
    return {
        f"{name}_seconds": spread([run.wall_seconds for run in runs], 3),
        f"{name}_cpu_seconds": spread([run.cpu_seconds for run in runs], 3),
        f"{name}_relay_seconds": spread(relays, 3),
        f"{name}_relay_on_one_core_seconds": spread(confined, 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=200, metavar="N")
    parser.add_argument("--scenarios", nargs="*", default=["office", "playground"], metavar="NAME")
    options = parser.parse_args()
    run_waiters(1)  # Compiles common sense, if that is not cached.
    figures = measure_processes(options.processes) | measure_packed()
    for name in options.scenarios:
        figures |= measure_scenario(name)
    for name, value in figures.items():
        print(f"{name.replace('_', ' ')}: {value}")
    report(figures)


if __name__ == "__main__":
    main()
