"""A scenario's measures, against what the log and the traces of the same run say."""

import csv
import json

import pytest
from harness import CONFIGS, Run, wits, write

SCENARIO = """
    ticks: 60
    places: {hall: {}, den: {doors: [hall]}}
    objects:
      - {type: apple, in: den, count: 2, sensations: {smell: {odour: fruity}}}
      - {type: cup, in: den}
    agents:
      ann: {in: hall, tasks: [{fetch: apple}, {fetch: cup}, {mail: hello, to: bob_1}]}
      bob: {count: 2, in: hall, tasks: [{visit: den}, {mail: hello, to: ann}]}
"""
MEASURES = """
    measures:
      tasks: done
      second tasks: {count: [done, give up], task: 2, agent: bob}
      early: {count: enter, place: den, from: 1, until: 8}
      fruit taken: {count: take, type: fruit}
      writers: {agents: mail, act: inform}
      share: {agents: take, per agent: true}
      first take: {first: take}
      last take: {last: take}
      never: {first: give}
      metres: {walked: bob}
      smelling: {feeling: {odour: fruity}, agent: ann}
      left in den: {solutions: "type(X, apple), inside(X, den)"}
      =1+1, "so": {solutions: "take(_, A, _, _)"}
"""


def table(run):
    with (run.folder / "measures.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def test_measures_agree_with_the_log_on_every_tick():
    run = Run(write(SCENARIO + MEASURES))
    log, rows = run.log(), table(run)
    assert [int(row["tick"]) for row in rows] == list(range(run.result["ticks"] + 1))
    for tick, row in enumerate(rows):
        past = [entry for entry in log if entry["tick"] <= tick]
        done, takes, mail, enters = (
            [entry for entry in past if entry["kind"] == kind]
            for kind in ("done", "take", "mail", "enter")
        )
        walked = {entry["agent"]: entry["walked"] for entry in past if "walked" in entry}
        expected = {
            "tasks": len(done),
            "second tasks": sum(e["task"] == 2 and e["agent"] != "ann" for e in done),
            "early": sum(e["place"] == "den" and 1 <= e["tick"] <= 8 for e in enters),
            "fruit taken": sum(e["type"] == "apple" for e in takes),
            "writers": len({e["agent"] for e in mail}),
            "share": len({e["agent"] for e in takes}) / 3,
            "first take": takes[0]["tick"] if takes else None,
            "last take": takes[-1]["tick"] if takes else None,
            "metres": walked["bob_1"] + walked["bob_2"],
        }
        found = {name: float(row[name]) if row[name] else None for name in expected}
        assert found == pytest.approx(expected, abs=1e-6), tick
    assert all(found.values()) and len(enters) > found["early"] and len(takes) == 2

    last = run.result["measures"]
    assert {name: last[name] for name in found} == found
    assert (last["never"], last["left in den"], last['=1+1, "so"']) == (None, 1, 1)
    assert [row["left in den"] for row in (rows[0], rows[-1])] == ["2", "1"]
    assert list(rows[0])[-1] == '\'=1+1, "so"'
    assert json.loads((run.folder / "result.json").read_text())["measures"] == last


def test_time_with_a_sensation_agrees_with_the_trace():
    options = ["--ticks", 700, "--set", "expect=[]"]
    run = Run(CONFIGS / "forager.yaml", *options)
    steps = wits("trace", run.folder, "forager").stdout.splitlines()[:700]
    for name, token in [("ticks ill", '"ill"'), ("ticks hungry", '"hungry"')]:
        assert 0 < run.result["measures"][name] == sum(token in step for step in steps)


def test_measures_leave_the_digest_alone_and_are_in_the_account():
    bare = Run(write(SCENARIO))
    assert not (bare.folder / "measures.csv").exists()
    absent = "      absent: {feeling: {odour: rank}}\n"
    account = wits("run", write(SCENARIO + MEASURES + absent)).stdout
    assert bare.digest in account
    assert "  fruit taken: 1\n" in account and "  never: never\n" in account


@pytest.mark.parametrize(
    ("measure", "status", "explanation"),
    [
        ("m: {count: lern}", 2, 'did you mean "learn"'),
        ("m: {cuont: done}", 2, 'did you mean "count"'),
        ("m: {count: done, agent: bobb}", 2, 'did you mean "bob"'),
        ("m: {count: done, agents: bob}", 2, "write `agent`"),
        ("m: {count: done, place: den}", 2, "pick it by agent, task or title"),
        ("m: {count: say, act: qeury}", 2, 'did you mean "query"'),
        ("m: {count: []}", 2, "empty list"),
        ("m: {count: done, from: 5, until: 4}", 2, "from 5 to"),
        ("m: {first: done, per agent: true}", 2, "remove `per agent`"),
        ("m: {walked: all, place: den}", 2, "does not go with `walked`"),
        ("m: {agent: ann}", 2, "what to measure"),
        ("m:", 2, "what to measure"),
        ("m: {solutions: type(X, cup)}", 2, "put a query in double quotes"),
        ("m: {solutions: tidy(X)}", 2, "nothing here can make tidy true"),
        ("Seed: done", 2, "choose another name"),
        ("m: {count: take, type: aple}", 2, 'did you mean "apple"'),
        ("m: {agents: learn, concept: tidy}", 0, "no theory here defines tidy"),
        ("m: {feeling: {odour: fruty}}", 2, 'did you mean "fruity"'),
    ],
)
def test_a_mistake_is_explained_with_its_line(measure, status, explanation):
    said = wits("check", write(f"{SCENARIO}    measures:\n      {measure}\n"), status=status).stderr
    assert said.startswith("scenario.yaml:10:") and explanation in said
