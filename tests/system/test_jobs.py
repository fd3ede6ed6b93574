"""Jobs and steps in awkward worlds. Each scenario carries its own expectations."""

import os
import shutil

import pytest
from harness import BUILD, Run, play, write

OFFICES = "places: {hall: , office: {count: 2, doors: hall}, store: {doors: hall}}"

CASES = {
    "what it closes stays closed": """
        places: {k: }
        objects: [{type: cupboard, in: k, lid: open, count: 2}]
        agents: {ann: {in: k, tasks: [{for each: "open(X)", do: [close: "X"]}]}}
        expect: ['\\+ open(_)']
    """,
    "a closed lid can be matched": """
        places: {k: }
        objects: [{type: cupboard, in: k, lid: closed}]
        agents: {ann: {in: k, tasks: [{for each: "closed(X)", do: [point: X]}]}}
        expect: ["point(_, ann, cupboard_1, _)"]
    """,
    "supplies are left where the job is": f"""
        {OFFICES}
        objects: [{{type: pen, in: store, count: 2}}]
        agents:
          ann:
            in: hall
            knows: {{places: all}}
            tasks: {{in every: office, do: [get: pen, put: it]}}
        expect: ["type(X, pen), inside(X, office_1), type(Y, pen), inside(Y, office_2)"]
    """,
    "a tool that was put back is got again": f"""
        {OFFICES}
        objects: [{{type: broom, in: store}}]
        actions: {{sweep: }}
        agents:
          ann:
            in: hall
            knows: {{places: all}}
            tasks: [fetch: broom, {{put: broom_1, in: store}},
                    {{in every: office, do: [get: broom, sweep, {{put: it, in: store}}]}}]
        expect: ["sweep(_, ann, _, office_1), sweep(_, ann, _, office_2), inside(broom_1, store)"]
    """,
    "it looks in its own bag": """
        places: {k: }
        objects: [{type: bag, name: bag, in: ann, lid: closed}, {type: apple, in: bag}]
        agents: {ann: {in: k, tasks: [fetch: apple]}}
        expect: ['\\+ inside(apple_1, ann)']
    """,
    "it finds an agent beyond sight and in a crowd": """
        places: {hall: {area: [0, 0, 50, 4]}}
        objects: [{type: pen, in: ann, name: pen}]
        agents:
          ann: {in: hall, at: [1, 1], tasks: [{give: pen, to: bob}, {say: hi, to: bob}]}
          bob: {in: hall, at: [40, 1]}
          crowd: {in: hall, at: [39, 1], count: 12}
        expect: ["holding(bob, pen), say(_, ann, _, bob)"]
    """,
    "two share one job": """
        places: {k: }
        objects: [{type: book, in: k, count: 6}, {type: shelf, name: sh, in: k, fixed: true}]
        agents:
          w:
            count: 2
            in: k
            tasks: {for each: 'type(X, book), \\+ inside(X, sh)', do: {put: X, in: sh}}
        rules: |
          twice(X) :- take(A, _, X, _), take(B, _, X, _), A < B.
          left(X) :- type(X, book), \\+ inside(X, sh).
        expect: ['\\+ twice(_), \\+ left(_)']
    """,
    "what was removed stays removed": """
        places: {k: }
        objects: [{type: apple, name: a, in: k}]
        actions: {eat: {effects: [{remove: Target}]}}
        agents: {ann: {in: k, tasks: [eat: a]}}
        events: [{tick: 20, move: a, in: k}]
        expect: ['\\+ inside(a, _)', "failed(20, _, move, 'not in the world')"]
    """,
    "it inspects what it could not make out": """
        world: {unseen: 1}
        places: {k: , den: {doors: k}}
        objects: [{type: chair, in: k, count: 3}, {type: apple, in: k}]
        agents: {ann: {in: den, tasks: [fetch: apple]}}
        expect: ["inside(apple_1, den)"]
    """,
}


@pytest.mark.parametrize("case", CASES)
def test_the_job_gets_done(case):
    run = play(CASES[case], "--per-process", 20)
    assert run.log("give_up") == [] and run.result["ending"] == "all finished"


def test_a_kept_scenario_finds_a_program_that_was_named_by_a_relative_path():
    scenario = write("places: {den: }\nagents: {g: {in: den, run: ./greeter}}", "mine/s.yaml")
    shutil.copy(BUILD / "wits-greeter", "mine/greeter")
    first = Run(scenario)
    os.chdir(first.folder)
    assert Run("scenario.yaml").digest == first.digest


@pytest.mark.parametrize(
    "query",
    [
        "type(X, plant), soil(X, dry)",
        "type(X, plant), inside(X, Box), type(Box, crate), open(Box)",
        "type(X, plant), inside(X, R), type(R, office), \\+ color(X, brown)",
        "thirsty(X)",
    ],
)
def test_a_query_judged_thing_by_thing_matches_as_it_does_on_all_of_memory(query):
    """A condition about someone else makes the agent judge all at once."""
    scenario = """
        places: {hall: , office: {count: 3, doors: hall, sign: true}}
        actions: {water: {effects: [{set: Target, to: {soil: wet}}]}}
        objects:
          - {type: crate, name: crate, count: 3, in: office, lid: closed}
          - {type: plant, count: 3, in: crate, attributes: {soil: dry}}
          - {type: plant, count: 6, in: office, color: brown, attributes: {soil: dry}}
          - {type: plant, count: 3, in: office, attributes: {soil: wet}}
        agents:
          ann:
            in: hall
            theory: {rules: 'thirsty(X) :- type(X, plant), \\+ soil(X, wet).'}
            tasks: [{for each: 'QUERY', do: [water: X]}]
    """
    apart, at_once = (
        [(e["tick"], e["object"]) for e in play(scenario.replace("QUERY", each)).log("water")]
        for each in (query, f"{query}, type(ann, person)")
    )
    assert apart == at_once and len(apart) >= 3
