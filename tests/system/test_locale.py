"""The locale changes nothing, for `wits` or for a program that links Wits and calls setlocale."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, Run, wits, write

KITCHEN = """
places:
  Diele: {area: [0, 0, 4.5, 2.25]}
  Küche: {type: KITCHEN, doors: Diele}
  Bad: {type: bathroom, doors: Diele}
objects:
  - {type: MICROWAVE, in: Küche, SIZE: 0.45, attributes: {weight: 1.25}}
agents:
  ann:
    IN: Diele
    speed: 0.75
    knows: {places: all}
    tasks:
      - FIND: microwave
      - {for each: "type(X, microwave), weight(X, W), W < 1.5, W > 1.125", do: {take: X}}
measures: {metres: {walked: ann}}
expect: holding(ann, X), size(X, 0.45)
"""


# A locale in UTF-8 takes seconds to compile.
LOCALES = ["tr_TR.ISO-8859-9", "de_DE.ISO-8859-1"]
LOCALES += [
    pytest.param(f"{each}.UTF-8", marks=pytest.mark.full_size) for each in ("tr_TR", "de_DE")
]


@pytest.fixture(scope="module", params=LOCALES)
def abroad(request, tmp_path_factory):
    """Variables that choose a locale with a decimal comma."""
    folder = tmp_path_factory.mktemp("locales")
    language, encoding = request.param.split(".")
    subprocess.run(
        ["localedef", "-i", language, "-f", encoding, folder / request.param], check=True
    )
    return {"LOCPATH": str(folder), "LC_ALL": request.param}


def all_that_is_told(scenario, out, environment):
    def told(*arguments):
        return wits(*arguments, env=os.environ | environment).stdout

    digest = json.loads(told("run", scenario, "--json", "--out", out))["digest"]
    measures = Path(out, "measures.csv").read_text()
    return digest, measures, told("log", out, "--all"), told("mind", out, "ann")


def test_the_library_works_in_a_program_that_calls_setlocale(abroad):
    abroad = abroad | {"XDG_CACHE_HOME": str(Path.cwd())}  # So that it compiles common sense too.
    done = subprocess.run(
        [BUILD / "unit-tests", "library"], env=os.environ | abroad, capture_output=True, text=True
    )
    assert done.returncode == 0 and "mark is a comma" in done.stdout, done.stdout


def test_an_agent_that_calls_setlocale_does_and_notes_the_same(abroad):
    settings = [f"{name}={value}" for name, value in abroad.items()]
    program = [
        "env",
        *settings,
        "WITS_CONNECT_SECONDS=60.5",
        str(BUILD / "localised-wits"),
        "agent",
    ]
    run = Run(write(KITCHEN), "--set", f"agents.ann.run={json.dumps(program)}")
    usual = Run(write(KITCHEN))
    assert "mark is a comma" in run.output_of("ann") and run.digest == usual.digest
    told = wits("log", run.folder, "--all", "--json").stdout
    assert told == wits("log", usual.folder, "--all", "--json").stdout and "chance of 0." in told


def test_the_command_tells_the_same_in_any_locale(abroad):
    scenario = write(KITCHEN)
    assert all_that_is_told(scenario, "there", abroad) == all_that_is_told(scenario, "here", {})


def test_accented_paths_work_where_the_locale_knows_only_ascii():
    write(KITCHEN, "Büro é/küche.yaml")
    scenario = write("include: küche.yaml", "Büro é/scénario.yaml")
    told = all_that_is_told(scenario, "résultat", {"LANG": "C", "LC_ALL": "C"})
    assert told == all_that_is_told(scenario, "plain", {"LC_ALL": "C.UTF-8"})
    assert "Küche" in told[2]
