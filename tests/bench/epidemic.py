"""The epidemic's mean final size, beside that of a simulation in plain Python."""

import argparse
import csv
import random
import tempfile
from math import sqrt
from pathlib import Path
from statistics import fmean, variance

from measure import ROOT, WITS, output_of, report

PEOPLE, NEIGHBOURS, REWIRE, TICKS = 500, 6, 0.1, 150
OUTBREAK, CATCHING, RECOVERY, TURNOVER = 0.02, 0.06, 0.1, 0.002


def small_world(dice: random.Random) -> dict[int, set[int]]:
    reach = range(1, NEIGHBOURS // 2 + 1)
    ties = {a: {(a + way * d) % PEOPLE for d in reach for way in (1, -1)} for a in range(PEOPLE)}
    for distance in reach:
        for one in range(PEOPLE):
            if dice.random() < REWIRE:
                old = (one + distance) % PEOPLE
                new = dice.choice([b for b in range(PEOPLE) if b != one and b not in ties[one]])
                ties[one] ^= {old, new}
                ties[old].remove(one)
                ties[new].add(one)
    return ties


def cases_in_python(seed: int) -> int:
    dice = random.Random(seed)

    def some(people: list[int], chance: float) -> list[int]:
        return [person for person in people if dice.random() < chance]

    ties = small_world(dice)
    ill = set(some(list(ties), OUTBREAK))
    ever_ill, born = set(ill), PEOPLE
    for _ in range(TICKS):
        exposures = [b for a in sorted(ill) for b in sorted(ties[a] - ever_ill)]
        ill.update(some(exposures, CATCHING))
        ever_ill |= ill
        ill -= set(some(sorted(ill), RECOVERY))
        for dead in some(list(ties), TURNOVER):
            ill.discard(dead)
            for other in ties.pop(dead):
                ties[other].remove(dead)
        for parent in some(list(ties), TURNOVER):
            ties[born] = {parent}
            ties[parent].add(born)
            born += 1
    return len(ever_ill)


def cases_in_wits(seeds: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        scenario = ROOT / "configs/epidemic.yaml"
        output_of(WITS, "sweep", scenario, f"--seeds=1..{seeds}", f"--out={folder}/sweep")
        with Path(folder, "sweep/results.csv").open() as table:
            return [float(row["cases"]) for row in csv.DictReader(table)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args().seeds
    ours, plain = cases_in_wits(seeds), [float(cases_in_python(seed)) for seed in range(seeds)]
    error = sqrt((variance(ours) + variance(plain)) / seeds)
    report(
        {
            "seeds": seeds,
            "wits": {"mean": round(fmean(ours), 1), "sd": round(sqrt(variance(ours)), 1)},
            "python": {"mean": round(fmean(plain), 1), "sd": round(sqrt(variance(plain)), 1)},
            "standard_errors_apart": round((fmean(ours) - fmean(plain)) / error, 2),
        }
    )


if __name__ == "__main__":
    main()
