"""minds.sqlite, and starting a run from it with --minds."""

import contextlib
import json
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, PATIENCE_SECONDS, ROOT, WITS, Run, play, wait_until, wits, write

MANUAL = (ROOT / "docs/stored-minds.md").read_text()
NEW_OFFICE = CONFIGS / "new-office.yaml"


def database(folder):
    assert (path := Path(folder, "minds.sqlite")).exists()
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


def ask(folder, query, *values):
    with database(folder) as minds:
        return minds.execute(query, values).fetchall()


def dump(folder):
    with database(folder) as minds:
        return list(minds.iterdump())


def program(name, *arguments):
    script = ROOT / "tests/system" / name
    return json.dumps([sys.executable, str(script), str(BUILD / "schemas"), *arguments])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return Run(CONFIGS / "office.yaml", "--out", tmp_path_factory.mktemp("office") / "run")


def test_a_trained_learner_does_its_jobs_in_a_new_layout_with_no_instructor(trained):
    run = Run(NEW_OFFICE, "--minds", trained.folder)
    assert [each["met"] for each in run.result["expectations"]] == [True] * 6
    assert re.search(r"Minds from \S+ for learner: \d+ rates, 5 rules", run.stderr)
    assert "no agent for the minds of instructor, reader" in run.stderr
    assert len(run.log("inherit")) == 5 and not run.log("learn")
    assert len(Run(NEW_OFFICE, status=1).log("put_off")) == 5

    things = "SELECT thing FROM things WHERE agent = 'learner'"
    assert not set(ask(run.folder, things)) & set(ask(trained.folder, things))
    assert not ask(run.folder, "SELECT * FROM lessons")
    stamps = ask(run.folder, "SELECT DISTINCT source, origin, teacher FROM rules")
    assert stamps == [("inherited", "office", "instructor")]


def test_the_manuals_queries_give_what_it_prints(trained):
    examples = re.findall(r"```sql\n(.*?)```\n\n```text\n(.*?)```", MANUAL, re.DOTALL)
    assert len(examples) == MANUAL.count("```sql") > 0
    for query, printed in examples:
        rows = ["|".join(map(str, row)) for row in ask(trained.folder, query)]
        assert rows == printed.splitlines()


