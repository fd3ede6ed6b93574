"""`wits examples`."""

import re
from pathlib import Path

from harness import CONFIGS, Run, wits, write

NAMES = sorted(path.stem for path in CONFIGS.glob("*.yaml"))


def test_each_example_is_listed_with_a_sentence():
    lines = wits("examples").stdout.splitlines()
    assert [re.fullmatch(r"(\S+) +[A-Z].{20,100}\.", line)[1] for line in lines] == NAMES


def test_each_copy_has_all_that_it_names_and_they_can_share_a_folder():
    for name in NAMES:
        scenario, *others = map(Path, wits("examples", name).stdout.splitlines())
        assert scenario == Path(name, f"{name}.yaml")
        programs = re.findall(r"[\w./]+\.(?:py|mjs)\b", scenario.read_text())
        assert {Path(name, program) for program in programs} <= set(others)
        if not programs:  # They need an interpreter, which may be absent.
            assert wits("check", scenario).stdout == wits("check", CONFIGS / scenario.name).stdout
        wits("examples", name, "all in ône")


def test_a_copy_runs_as_its_original_does():
    wits("examples", "kitchen.yaml", ".")
    assert Run("kitchen.yaml").digest == Run(CONFIGS / "kitchen.yaml").digest


def test_nothing_is_written_if_anything_is_in_the_way():
    mine = write("mine", "office/theories/office.pl")
    assert f"{mine} exists already" in wits("examples", "office", status=2).stderr
    assert [path for path in Path().rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "mine"
    Path("office.yaml").symlink_to("nowhere")
    assert "exists already" in wits("examples", "office", ".", status=2).stderr


def test_a_wrong_name_is_explained():
    assert 'did you mean "office"' in wits("examples", "ofice", status=2).stderr
    assert "no example" in wits("examples", "objects/furnishings", status=2).stderr
    assert not any(Path().iterdir())
