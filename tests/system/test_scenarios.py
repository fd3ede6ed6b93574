"""Scenario files, as people write and miswrite them."""

import re
import unicodedata
from pathlib import Path

import pytest
from harness import Run, play, shared, wits, write

DEN = "places: {den: }\n"
ANN = DEN + "agents:\n  ann:\n    in: den\n"

FAULTS = {
    "wrong name under a negation": (DEN + "expect:\n- \\+ enter(_, _, dne)", "3:3", 'mean "den"'),
    "color as comment": (DEN + "objects:\n- type: a\n  color: #f00", "4:3", "in quotes"),
    "unknown key": (ANN + "    speeed: 2", "5:5", 'did you mean "speed"'),
    "duplicate key": (DEN + "seed: 1\nseed: 2", "3:1", "duplicate key"),
    "respelled key": (DEN + "seed: 1\nSeed: 2", "3:1", "duplicate key"),
    "flase": (ANN + "    shares: flase", "5:13", 'did you mean "false"'),
    "12abc": (DEN + "ticks: 12abc", "2:8", "write a whole number"),
    "negative": (DEN + "seed: -1", "2:7", "write a whole number"),
    "decimal comma": (DEN + "objects:\n- type: cup\n  in: den\n  size: 0,5", "5:9", "with a point"),
    "tab": ("places:\n\tden:", "2:1", "a tab cannot indent"),
    "no-break space": ("seed:\u00a01\nticks: 2", "2:6", "line 1 has a no-break space"),
    "door to nowhere": ("places: {hall: , den: {doors: [hal]}}", "1:32", 'did you mean "hall"'),
    "door without a wall": (
        "places:\n a: {area: [0, 0, 2, 2]}\n b: {area: [2, 2, 2, 2], doors: a}",
        "3:33",
        "share no wall",
    ),
    "overlap": (
        "places:\n a: {area: [0, 0, 2, 2]}\n b: {area: [1, 1, 2, 2]}",
        "3:12",
        "b overlaps a",
    ),
    "box in itself": (DEN + "objects: [{type: box, name: b, in: b}]", "2:36", "in or on itself"),
    "boxes in each other": (
        DEN + "objects:\n- {type: box, name: a, in: b}\n- {type: box, name: b, on: a}",
        "3:28",
        "in or on itself",
    ),
    "name taken": (DEN + "agents: {den: {in: den}}", "2:10", "is taken"),
    "spot outside": (ANN + "    at: [50, 1]", "5:9", "outside den"),
    "include cycle": ("include: scenario.yaml", "1:10", "makes a cycle"),
    "missing include": ("include: none.yaml", "1:10", "cannot include"),
    "newer format": ("wits: 2\nnovelty: 1", "1:7", "newer Wits"),
    "empty": ("", "1:1", '"places" is missing'),
    "unknown task": (ANN + "    tasks: [fecth: cup]", "5:13", 'did you mean "fetch"'),
    "missing program": (ANN + "    run: ./absent", "5:10", "cannot find the program"),
    "unknown sense": (DEN + "types: {mouse: {sense: 9}}", "2:24", "no such sense"),
    "query syntax": (DEN + "expect:\n- inside(a b)", "3:12", "single quotes"),
    "query in brackets": (DEN + "expect: [inside(a, b)]", "2:18", "double quotes"),
    "unsafe query": (DEN + "expect:\n- \\+ type(X, cup)", "3:3", "before anything binds it"),
    "unknown predicate": (DEN + "expect:\n- \\+ tkae(_, _, _, _)", "3:3", 'did you mean "take"'),
    "wrong arity": (DEN + "expect:\n- take(_, _)", "3:3", "take(tick, agent, object, place)"),
    "name as variable": ("places: {Küche: }\nexpect:\n- inside(_, Küche)", "3:3", "write 'Küche'"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_scenario_is_explained_and_starts_nothing(fault):
    text, position, explanation = FAULTS[fault]
    for command in ("check", "run"):
        done = wits(command, write(text), status=2)
        assert re.match(rf"scenario\.yaml:{position}: ", done.stderr), done.stderr
        assert explanation in done.stderr
    assert not Path("runs").exists()


ORDINARY = """
places: {Flur: , Küche: {type: KITCHEN, doors: [Flur]}}
objects: [{type: Microwave_Oven, in: Küche}]
agents:
  no: {in: Flur, tasks: [fetch: microwave   oven]}
expect:
  - take(_, no, X, 'Küche'), type(X, microwave_oven), type(X, 'Microwave Oven')
"""

SAVED_AS = {
    "mark and CRLF": ORDINARY.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": ORDINARY.encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + ORDINARY).encode("utf-16-be"),
    "decomposed": unicodedata.normalize("NFD", ORDINARY).encode(),
    "capital keys": ORDINARY.replace("places", "Places").replace("tasks", "TASKS").encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    saved = Path("my scénario.yaml")
    saved.write_bytes(SAVED_AS[form])
    run = Run(saved)
    assert run.digest == play(ORDINARY).digest
    assert run.log("enter", "no")[0]["place"] == "Küche"


def test_latin_1_is_refused_with_its_place():
    Path("old.yaml").write_bytes(ORDINARY.encode("latin-1"))
    assert "old.yaml:2:19: this is not UTF-8" in wits("check", "old.yaml", status=2).stderr


def test_includes_anchors_counts_and_settings_combine():
    write(
        "places: {den: {type: study}}\nobjects: [{type: desk, in: den}]\nticks: 5", "lib/den.yaml"
    )
    write("include: den.yaml\ntypes: {cup: {color: red, size: 0.1}}", "lib/cups.yaml")
    run = play(
        """
        include: [lib/den.yaml, lib/cups.yaml]
        templates: {guest: &guest {in: den, tasks: [idle], count: 2}}
        rules: "twin(A) :- type(A, desk), type(B, desk), A \\\\= B."
        places: {den: {sign: true}}
        objects: [{type: cup, in: den, color: Blue}]
        agents: {a: *guest, b: {<<: *guest, count: 1}}
        expect:
          - size(cup_1, 0.1), color(cup_1, blue), type(den, study), inside(desk_1, den)
          - \\+ twin(_)
        """,
        *("--set", "agents.a.count=3"),
    )
    assert [entry["agent"] for entry in run.log("join")] == ["a_1", "a_2", "a_3", "b_1"]
    assert run.result["ticks"] == 5


def test_a_fault_in_an_included_file_or_a_setting_names_its_source():
    write("places: {den: {sign: maybe}}", "lib/den.yaml")
    assert wits("check", write("include: lib/den.yaml"), status=2).stderr.startswith(
        "lib/den.yaml:1:22: "
    )
    stderr = wits("check", write(ANN), "--set", "agents.anm.count=2", status=2).stderr
    assert stderr.startswith("--set agents.anm.count=2: ") and 'did you mean "ann"' in stderr


def test_check_warns_of_types_that_common_sense_lacks():
    stderr = wits(
        "check", write(DEN + "objects: [{type: copy machine, in: den}, {type: glorp, in: den}]")
    ).stderr
    assert 'taken for a kind of "machine"' in stderr and 'no source says what "glorp"' in stderr


def test_speech_stays_text_on_a_terminal():
    run = play(ANN + '    tasks: [say: "\\e[2J\\x9b"]')
    for options in ([], ["--json"]):
        shown = wits("log", run.folder, *options).stdout
        assert "[2J" in shown and "\x1b" not in shown and "\x9b" not in shown


def test_an_action_whose_effect_fails_does_nothing():
    Run(shared("cases/faults/failed-effect.yaml"))


def test_the_defaults_of_a_type_reach_its_plural_and_its_singular():
    play("""
        types:
          box: {color: red, states: {shut: , torn: }}
          knife: {color: grey}
          zorbs: {color: blue, is a: toy}
          glass: {color: green}
        places: {den: }
        objects:
          - {name: a, type: boxes, in: den, state: torn}
          - {name: b, type: Knives, in: den}
          - {name: c, type: zorb, in: den}
          - {name: d, type: glasses, in: den}
        agents: {ann: {in: den}}
        expect: color(a, red), state(a, torn), color(b, grey), color(c, blue), \\+ color(d, green)
    """)
