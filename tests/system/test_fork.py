"""`wits fork`, and a scenario's `changes`."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from harness import CONFIGS, Run, play, result_after_kills, wits, write
from limits import limit, run

TANK = """
    ticks: 20
    parameters: {flow: 1, cups: 2}
    places: {yard: , shed: {doors: [yard]}}
    objects:
      - {type: tank, name: tank, in: yard, attributes: {level: 0}}
      - {type: cup, count: $cups, in: shed}
    laws:
      fills:
        when: "level(T, L), N is L + $flow"
        effects: [{set: T, to: {level: N}}]
    events: [{tick: 3, appear: {type: frog, in: yard}}]
    agents:
      ann: {in: yard, tasks: [wait: 5, fetch: cup]}
    measures:
      level: {max: L, where: "level(_, L)"}
"""


def fork(parent, tick, *options):
    return json.loads(wits("fork", parent, f"--at={tick}", *options, "--json").stdout)


def levels(folder):
    with open(Path(folder, "measures.csv")) as rows:
        return [int(row["level"]) for row in csv.DictReader(rows)]


def test_a_fork_shares_the_beginning_and_then_goes_its_own_way():
    parent = play(TANK)
    before = (parent.folder / "journal").read_bytes()
    child = fork(parent.folder, 10, "--set=parameters.flow=5", "--ticks=+4")
    assert levels(child["run"]) == [*range(11), 15, 20, 25, 30]
    assert "11  the settings change: parameters.flow=5" in wits("log", child["run"]).stdout
    assert "25+5" in wits("why", child["run"], "tank").stdout.replace(" ", "")
    assert (parent.folder / "journal").read_bytes() == before
    assert child["digest"] in wits("replay", child["run"]).stdout
    assert Run(Path(child["run"], "scenario.yaml")).digest == child["digest"]


@pytest.mark.parametrize("tick", [0, 7, 20])
def test_a_fork_with_no_change_is_the_same_run(tick):
    parent = play(TANK)
    assert fork(parent.folder, tick)["digest"] == parent.digest


def test_a_fork_can_be_moved_forked_and_resumed():
    child = fork(play(TANK).folder, 10, "--set=parameters.flow=0", "--set=snapshots=2")["run"]
    shutil.move(child, "moved")
    grandchild = fork("moved", 5, "--set=parameters.flow=2", "--ticks=13")["run"]
    wits("resume", grandchild, "--ticks=15")
    assert levels(grandchild) == [*range(6), 7, 9, 11, 13, *[15] * 6]


def test_a_change_that_is_still_to_come_can_be_altered():
    parent = play(TANK, "--set=changes=[{tick: 10, set: {parameters.flow: 0}}]")
    assert fork(parent.folder, 5, "--set=changes.0.tick=15")["measures"] == {"level": 15}
    for late in ("changes.0.tick=15", "changes=[]", "changes.0.set={seed: 2}"):
        assert (
            "before tick 12"
            in wits("fork", parent.folder, "--at=12", "--set", late, status=2).stderr
        )


def test_laws_can_come_and_go():
    leak = "laws.leaks={when: 'type(T, tank), tick(8)', effects: [{set: T, to: {wet: yes}}]}"
    parent = play(TANK, "--set=snapshots=1")
    child = fork(parent.folder, 4, "--set=laws={}", f"--set={leak}", "--set=expect=wet(tank, yes)")
    assert child["measures"] == {"level": 4}
    assert wits("resume", child["run"], "--ticks=+3")


def test_a_new_seed_changes_only_the_future():
    parent = Run(CONFIGS / "epidemic.yaml", "--ticks=30")
    child = fork(parent.folder, 15, "--seed=9")
    rows = [Path(f, "measures.csv").read_text().splitlines() for f in (parent.folder, child["run"])]
    assert rows[0][:17] == rows[1][:17] and rows[0] != rows[1]


def test_changes_survive_kills_and_any_packing():
    changes = "--set=changes=[{tick: 50, set: {world.speed: 0.3}}, {tick: 90, set: {seed: 4}}]"
    scenario = [CONFIGS / "inn.yaml", "--ticks=400", "--set=expect=[]", "--set=snapshots=20"]
    whole = Run(*scenario, changes, "--per-process=9").digest
    result = result_after_kills(*scenario, changes, "--pace=200", seed=2)
    assert result["restarts"] > 0 and result["digest"] == whole
    assert whole != Run(*scenario, "--per-process=9").digest


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--at=5", "--set=parameters.cups=3"], "would change `objects.1.count`"),
        (["--at=5", "--set=parameters.flwo=3"], 'did you mean "flow"'),
        (["--at=5", "--set=agents.ann.tasks=[idle]"], "would change `agents.ann.tasks"),
        (["--at=5", "--set=events.0.tick=9"], "an event that is past"),
        (["--at=5", "--set=actions.sip={}"], "the list of actions"),
        (["--at=5", "--set=events.0.appear.type=toad"], "kinds of object"),
        (["--at=5", "--ticks=4"], "would end before tick 5"),
        (["--at=21", "--ticks=30"], "only got to tick 20"),
        ([], "as in --at 50"),
    ],
)
def test_what_cannot_change_is_refused_and_leaves_nothing(options, complaint):
    assert complaint in wits("fork", play(TANK).folder, *options, "--out=new", status=2).stderr
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("use", "complaint"),
    [
        ('expect: ["level(tank, L), L > $flow"]', "a measure or an expectation"),
        ('rules: ["low(T) :- level(T, $flow)."]\n    expect: ["low(_)"]', "a measure or an"),
    ],
)
def test_a_parameter_that_a_judgement_uses_cannot_change(use, complaint):
    scenario = write(f"{TANK}    {use}\n    changes: {{tick: 4, set: {{parameters.flow: 2}}}}")
    stderr = wits("check", scenario, status=2).stderr
    assert complaint in stderr and stderr.startswith("scenario.yaml:")


@limit("Entries under `changes`", "100", "at most 100 changes")
def test_many_changes(n):
    changes = [{"tick": tick, "set": {"world.speed": 1 + tick % 2}} for tick in range(n)]
    run({"places": {"den": None}, "agents": {"ann": {"in": "den"}}, "changes": changes})
