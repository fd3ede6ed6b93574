"""`wits resume` and `wits replay`, on folders that have been cut, damaged, edited and moved."""

import json
import random
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from harness import CONFIGS, Run, wits, write
from journals import rewrite

OFFICE = (CONFIGS / "office.yaml", "--set", "snapshots=100")


def resume(folder, *options, status=0):
    return json.loads(wits("resume", folder, "--json", *options, status=status).stdout)


def minds_of(folder):
    with closing(sqlite3.connect(Path(folder, "minds.sqlite"))) as minds:
        return list(minds.iterdump())


def flip(path, at):
    contents = bytearray(path.read_bytes())
    contents[at] ^= 0x20
    path.write_bytes(contents)


@pytest.mark.parametrize("snapshots", ["auto", "none", "7"])
def test_500_ticks_and_500_more_equal_1000(snapshots):
    scenario = (
        CONFIGS / "playground.yaml",
        "--set",
        f"snapshots={snapshots}",
        "--set",
        "expect=[]",
    )
    whole, half = Run(*scenario, "--ticks", 1000), Run(*scenario, "--ticks", 500)
    result = resume(half.folder, "--ticks", "+500" if snapshots == "7" else 1000)
    for key in ("digest", "ticks", "agent_steps"):
        assert result[key] == whole.result[key]
    assert minds_of(half.folder) == minds_of(whole.folder)
    assert "ticks: 1000" in (half.folder / "scenario.yaml").read_text().replace('"', "")
    assert "at tick 1000 already" in wits("resume", half.folder, "--ticks", 999, status=2).stderr


@pytest.mark.exhaustive
def test_a_journal_cut_at_any_byte_resumes_from_its_last_whole_tick():
    whole = Run(*OFFICE)
    size = (whole.folder / "journal").stat().st_size
    dice = random.Random(1)
    for cut in [0, 5, 12, 20, size - 1, *(dice.randrange(size) for _ in range(5))]:
        folder = Path(shutil.copytree(whole.folder, f"cut-{cut}"))
        with (folder / "journal").open("r+b") as journal:
            journal.truncate(cut)
        sound_ticks = json.loads(wits("replay", folder, "--json").stdout)["ticks"]
        done = wits("resume", folder, "--per-process", dice.choice([1, 3]))
        assert sound_ticks == 0 or f"tick {sound_ticks}: the run is resumed" in done.stderr
        wits("diff", whole.folder, folder)
        assert minds_of(folder) == minds_of(whole.folder)


def test_a_flipped_byte_is_named_and_nothing_is_thrown_away_unasked():
    run = Run(*OFFICE)
    journal = run.folder / "journal"
    middle = journal.stat().st_size // 2
    flip(journal, middle)
    damaged = journal.read_bytes()
    for command in ("replay", "resume"):
        complaint = wits(command, run.folder, status=2).stderr
        assert "is damaged; it is sound up to tick" in complaint
        start = int(complaint.split("at byte ")[1].split()[0])
        assert 0 <= middle - start < 5000 and journal.read_bytes() == damaged
    assert resume(run.folder, "--discard-damage")["digest"] == run.digest
    [kept] = run.folder.glob("journal.from-*")
    assert kept.read_bytes() == damaged[start:]


def test_a_damaged_snapshot_is_done_without():
    short = Run(*OFFICE, "--ticks", 350, status=1)
    flip(short.folder / "snapshots/latest", 200)
    assert resume(short.folder, "--ticks", 3000)["digest"] == Run(*OFFICE).digest


def test_a_full_disk_stops_the_run_and_it_resumes_once_there_is_room():
    whole = Run(*OFFICE)
    room = (whole.folder / "journal").stat().st_size // 2

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = wits("run", *OFFICE, "--out", "run", status=1, preexec_fn=limit)
    assert "cannot write run/journal: File too large" in done.stderr
    assert "`wits resume run`" in done.stderr
    assert resume("run")["digest"] == whole.digest


