"""The command line, the commonsense cache, and reading runs."""

import os
from pathlib import Path

import pytest
from harness import CONFIGS, Run, wits


@pytest.mark.parametrize(
    ("arguments", "explanation"),
    [
        (["rnu"], 'did you mean "run"'),
        (["run"], "too few arguments"),
        (["run", "x", "--sed", "1"], "did you mean --seed"),
        (["run", "x", "--seed"], "needs a value"),
        (["run", "x", "--per-process", "0"], "from 1 to"),
        (["run", "absent.yaml"], "cannot open absent.yaml"),
        (["run", "."], "Is a directory"),
        (["log", "."], "not a run's folder"),
        (["kb", "isa", "a"], "ask one of"),
        (["kb", "where", "a", "--kb", CONFIGS / "kitchen.yaml"], "not a Wits knowledge base"),
        (["broker", CONFIGS / "kitchen.yaml", "--listen", "tcp://0.0.0.0:0"], "not encrypted"),
    ],
)
def test_a_bad_command_line_is_explained(arguments, explanation):
    assert explanation in wits(*arguments, status=2).stderr


def test_kb_answers_from_wordnet():
    kitchen = wits("kb", "place", "Kitchen").stdout
    assert all(thing in kitchen for thing in (" microwave oven", " pan,", " blender,", " banana,"))
    assert "kitchen: as blender" in wits("kb", "where", "blender").stdout
    assert wits("kb", "isa", "fern", "plant").stdout == "yes\n"
    assert wits("kb", "isa", "plant", "fern", status=1).stdout == "no\n"
    assert "[as a thing] (furniture)" in wits("kb", "senses", "table").stdout


def test_the_cache_is_compiled_once_and_again_if_it_is_cut_short():
    environment = {**os.environ, "XDG_CACHE_HOME": str(Path("cache").resolve())}
    wits("kb", "isa", "fern", "plant", env=environment)
    [cached] = Path("cache/wits").iterdir()
    first, whole = cached.stat().st_ino, cached.read_bytes()
    wits("kb", "isa", "fern", "plant", env=environment)
    assert cached.stat().st_ino == first
    cached.write_bytes(whole[:1000])
    wits("kb", "isa", "fern", "plant", env=environment)
    assert cached.read_bytes() == whole


def test_a_missing_wordnet_is_named_with_its_package():
    done = wits("run", CONFIGS / "kitchen.yaml", status=2, env={**os.environ, "WNSEARCHDIR": "."})
    assert "install the package wordnet-base" in done.stderr


def test_a_cut_journal_reads_as_far_as_it_goes_and_a_damaged_one_is_named():
    run = Run(CONFIGS / "kitchen.yaml")
    whole = wits("log", run.folder).stdout
    journal = run.folder / "journal"
    contents = journal.read_bytes()
    middle = len(contents) // 2
    journal.write_bytes(contents[:middle])
    cut = wits("log", run.folder)
    assert cut.stdout and whole.startswith(cut.stdout) and "has no end" in cut.stderr
    journal.write_bytes(contents[:middle] + bytes([contents[middle] ^ 1]) + contents[middle + 1 :])
    assert "is damaged" in wits("log", run.folder, status=2).stderr
