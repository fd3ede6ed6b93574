"""Agent-steps per second when everyone is woken on every tick and does nothing: with a process for
each agent, and packed. Wits runs beside a bare ZeroMQ relay, osBrain, mango and Mesa."""

import argparse
import json
import tempfile
from collections.abc import Callable
from typing import Any, NamedTuple

from measure import BUILD, ROOT, WITS, output_of, report, round_by_round, spread
from rivals import run_peer
from watching import watch_run

SCENARIO = ROOT / "configs/barrier.yaml"
MOST_MANGO_STEPS = 100_000  # Or a packed round would take it many minutes.


class Case(NamedTuple):
    agents: int
    ticks: int
    per_process: int


CASES = {"20": Case(20, 2000, 1), "200": Case(200, 200, 1), "packed": Case(10_000, 500, 5000)}


def arguments_for(case: Case, folder: str) -> list[str]:
    size = [f"--set=agents.idler.count={case.agents}", f"--per-process={case.per_process}"]
    return [*size, f"--ticks={case.ticks}", f"--out={folder}"]


def measure_wits(case: Case) -> float:
    with tempfile.TemporaryDirectory() as folder:
        arguments = arguments_for(case, folder)
        result = json.loads(output_of(WITS, "run", SCENARIO, "--json", *arguments))
    return float(result["agent_steps"] / result["run_seconds"])


def microseconds_by_role(case: Case) -> dict[str, float]:
    """Processor time for each step. A run of its own, since watching it takes time too."""
    longer = case._replace(ticks=5 * case.ticks)  # So that starting counts for little.
    with tempfile.TemporaryDirectory() as folder:
        costs = watch_run(SCENARIO, *arguments_for(longer, folder), every_seconds=0.3)
    steps = costs.result["agent_steps"]
    return {role: round(costs.cpu_of(role) / steps * 1e6, 2) for role in costs.peak_pss_by_role}


def measure_relay(case: Case, *mode: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        endpoint = f"ipc://{folder}/relay"
        return float(output_of(BUILD / "bare-relay", endpoint, case.agents, case.ticks, *mode))


def measure_osbrain(case: Case) -> float:
    return float(run_peer("osbrain_barrier", case.agents, case.ticks))


def measure_mango(case: Case) -> float:
    ticks = min(case.ticks, MOST_MANGO_STEPS // case.agents)
    return float(run_peer("mango_barrier", case.agents, ticks, case.per_process))


def measure_mesa(case: Case) -> float:
    return float(run_peer("mesa_barrier", case.agents, case.ticks))


def contenders(case: Case, with_peers: bool) -> dict[str, Callable[[Case], float]]:
    """The relay and osBrain cannot pack agents, and Mesa cannot give them processes."""
    if case.per_process == 1:
        peers = {"osbrain": measure_osbrain, "mango": measure_mango}
        relays: dict[str, Callable[[Case], float]] = {
            "relay": measure_relay,
            "relay_of_programs": lambda case: measure_relay(case, "exec"),
        }
        return {"wits": measure_wits, **relays, **(peers if with_peers else {})}
    peers = {"mango": measure_mango, "mesa": measure_mesa}
    return {"wits": measure_wits, **(peers if with_peers else {})}


def compare(name: str, options: argparse.Namespace) -> dict[str, Any]:
    case = CASES[name]._replace(ticks=options.ticks or CASES[name].ticks)
    measures = contenders(case, not options.no_peers)
    rates: dict[str, list[float]] = {who: [] for who in measures}
    # They take turns, so that a machine that slows down slows all.
    for number in range(1, options.rounds + 1):
        for who, measure in measures.items():
            rates[who].append(measure(case))
        latest = ", ".join(f"{who} {each[-1]:,.0f}" for who, each in rates.items())
        print(f"{name}, round {number}: {latest} agent-steps/s", flush=True)
    return {
        **case._asdict(),
        "steps_per_second": {who: spread(each) for who, each in rates.items()},
        "wits_microseconds_by_role": microseconds_by_role(case),
        "wits_over": {
            who: spread(round_by_round(rates["wits"], each), 3)
            for who, each in rates.items()
            if who != "wits"
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench barrier", description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=list(CASES), default=list(CASES))
    parser.add_argument("--ticks", type=int, help="instead of each case's own")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--no-peers", action="store_true", help="install nothing from PyPI")
    options = parser.parse_args()
    figures: dict[str, Any] = {name: compare(name, options) for name in options.cases}
    wits = {name: each["steps_per_second"]["wits"]["median"] for name, each in figures.items()}
    if "packed" in wits and "20" in wits:
        figures["packed_over_20"] = round(wits["packed"] / wits["20"], 1)
    report({"rounds": options.rounds, **figures})


if __name__ == "__main__":
    main()
