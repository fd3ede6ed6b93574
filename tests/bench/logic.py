"""Loading facts and matching a learned rule, beside SWI-Prolog, and at ten times the size."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measure import BUILD, ROOT, output_of, report

GENERATOR = ROOT.parent / "shared/oracles/office_facts.py"
QUERY = "inside(A, office_0), inside(A, _B), type(A, mail), type(_B, box), color(_B, green)"


class Facts(NamedTuple):
    path: Path
    matches: int


class Timing(NamedTuple):
    load: float
    match: float


def generate(folder: str, objects: int) -> Facts:
    path = Path(folder, f"{objects}.pl")
    with path.open("w") as out:
        command = [sys.executable, str(GENERATOR), str(objects), "1"]
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True, check=True)
    return Facts(path, int(done.stderr.split()[2]))


def checked(facts: Facts, output: str) -> Timing:
    load, match, count = output.split()
    if int(count) != facts.matches:
        sys.exit(f"found {count} matches in {facts.path}, and there are {facts.matches}")
    return Timing(float(load), float(match))


def time_wits(facts: Facts) -> Timing:
    return checked(facts, output_of(BUILD / "logic-match", facts.path, QUERY))


def time_prolog(facts: Facts) -> Timing:
    return checked(facts, output_of("swipl", "-O", ROOT / "tests/bench/match.pl", "--", facts.path))


def typical(timings: list[Timing]) -> Timing:
    return Timing(median(t.load for t in timings), median(t.match for t in timings))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench logic", description=__doc__)
    parser.add_argument("--objects", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if not GENERATOR.exists():
        sys.exit(f"this benchmark needs the generator of facts, and {GENERATOR} is absent")

    with tempfile.TemporaryDirectory() as folder:
        facts, more = generate(folder, options.objects), generate(folder, options.objects * 10)
        rounds = [
            (time_wits(facts), time_prolog(facts), time_wits(more)) for _ in range(options.rounds)
        ]
    wits, prolog, tenfold = (typical(list(timings)) for timings in zip(*rounds, strict=True))
    for name, timing in (("Wits", wits), ("SWI-Prolog", prolog), ("Wits, tenfold", tenfold)):
        print(f"{name}: load {timing.load * 1000:.1f} ms, first match {timing.match * 1000:.1f} ms")
    report(
        {
            **vars(options),
            "matches": facts.matches,
            "wits_seconds": wits._asdict(),
            "prolog_seconds": prolog._asdict(),
            "wits_tenfold_seconds": tenfold._asdict(),
            "load_speedup": round(prolog.load / wits.load, 2),
            "match_speedup": round(prolog.match / wits.match, 2),
            "tenfold_load_ratio": round(tenfold.load / wits.load, 2),
            "tenfold_match_ratio": round(tenfold.match / wits.match, 2),
            "tenfold_ratio": round(sum(tenfold) / sum(wits), 2),
        }
    )


if __name__ == "__main__":
    main()
