"""Resets a second of the PettingZoo environment, beside those of release 0.1.0."""

import argparse
import json
import os
import subprocess
from pathlib import Path

from measure import ROOT, WITS, report, round_by_round, spread
from release import OLD, build_release

SECONDS = 3
TIMER = f"""
import itertools, time
from wits.pettingzoo import ScenarioEnv
env = ScenarioEnv("configs/training.yaml")
env.reset()
began = time.monotonic()
for count in itertools.count(1):
    env.reset(seed=count)
    if (seconds := time.monotonic() - began) > {SECONDS}:
        break
env.close()
print(count / seconds)
"""


def resets_a_second(checkout: Path, wits: Path) -> float:
    environment = os.environ | {"WITS": str(wits), "PYTHONPATH": f"{checkout}/agents/sdk/python"}
    python = str(ROOT / "build/python/bin/python")
    printed = subprocess.check_output([python, "-c", TIMER], cwd=checkout, env=environment)
    return float(json.loads(printed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = range(parser.parse_args().rounds)
    old_wits = build_release()
    pairs = [(resets_a_second(ROOT, WITS), resets_a_second(OLD, old_wits)) for _ in rounds]
    now, then = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    ratio = spread(round_by_round(now, then), 1)
    report({"resets_a_second": spread(now), "release_0_1_0": spread(then, 1), "ratio": ratio})


if __name__ == "__main__":
    main()
