"""What each release stored still opens whole, and what was written against it still works."""

import csv
import json
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from harness import BUILD, ROOT, Run, play, wits
from interfaces import LISTS, format_versions
from wits import minds
from wits.game import Game

FROZEN = sorted((ROOT / "tests/promises/releases").iterdir())
RELEASES = [folder for folder in FROZEN if (folder / "commands.txt").exists()]


def unpack(folder):
    with tarfile.open(folder / "files.tar.xz") as files:
        files.extractall()
    return folder


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return unpack(request.param)


@pytest.fixture(params=FROZEN, ids=lambda folder: folder.name)
def stored(request, monkeypatch):
    unpack(request.param)
    monkeypatch.setenv("WITS_KNOWLEDGE", str(Path("base.kb").resolve()))


def holds(now, then):
    """A later release may add fields, and nothing else."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def tables_of(run):
    with closing(sqlite3.connect(f"{run}/minds.sqlite")) as minds:
        minds.row_factory = sqlite3.Row
        names = [
            row[0] for row in minds.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        return {
            name: [dict(row) for row in minds.execute(f'SELECT * FROM "{name}"')] for name in names
        }


def test_every_format_that_is_written_has_files_in_a_release():
    frozen = {line for r in FROZEN for line in (r / "formats.txt").read_text().splitlines()}
    assert set(format_versions()) <= frozen, "run tests/promises/freeze.py"


@pytest.mark.parametrize("kind", LISTS)
def test_no_interface_has_lost_anything(release, kind):
    then = (release / f"{kind}.txt").read_text().splitlines()
    assert then and sorted(set(then) - set(LISTS[kind]())) == []


def test_stored_files_read_as_they_did(stored):
    for words, then in json.loads(Path("readings.json").read_text()).items():
        now = wits(*words.split()).stdout
        if "--json" in words:
            now, then = ([json.loads(line) for line in text.splitlines()] for text in (now, then))
        assert then and holds(now, then), words


def test_stored_minds_are_inherited_whole(stored):
    then, now = tables_of("heir"), tables_of(Run("scenario.yaml", "--minds", "run").folder)
    for row in (row for rows in then.values() for row in rows):
        row.pop("note", None)  # A new run may take more notes, and so number them otherwise.
    assert then["rules"] and holds(now, then)


@pytest.mark.parametrize("folder", FROZEN[1:], ids=lambda folder: folder.name)
def test_a_saved_mind_goes_on(folder, monkeypatch):
    unpack(folder)
    monkeypatch.setenv("WITS_MINDS_LIBRARY", str(BUILD / "libwits-minds.so"))
    mind = minds.Mind.load(Path("ann.mind").read_bytes(), knowledge=minds.Knowledge("base.kb"))
    assert mind.progress(1).state == "under way" and mind.plan().steps == ["take cup"]
    assert mind.ask("type(X, cup)") == [{"X": "cup"}]


@pytest.mark.parametrize("folder", FROZEN[1:], ids=lambda folder: folder.name)
def test_a_saved_game_goes_on(folder):
    unpack(folder)
    with Game("game.yaml") as game:
        game.start(1, out="later", saved="den.game", knowledge="base.kb")
        assert game.tick == 1 and list(game.news())[0].position == (1, 2, 0)
        said = []
        while game.tick < 6:
            game.frame(1, 0)
            game.wait()
            said += [news.text for news in game.news() if news.kind == "speech"]
    assert said == ["Hi"] and "6 ticks" in wits("replay", "later").stdout


def test_stored_runs_replay_and_resume(stored):
    then = json.loads(Path("run/result.json").read_text())
    assert then["digest"] in wits("replay", "run").stdout
    now = json.loads(wits("resume", "cut", "--ticks", then["ticks"], "--json").stdout)
    assert now.keys() >= then.keys() and now["digest"] == then["digest"]
    assert holds(tables_of("cut"), tables_of("run"))


def test_a_run_of_0_1_0_with_a_lesson_behind_a_door_resumes(monkeypatch):
    with tarfile.open(unpack(RELEASES[0]) / "lesson.tar.xz") as files:
        files.extractall()
    monkeypatch.setenv("WITS_KNOWLEDGE", "base.kb")
    now = json.loads(wits("resume", "lesson", "--ticks", 80, "--json").stdout)
    assert now["digest"] == json.loads(Path("lesson-result.json").read_text())["digest"]
    assert not now["diverged"]


def test_a_stored_sweep_goes_on(stored):
    def rows():
        text = Path("sweep/results.csv").read_text().replace(" --kb knowledge.kb", "")
        return list(csv.DictReader(text.splitlines()))

    then = rows()
    wits("sweep", "scenario.yaml", "--seeds", "1..3", "--out", "sweep")
    assert holds(rows()[:-1], then)


def test_old_scenarios_are_still_sound(release):
    scenarios = sorted(Path("configs").glob("*.yaml"))
    assert scenarios
    for scenario in scenarios:
        wits("check", scenario)


def test_old_programs_still_build_and_run(release):
    Path("agents/node_modules").symlink_to(ROOT / "agents/node_modules")
    examples = Path("agents/examples").resolve()
    flags = subprocess.check_output(["pkg-config", "--libs", "libprotobuf-c"], text=True).split()
    flags += [f"-I{ROOT}/agents/{part}/include" for part in ("sdk/c", "library")]
    flags += [
        f"-I{BUILD}/schemas",
        f"-L{BUILD}",
        f"-L{BUILD}/schemas",
        f"-Wl,-rpath,{BUILD}",
        "-lm",
    ]
    for name, linked in (
        ("rambler", ["-lwits-agent"]),
        ("engine", ["-lwits-minds"]),
    ):
        command = ["gcc", "-Wall", "-Werror", examples / f"{name}.c", "-o", name, *linked]
        subprocess.run([*command, "-lwits_schemas", *flags], check=True)
    assert "take" in subprocess.check_output("./engine", text=True)
    commands = [
        ["./rambler"],
        ["python3", f"{examples}/rambler.py"],
        ["node", f"{examples}/rambler.mjs"],
    ]
    places = {"hall": None, "den": {"doors": "hall"}}
    scenarios = [{"places": places, "agents": {"ray": {"in": "hall", "run": c}}} for c in commands]
    assert len({play(json.dumps(scenario)).digest for scenario in scenarios}) == 1
    Run("configs/polyglot.yaml")
