"""Each process's memory through a million births and deaths, among 1,000 built-in agents."""

import argparse
import contextlib
import json
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from measure import WITS, report
from watching import MB, pss_of, roles_under

PER_TICK = 100
SAMPLING_SECONDS = 0.25
# Each lives for ten ticks, in which it walks to another room and sees who and what is there.
NURSERY = f"""
places:
  hall:
  ward: {{count: 20, doors: [hall]}}
objects: [{{type: cot, in: ward}}]
agents:
  child: {{count: 0, attributes: {{born: 0}}, tasks: [wander]}}
laws:
  death: {{when: "born(C, B), tick(T), T - B >= 10", effects: [{{remove: C}}]}}
  birth:
    when: tick(T)
    effects: [{{spawn: child, count: {PER_TICK}, in: {{any: ward}}, attributes: {{born: T}}}}]
measures: {{alive: {{solutions: "born(C, _)"}}, births: spawn}}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--births", type=int, default=1_000_000)
    ticks = parser.parse_args().births // PER_TICK
    samples: dict[tuple[str, int], list[int]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "turnover.yaml")
        scenario.write_text(NURSERY)
        command = [
            str(WITS),
            "run",
            str(scenario),
            "--json",
            f"--ticks={ticks}",
            f"--out={folder}/run",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as launcher:
            while launcher.poll() is None:
                for pid, role in roles_under(launcher.pid).items():
                    with contextlib.suppress(OSError):
                        samples[role, pid].append(pss_of(pid))
                time.sleep(SAMPLING_SECONDS)
            result = json.loads(launcher.communicate()[0])
    report(
        {
            "births": result["births"],
            "alive": result["measures"]["alive"],
            "processes": result["processes"],
            "seconds": round(result["run_seconds"], 1),
            "peak_mb_by_quarter": [
                [
                    role,
                    *(
                        round(max(seen[len(seen) * q // 4 : len(seen) * (q + 1) // 4]) / MB, 1)
                        for q in range(4)
                    ),
                ]
                for (role, _), seen in samples.items()
                if len(seen) >= 4
            ],
        }
    )


if __name__ == "__main__":
    main()