def test_a_folder_stands_alone_with_its_inherited_minds():
    trained = Run(*OFFICE)
    shutil.copytree(CONFIGS, "configs")
    options = ("configs/new-office.yaml", "--minds", trained.folder)
    whole, short = Run(*options), Run(*options, "--ticks", 20, status=1)
    shutil.rmtree(trained.folder)
    shutil.rmtree("configs")
    short.folder.rename("moved é")
    assert resume("moved é", "--ticks", 3000)["digest"] == whole.digest
    assert minds_of("moved é") == minds_of(whole.folder)


def test_resuming_a_finished_run_only_writes_its_results_again():
    run = Run(*OFFICE)
    journal, minds = (run.folder / "journal").read_bytes(), minds_of(run.folder)
    (run.folder / "minds.sqlite").unlink()
    assert resume(run.folder) == run.result
    assert (run.folder / "journal").read_bytes() == journal and minds_of(run.folder) == minds


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("scenario.yaml", "banana", "apple", "not the scenario that the run began with"),
        ("run.json", '"simulation": ', '"simulation": 9', "was made with simulation version 9"),
        ("run.json", '"knowledge": "', '"knowledge": "0', "set WITS_KNOWLEDGE"),
        ("run.json", '"format": 1', '"format": 2', "use a newer Wits"),
        ("run.json", "{", "", "run.json:2"),
    ],
)
def test_what_would_give_another_result_is_refused(file, old, new, complaint):
    run = Run(CONFIGS / "kitchen.yaml")
    path = run.folder / file
    path.write_text(path.read_text().replace(old, new, 1))
    for command in ("replay", "resume"):
        assert complaint in wits(command, run.folder, status=2).stderr
    assert wits("log", run.folder).stdout


def test_a_folder_that_holds_no_run_is_refused():
    Path("empty").mkdir()
    assert "no run began there" in wits("resume", "empty", status=2).stderr
    assert "cannot open absent" in wits("resume", "absent", status=2).stderr
    assert not list(Path("empty").iterdir())


TALK = """
    places: {hall: , den: {doors: hall}}
    agents:
      ann: {in: hall, tasks: [wait: 3, {mail: Hello, to: bob}, visit: den]}
      bob: {in: den}
"""


def test_a_replay_gives_the_runs_figures_without_its_agents():
    run = Run(write(TALK))
    scenario = run.folder / "scenario.yaml"
    scenario.write_text(scenario.read_text().replace("bob: {", "bob: {run: absent-program, ", 1))
    assert "absent-program" in scenario.read_text()
    replayed = json.loads(wits("replay", run.folder, "--json").stdout)
    for key in ("digest", "seed", "ticks", "agents", "agent_steps"):
        assert replayed[key] == run.result[key]


@pytest.mark.parametrize(
    ("kind", "old", "new", "complaint"),
    [
        (2, b"enter", b"entre", "the world's events differ"),
        (3, b"Hello", b"Hallo", "the deliveries of mail differ"),
        (4, b"Hello", b"Hallo", "the digest does not come out"),
        (6, b"den", b"dan", "the last states of the world differ"),
    ],
)
def test_a_replay_finds_a_record_that_was_changed(kind, old, new, complaint):
    run = Run(write(TALK))
    rewrite(run.folder / "journal", lambda r: [r.replace(old, new) if r[0] >> 3 == kind else r])
    assert complaint in wits("replay", run.folder, status=1).stderr


def test_a_snapshot_of_another_journal_is_not_used():
    scenario = (CONFIGS / "playground.yaml", "--set", "snapshots=100", "--set", "expect=[]")
    first, other = Run(*scenario, "--ticks", 600), Run(*scenario, "--ticks", 300, "--seed", 2)
    shutil.copy(other.folder / "snapshots/latest", first.folder / "snapshots/latest")
    assert resume(first.folder, "--ticks", 700)["digest"] == Run(*scenario, "--ticks", 700).digest


def test_results_are_not_replaced_when_the_journal_is_missing():
    run = Run(CONFIGS / "kitchen.yaml")
    (run.folder / "journal").unlink()
    assert "journal is missing" in wits("resume", run.folder, status=2).stderr
    assert minds_of(run.folder)


def test_a_run_that_cannot_begin_leaves_its_folder_empty():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    wits("run", *OFFICE, "--out", "run", status=2, preexec_fn=limit)
    assert not list(Path("run").iterdir())