def test_the_manual_lists_every_table_and_column(trained):
    documented = {}
    schema = MANUAL.split("## The schema")[1]
    for table, is_stamped, columns in re.findall(r"^\| `(\w+)` (\* )?\|(.*?)\|", schema, re.M):
        stamp = ["tick", "source", "origin", "note"] if is_stamped else []
        documented[table] = ["agent"] * (table != "run") + re.findall(r"\w+", columns) + stamp
    columns = "SELECT name FROM pragma_table_info(?)"
    assert documented == {
        table: [name for (name,) in ask(trained.folder, columns, table)]
        for (table,) in ask(trained.folder, "SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    assert ask(trained.folder, "PRAGMA application_id") == [(0x57495453,)]
    assert ask(trained.folder, "PRAGMA user_version") == [(2,)]


def test_the_file_agrees_with_wits_mind(trained):
    def rows(columns, table):
        return set(ask(trained.folder, f"SELECT {columns} FROM {table} WHERE agent = 'learner'"))

    def believed(section, *keys):
        assert mind[section]
        return {(name, *(each[key] for key in keys)) for name, each in mind[section].items()}

    mind = trained.mind("learner")
    assert rows("place, type, source", "places") == believed("places", "type", "source")
    assert rows("thing, place, tick", "things") == believed("things", "place", "tick")
    assert rows("conversation, status", "lessons") == believed("lessons", "status")
    assert rows("text, uses", "rules") == believed("rules", "uses")
    assert rows("place_type, thing_type, rate", "rates") == {
        (place, *rate) for place, rates in mind["rates"].items() for rate in rates.items()
    }


def test_packing_changes_neither_the_file_nor_what_is_inherited(trained):
    packed = Run(CONFIGS / "office.yaml", "--per-process", 3)
    assert dump(packed.folder) == dump(trained.folder)
    again = CONFIGS / "office.yaml", "--minds", trained.folder
    apart, together = Run(*again), Run(*again, "--per-process", 3)
    assert apart.digest == together.digest and dump(apart.folder) == dump(together.folder)
    reasons = "SELECT reason, count(*) FROM lessons WHERE agent = 'learner' GROUP BY 1"
    assert ask(apart.folder, reasons) == [("already known", 5)]


SHED = "stray(X) :- inside(X, shed), type(X, cup)."
DIRTY = "dirty(X) :- type(X, cup), color(X, brown)."


def house(*options, room="shed", theory="", version=1, lessons=(), pupil="", more="", name="cup_1"):
    """The pupil tags what is stray or dirty. The theory's example is the cup of this name."""
    tasks = [{"teach": f"{concept}('{name}')", "to": "pupil"} for concept in lessons]
    tutor = {"in": room, "tasks": tasks}
    tutor["theory"] = {"rules": theory, "name": "cups", "version": version}
    return play(
        f"""
        places: {{{room}: }}
        actions: {{tag: , wash: }}
        objects: [{{name: {name}, type: cup, in: {room}, color: brown}}]
        agents:
          {f"tutor: {json.dumps(tutor)}" if theory else ""}
          pupil:
            in: {room}
            tasks: [{{for each: stray(X), do: [tag: X]}}, {{for each: dirty(X), do: [wash: X]}}]
            {pupil}
        {more}
        """,
        *options,
    )


@pytest.fixture
def taught():
    return house("--out", "a", theory=SHED + "\n" + DIRTY, lessons=["stray", "dirty"])


def test_a_rule_for_an_absent_place_lies_dormant_and_wakes_later(taught):
    dormancy = "SELECT concept, dormant FROM rules"
    assert ask("a", dormancy) == [("stray", 0), ("dirty", 0)]
    away = house("--minds", "a", "--out", "b", room="loft")
    reason = "dormant, as this scenario has no place named shed"
    assert f"A rule of pupil is {reason}: stray(A)" in away.stderr
    assert wits("mind", "b", "pupil").stdout.count(reason) == 1
    assert [rule["dormant"] for rule in away.mind("pupil")["rules"].values()] == [True, False]
    assert ask("b", dormancy) == [("stray", 1), ("dirty", 0)]
    assert ask("b", "SELECT place, present FROM rule_places") == [("shed", 0)]
    assert ask("b", "SELECT state FROM tasks") == [("put off",), ("done",)] and away.log("wash")

    shutil.rmtree("a")
    assert Run("b/scenario.yaml", "--minds", "b/heritage.sqlite").digest == away.digest
    back = house("--minds", "b", "--out", "c", name="mug")
    assert "dormant" not in back.stderr and [e["object"] for e in back.log("tag")] == ["mug"]
    assert ask("c", dormancy) == [("stray", 0), ("dirty", 0)]


def test_a_place_in_the_support_counts_and_a_type_of_the_same_name_does_not():
    theory = """
        stray(X) :- type(X, cup), \\+ put_away(X).  put_away(X) :- inside(X, shed), open(X).
        dirty(X) :- type(X, cup), \\+ type(X, shed).
    """
    house("--out", "a", theory=theory, lessons=["stray", "dirty"])
    house("--minds", "a", "--out", "b", room="loft")
    assert ask("b", "SELECT concept, dormant FROM rules") == [("stray", 1), ("dirty", 0)]


def test_an_inherited_rule_keeps_its_support_and_its_operational_conditions():
    theory = """
        operational(drab/1).  drab(X) :- color(X, C), dull(C).  dull(brown).  dull(grey).
        dirty(X) :- type(X, cup), drab(X), \\+ soaking(X).
        soaking(X) :- inside(X, S), type(S, sink).
    """
    house("--out", "a", theory=theory, lessons=["dirty"])
    objects = [
        {"name": "sink", "type": "sink", "in": "shed", "fixed": True},
        {"name": "grey", "type": "cup", "color": "grey", "in": "shed"},
        {"name": "red", "type": "cup", "color": "red", "in": "shed"},
        {"name": "soaked", "type": "cup", "color": "grey", "in": "sink"},
    ]
    run = house("--minds", "a", "--set", f"objects={json.dumps(objects)}")
    assert [entry["object"] for entry in run.log("wash")] == ["grey"]


def test_a_corrected_theory_reaches_inherited_rules_and_dormant_ones(taught):
    better = "dirty(X) :- color(X, brown).  fine(X) :- type(X, cup)."
    house("--minds", "a", "--out", "b", room="loft", theory=better, version=2, lessons=["fine"])
    assert not house("--minds", "b", "--out", "c").log("tag")
    assert ask("c", "SELECT text, version FROM rules ORDER BY 1") == [
        ("dirty(A) :- color(A,brown).", 2),
        ("fine(A) :- type(A,cup).", 2),
    ]


def test_an_agent_is_sent_its_own_heritage_only_and_passes_it_on_unread(taught):
    peer = f"{{in: shed, run: {program('peer.py')}}}"
    seats = [word for a in ("pupil", "tutor", "guest") for word in ("--set", f"agents.{a}={peer}")]
    run = house("--minds", "a", "--ticks", 1, *seats)
    assert "stray(A)" in run.output_of("pupil")
    assert "heritage" in run.output_of("pupil") and "stray" not in run.output_of("tutor")
    assert "heritage" not in run.output_of("guest") and "no mind for guest" in run.stderr
    assert house("--minds", run.folder).log("tag")


def test_an_edited_file_is_used_and_a_rule_that_cannot_be_read_is_kept(taught):
    ask("a", "UPDATE rules SET text = 'whatever is in the shed' WHERE concept = 'stray'")
    run = house("--minds", "a")
    assert run.log("wash") and not run.log("tag")
    assert "cannot use the rule whatever" in wits("log", run.folder, "--all").stdout
    assert len(ask(run.folder, "SELECT * FROM rules")) == 2


def test_rates_move_with_their_evidence_and_classify_a_new_room():
    forge = """
        places:
          smithy: {type: zorbary, sign: true}
          bare: {type: zorbary, sign: true, doors: smithy}
        objects: [{type: anvil, in: smithy}, {type: teapot, in: smithy}]
        agents: {ann: {in: smithy, tasks: [go: bare, go: smithy]}}
    """
    evidence = """SELECT rate, sightings, certain FROM rates JOIN visits USING (agent, place_type)
                  WHERE thing_type = 'anvil'"""
    first = play(forge)
    assert ask(first.folder, evidence) == [(2, 2, 3)]
    assert ask(play(forge, "--minds", first.folder).folder, evidence) == [(4, 4, 6)]
    unsigned = forge.replace(", sign: true", "").replace("smithy", "cellar")
    for options, knows in ((), False), (("--minds", first.folder), True):
        guesses = {entry["type"] for entry in play(unsigned, *options).log("classify")}
        assert ("zorbary" in guesses) == knows


def test_an_agent_that_was_poisoned_avoids_the_like_in_the_next_run():
    garden = """
        ticks: 100
        places: {garden: }
        actions: {eat: }
        objects:
          - name: NAME
            type: berry
            in: garden
            sensations: {look: {color: red}, eat: {taste: bitter}}
        body:
          - {when: {taste: bitter}, feel: {health: ill}, delay: 2, hold: 10}
          - {unless: {hunger: full}, feel: {hunger: hungry}}
          - {when: {taste: sweet}, feel: {hunger: full}}
        agents:
          ann:
            in: garden
            avoids: {health: ill}
            needs: {when: {hunger: hungry}, seek: {hunger: full}, by: eat}
    """
    run = play(garden.replace("NAME", "yew"))
    assert len(run.log("eat")) == 1
    for name in "holly", "yew":
        run = play(garden.replace("NAME", name), "--minds", run.folder)
        assert not run.log("eat")
        assert ask(
            run.folder,
            """SELECT thing, source FROM affordances JOIN affordance_sensations
               USING (agent, affordance) WHERE token = 'ill' AND tries = 1""",
        ) == [("yew", "inherited")]


def test_concepts_and_affordances_outlast_a_run_that_teaches_nothing():
    forager = CONFIGS / "forager.yaml", "--set", "expect=[]"
    first = Run(*forager, "--ticks", 1400)
    second = Run(*forager, "--ticks", 1, "--minds", first.folder)
    for query in (
        "SELECT * FROM concept_sensations",
        "SELECT * FROM omens JOIN omen_signs USING (agent, omen)",
        """SELECT verb, thing, tries, role, stream, token, share FROM affordances
           JOIN affordance_sensations USING (agent, affordance) WHERE resembles IS NULL""",
    ):
        assert ask(second.folder, query) == ask(first.folder, query) != []
    third = Run(*forager, "--ticks", 300, "--minds", second.folder)

    def fluents(run):
        return [
            set(map(tuple, f["sensations"])) for f in run.mind("forager")["concepts"]["fluents"]
        ]

    later = fluents(third)
    assert all(any(old <= new for new in later) for old in fluents(first))


def test_names_stay_text():
    name = "Zoë'); DROP TABLE things; --"
    scenario = {
        "places": {name + " room": {"type": "den", "sign": True}},
        "objects": [{"name": "007", "type": "cup", "in": name + " room"}],
        "agents": {name: {"in": name + " room"}},
    }
    path = write(json.dumps(scenario, ensure_ascii=False))
    Run(path, "--out", "file:a?mode=ro")
    shutil.move("file:a?mode=ro", "a")
    assert ask("a", "SELECT agent, thing, place FROM things") == [(name, "007", name + " room")]
    assert ask(Run(path, "--minds", "a").folder, "SELECT agent, sightings FROM rates") == [
        (name, 2)
    ]


def overwrite_a_page(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    "harm, complaint",
    [
        (lambda path: shutil.rmtree(path.parent), "cannot open old: No such file"),
        (Path.unlink, "old has no minds.sqlite"),
        (lambda path: path.write_bytes(b""), "is not a SQLite file"),
        (lambda path: path.write_bytes(path.read_bytes()[:30000]), "is damaged"),
        (overwrite_a_page, "is damaged"),
        ("PRAGMA application_id = 7", "not one of minds from Wits"),
        ("PRAGMA user_version = 3", "has minds format 3, and this Wits reads format 2"),
        ("PRAGMA journal_mode = WAL", "is in WAL mode"),
        ("DROP TABLE rule_support", "no such table: rule_support"),
        ("UPDATE rates SET rate = 'often'", "`rate` is not a finite number"),
        ("UPDATE rules SET teacher = x'ff'", "`teacher` is not UTF-8"),
        ("UPDATE agents SET agent = upper(agent)", "READER, but this scenario has learner"),
    ],
)
def test_minds_that_cannot_be_used_are_refused_before_anything_starts(trained, harm, complaint):
    Path("old").mkdir()
    path = Path(shutil.copy(trained.folder / "minds.sqlite", "old"))
    if isinstance(harm, str):
        ask("old", harm)
    else:
        harm(path)
    assert complaint in wits("run", NEW_OFFICE, "--minds", "old", "--out", "new", status=2).stderr
    assert not Path("new").exists()


IDLER = """
    places: {den: }
    objects: [{name: cup, type: cup, in: den}]
    agents: {ann: {in: den, tasks: [idle]}}
"""


def test_an_interrupted_run_keeps_its_minds():
    command = [WITS, "run", write(IDLER), "--ticks", "1000000", "--pace", "50", "--out", "run"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as launcher:
        try:
            log = [WITS, "log", "run"]
            wait_until(lambda: b"starts" in subprocess.run(log, capture_output=True).stdout)
        finally:
            launcher.send_signal(signal.SIGINT)
        assert launcher.wait(PATIENCE_SECONDS) == 1
    assert ask("run", "SELECT agent, thing FROM things") == [("ann", "cup")]


def test_a_file_that_cannot_grow_is_explained_and_leaves_no_part_behind():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40000, 40000))

    wits("check", write(IDLER))  # This may have to compile common sense.
    options = "run", write(IDLER), "--ticks", 2, "--out", "run"
    done = wits(*options, status=1, preexec_fn=limit_files)
    assert re.search("cannot write run/minds.sqlite: .*; make room", done.stderr)
    assert not list(Path("run").glob("minds*")) and Path("run/result.json").exists()
