"""Metres walked for each thing found on the campus, as each source of knowledge is added."""

import argparse
import json
import re
import subprocess
import tempfile
from functools import partial
from statistics import mean

from measure import ROOT, WITS, for_each_seed, report

SILENT = ["asks=false"]
ARMS = {
    "blind": [*SILENT, "searches by=nothing"],
    "common_sense": [*SILENT, "searches by=common sense"],
    "experience": SILENT,
    "word_of_mouth": [],
}


def metres_per_find(settings: list[str], per_process: int, seed: int) -> float:
    with tempfile.TemporaryDirectory() as run:
        options = [f"--seed={seed}", f"--per-process={per_process}", f"--out={run}"]
        options += [f"--set=agents.student.{setting}" for setting in settings]
        command = [str(WITS), "run", str(ROOT / "configs/campus.yaml"), *options]
        account = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        with open(f"{run}/result.json") as result:
            assert json.load(result)["ending"] == "all finished", account
    [(metres, found)] = re.findall(r"In all: (\d+) m walked; tasks done: (\d+)", account)
    return int(metres) / int(found)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench campus", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--per-process", type=int, default=50)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    metres = {}
    for arm, settings in ARMS.items():
        each = list(for_each_seed(partial(metres_per_find, settings, options.per_process), seeds))
        metres[arm] = round(mean(each), 1)
        print(f"{arm}: {mean(each):.1f} m a find ({min(each):.1f} to {max(each):.1f})", flush=True)
    ratio = round(metres["word_of_mouth"] / metres["blind"], 3)
    report({"seeds": options.seeds, "metres_per_find": metres, "ratio": ratio})


if __name__ == "__main__":
    main()
