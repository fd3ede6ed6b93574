"""Classifying and searching the rooms of public data. docs/common-sense.md has the method."""

import argparse
import json
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import BUILD, ROOT, WITS, output_of, report

DATA = ROOT.parent / "shared/data"
FEWEST_ROOMS = 9
FEWEST_ROOMS_OF_A_RARE_TYPE = 3
MERGED_TYPES = {"private office": "office", "shared office": "office"}

Figures = dict[str, dict[str, float]]


def select_rooms(target: Path, counts: range) -> Path:
    """Writes those rooms of BEHAVIOR-1K whose type has so many rooms."""
    header, *lines = (DATA / "rooms/behavior1k.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines]
    for row in rows:
        row[1] = MERGED_TYPES.get(row[1], row[1])
    rooms = Counter(kind for _, kind in {(row[0], row[1]) for row in rows})
    kept = ["\t".join(row) for row in rows if rooms[row[1]] in counts]
    target.write_text("\n".join([header, *kept, ""]))
    return target


def build_bases(folder: Path) -> dict[str, Path]:
    bases = {name: folder / f"{name}.kb" for name in ("wordnet_conceptnet", "default")}
    extracts = sorted((DATA / "conceptnet").glob("*.csv"))
    without_table = ["--without", "table", "--out", bases["wordnet_conceptnet"]]
    output_of(WITS, "kb", "build", *extracts, *without_table)
    output_of(WITS, "kb", "build", "--out", bases["default"])
    return bases


def measure(base: Path, table: Path, first_seed: int) -> Figures:
    line = output_of(BUILD / "rooms-bench", base, table, first_seed)
    figures: Figures = json.loads(line, parse_float=lambda text: round(float(text), 2))
    return figures


def show(base: str, by_table: dict[str, Figures]) -> None:
    print(f"\n{base:<36}" + "".join(f"{table:>16}" for table in by_table))
    first = next(iter(by_table.values()))
    for condition in (name for name in first if name != "search"):
        pairs = [each[condition] for each in by_table.values()]
        cells = [f"{pair['whole']:.1f} / {pair['five']:.1f}" for pair in pairs]
        print(f"  {condition:<34}" + "".join(f"{cell:>16}" for cell in cells))
    for knowledge in first["search"]:
        rooms = [each["search"][knowledge] for each in by_table.values()]
        print(f"  {'rooms searched, ' + knowledge:<34}" + "".join(f"{n:16.2f}" for n in rooms))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench places", description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    if not (DATA / "rooms").exists():
        parser.exit(2, "this benchmark reads ../shared/data, which is absent\n")

    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        folder = Path(name)
        rare = range(FEWEST_ROOMS_OF_A_RARE_TYPE, FEWEST_ROOMS)
        tables = {
            "alfred": DATA / "rooms/alfred.tsv",
            "behavior1k": select_rooms(folder / "common.tsv", range(FEWEST_ROOMS, sys.maxsize)),
            "hypersim": DATA / "rooms/hypersim.tsv",
            "tidybot": DATA / "rooms/tidybot.tsv",
            "behavior1k_rare": select_rooms(folder / "rare.tsv", rare),
        }
        jobs = {
            base: {
                key: pool.submit(measure, path, tables[key], options.first_seed) for key in tables
            }
            for base, path in build_bases(folder).items()
        }
        figures = {base: {key: job.result() for key, job in jobs[base].items()} for base in jobs}
    print("Macro accuracy in %, on the whole room / on 5 kinds from it")
    for base, by_table in figures.items():
        show(base, by_table)
    report({**vars(options), **figures})


if __name__ == "__main__":
    main()
