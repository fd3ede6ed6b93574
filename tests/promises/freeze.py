"""Adds a release to tests/promises/releases: what it stores, what it prints, and what it offers.
Run it with build/python/bin/python, after `./dev sdks`. A release's folder is never changed."""

import argparse
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from interfaces import BUILD, LISTS, ROOT, format_versions
from wits import minds, schema
from wits.game import Game

HERE = Path(__file__).resolve().parent
# Each is run again by the tests, in the folder that holds the stored files.
READINGS = [
    "log run --all --json",
    "log cut --all --json",
    "mind run pupil --json",
    "mind heir pupil --json",
    "trace run pupil",
    "kb about kitchen --kb base.kb",
]


def wits(words: str) -> str:
    return subprocess.check_output([BUILD / "wits", *words.split()], text=True)


def store_a_mind() -> None:
    mind = minds.Mind(minds.make_welcome("ann"))
    mind.achieve("holding(Self, cup)")
    cup = schema.Thing(name="cup", type="cup")
    mind.step(0, schema.Percept(entered=schema.Place(name="den"), things=[cup]))
    Path("ann.mind").write_bytes(mind.save())


def store_a_game() -> None:
    Path("game.yaml").write_text(
        "places: {den: }\nagents: {ann: {in: den, tasks: [wait: 3, say: Hi]}}"
    )
    with tempfile.TemporaryDirectory() as folder, Game("game.yaml") as game:
        game.start(1, out=folder)
        list(game.news())
        game.move("ann", 1, 2)
        game.frame(1)
        game.save("den.game")


def store_files() -> None:
    shutil.copy(HERE / "stored.yaml", "scenario.yaml")
    wits(f"kb build --without wordnet --without table {HERE / 'knowledge.yaml'} --out base.kb")
    os.environ["WITS_KNOWLEDGE"] = "base.kb"
    wits("run scenario.yaml --out run")
    wits("run scenario.yaml --out cut --ticks 25")
    wits("run scenario.yaml --out heir --minds run")
    wits("sweep scenario.yaml --seeds 1..2 --out sweep")
    os.environ["WITS_MINDS_LIBRARY"] = str(BUILD / "libwits-minds.so")
    store_a_mind()
    os.environ["WITS"] = str(BUILD / "wits")
    store_a_game()
    Path("readings.json").write_text(json.dumps({words: wits(words) for words in READINGS}))
    for path in Path().rglob("*"):
        if path.suffix in (".json", ".yaml", ".csv"):  # As after a move to another machine.
            path.write_text(path.read_text().replace(f"{Path.cwd()}/", ""))


def store_scenarios() -> None:
    """The shipped ones, which use most keys, and the examples that they run."""
    shutil.copytree(ROOT / "configs", "configs", ignore=shutil.ignore_patterns("knowledge"))
    ignored = shutil.ignore_patterns("go", "__pycache__")
    shutil.copytree(ROOT / "agents/examples", "agents/examples", ignore=ignored)


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--formats-only", action="store_true", help="between releases")
    options = parser.parse_args()
    release = HERE / "releases" / options.name
    release.mkdir(parents=True)
    for name, lister in {
        **({} if options.formats_only else LISTS),
        "formats": format_versions,
    }.items():
        (release / f"{name}.txt").write_text("".join(f"{line}\n" for line in lister()))
    with (
        tempfile.TemporaryDirectory() as scratch,
        tarfile.open(release / "files.tar.xz", "w:xz") as files,
    ):
        os.chdir(scratch)
        store_files()
        if not options.formats_only:
            store_scenarios()
        files.add(".", filter=anonymous)


if __name__ == "__main__":
    main()
