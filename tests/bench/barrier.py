"""Agent-steps per second with a process for each agent, beside a bare ZeroMQ relay."""

import argparse
import json
import tempfile
from statistics import median

from measure import BUILD, ROOT, WITS, output_of, report


def measure_wits(agents: int, ticks: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        scenario = ROOT / "configs/barrier.yaml"
        options = ["--ticks", ticks, "--set", f"agents.idler.count={agents}", "--out", folder]
        result = json.loads(output_of(WITS, "run", scenario, "--json", *options))
    return float(result["agent_steps"] / result["run_seconds"])


def measure_relay(agents: int, ticks: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return float(output_of(BUILD / "bare-relay", f"ipc://{folder}/relay", agents, ticks))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench barrier", description=__doc__)
    parser.add_argument("--agents", type=int, default=20)
    parser.add_argument("--ticks", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()

    # The two take turns, so that a machine that slows down slows both.
    wits, relay = [], []
    for number in range(1, options.rounds + 1):
        wits.append(measure_wits(options.agents, options.ticks))
        relay.append(measure_relay(options.agents, options.ticks))
        print(f"round {number}: Wits {wits[-1]:,.0f}, bare relay {relay[-1]:,.0f} agent-steps/s")
    ratios = [ours / bare for ours, bare in zip(wits, relay, strict=True)]
    report(
        {
            **vars(options),
            "wits_steps_per_second": round(median(wits)),
            "relay_steps_per_second": round(median(relay)),
            "ratio": round(median(ratios), 3),
            "ratio_range": [round(min(ratios), 3), round(max(ratios), 3)],
        }
    )


if __name__ == "__main__":
    main()
