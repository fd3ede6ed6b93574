"""Importing a generated ConceptNet dump of full size, and what opening a base costs an agent."""

import argparse
import gzip
import json
import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import BUILD, WITS, output_of, report

LINES_A_BLOCK = 100_000
ENGLISH_NAMES = 1_500_000
RELATIONS = ["AtLocation", "IsA", "UsedFor", "Synonym", "FormOf", "PartOf", "LocatedNear"]
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
ROOM = ["table", "chair", "shelf", "lamp", "box"]
DETAILS = (
    '{"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": [{"contributor": '
    '"/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}], "weight": 1.0}'
)


def name_of(number: int) -> str:
    """Every third name is a compound."""
    parts = [SYLLABLES[number // len(SYLLABLES) ** n % len(SYLLABLES)] for n in range(4)]
    return "".join(parts) + (f"_{ROOM[number % len(ROOM)]}" if number % 3 == 0 else "")


def block(draws: random.Random, language: str, mark: str) -> bytes:
    lines = []
    for _ in range(LINES_A_BLOCK):
        ends = [f"/c/{language}/{name_of(draws.randrange(ENGLISH_NAMES))}{mark}/n" for _ in "ab"]
        edge = [f"/r/{draws.choice(RELATIONS)}", *ends]
        lines.append("\t".join([f"/a/[{'/,'.join(edge)}/]", *edge, DETAILS]) + "\n")
    return gzip.compress("".join(lines).encode(), compresslevel=1)


def write_dump(path: Path, lines: int, english_share: float) -> None:
    """English edges are all of kinds that Wits keeps. The other lines repeat, to save time."""
    draws = random.Random(1)
    foreign = block(draws, "fr", "é")
    blocks = lines // LINES_A_BLOCK
    with path.open("wb") as file:
        for number in range(blocks):
            file.write(block(draws, "en", "") if number < english_share * blocks else foreign)


def measure_import(dump: Path, base: Path) -> dict[str, float]:
    start = time.monotonic()
    command = [str(word) for word in (WITS, "kb", "build", dump, "--out", base)]
    _, status, usage = os.wait4(os.posix_spawn(WITS, command, os.environ), 0)
    if status != 0:
        raise SystemExit("the import failed")
    return {
        "seconds": round(time.monotonic() - start, 1),
        "peak_mb": round(usage.ru_maxrss * 1024 / 1e6),
        "base_mb": round(base.stat().st_size / 1e6),
    }


def measure_opening(base: Path) -> dict[str, float]:
    runs = [json.loads(output_of(BUILD / "opening-bench", base, *ROOM)) for _ in range(21)]
    return {key: round(median(run[key] for run in runs), 3) for key in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench knowledge", description=__doc__)
    parser.add_argument("--lines", type=int, default=34_000_000)
    parser.add_argument("--english-share", type=float, default=0.1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        dump, large, default = (Path(name) / each for each in ("dump.gz", "large.kb", "default.kb"))
        write_dump(dump, options.lines, options.english_share)
        imported = measure_import(dump, large)
        output_of(WITS, "kb", "build", "--out", default)
        opening = {"default": measure_opening(default), "large": measure_opening(large)}
    report({**vars(options), "import": imported, "opening": opening})


if __name__ == "__main__":
    main()
