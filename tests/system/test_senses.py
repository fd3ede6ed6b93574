"""Smart objects and bodies through real processes, and the concepts that an agent finds in them."""

import json

import pytest
from harness import CONFIGS, Run, play, wits, write
from traces import REPORTED, WORLDS


def members(fluents):
    return [set(map(tuple, fluent["sensations"])) for fluent in fluents]


def playground(method, world):
    settings = [f"--set={each}" for each in [f"agents.child.concepts={method}", *WORLDS[world]]]
    return Run(CONFIGS / "playground.yaml", "--ticks", 3000, *settings)


def test_the_playground_teaches_the_papers_fluents_and_its_trace_gives_the_same():
    run = playground("paper", "reflex")
    learned = run.mind("child")["concepts"]
    for name in ("hazard", "food", "satisfied"):
        assert any(REPORTED[name] <= fluent for fluent in members(learned["fluents"]))

    steps = wits("trace", run.folder, "child").stdout.splitlines()
    assert len(steps) == 3001
    so_far = write("\n".join(steps[: learned["steps"]]), "trace.jsonl")
    batch = json.loads(wits("concepts", so_far).stdout)
    assert members(batch["fluents"]) == members(learned["fluents"])
    links = [[i, k] for i, each in enumerate(learned["fluents"]) for k in each.get("leads_to", [])]
    assert batch["links"] == links
    assert all(
        f"  {i} -> {k};" in wits("mind", run.folder, "child", "--dot").stdout for i, k in links[:2]
    )

    assert "taste pleasant and sweet (taste orange)" in wits("log", run.folder).stdout
    assert any(["taste", "sweet"] in entry["started"] for entry in run.log("sense"))
    assert "sound frying go together" in wits("mind", run.folder, "child").stdout


@pytest.mark.parametrize("world", ["lingering", "late"])
def test_an_agent_finds_by_default_what_lags_or_lingers(world):
    fluents = members(playground("tolerant", world).mind("child")["concepts"]["fluents"])
    for name in ("hazard", "food", "satisfied"):
        assert any(REPORTED[name] <= fluent for fluent in fluents)


def test_a_users_words_stay_text_in_a_graph():
    run = play(r"""
        ticks: 400
        places: {yard: }
        objects:
          - {type: toy, in: yard, count: 2, sensations: {touch: ['a"]; x [b', '\n&lt;']}}
          - {type: ball, in: yard, count: 6}
        agents: {ann: {in: yard, tasks: {play: touch}}}
    """)
    graph = wits("mind", run.folder, "ann", "--dot").stdout
    assert r'0 [label="touch: \\n&amp;lt;\ltouch: a\"]; x [b\l"];' in graph


def test_a_trace_repeats_what_was_slept_through_and_is_empty_while_absent():
    run = play("""
        ticks: 8
        places: {yard: }
        body: {feel: {mood: bored}, after: 2}
        agents: {ann: {in: yard, tasks: idle}}
        events: [{tick: 1, join: ann}, {tick: 7, leave: ann}, {tick: 8, join: ann}]
        expect: sense(3, ann, mood, bored)
    """)
    steps = map(json.loads, wits("trace", run.folder, "ann").stdout.splitlines())
    assert [step["step"] for step in steps if step["streams"] == {"mood": ["bored"]}] == [
        3,
        4,
        5,
        6,
    ]
    assert run.result["agent_steps"] < 5


def test_an_event_changes_the_state_of_a_whole_group():
    play("""
        places: {yard: }
        templates: [&first {green: {after: 2, becomes: ripe}}]
        objects:
          - {type: fig, name: fig, count: 2, in: yard,
             states: {<<: *first, ripe: {color: blue}, dry: }}
        events: {tick: 5, set: fig, to: {state: Dry}}
        expect:
          - change(2, fig_1, yard), state(fig_1, dry), state(fig_2, dry)
          - \\+ color(_, blue)
    """)


THING = "places: {yard: }\nobjects:\n  - {type: fig, name: fig, in: yard, %s}\n"
AGENT = "places: {yard: }\nagents:\n  ann: {in: yard, %s}\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (THING % "sensations: {tast: sweet}", 3, 'did you mean "taste"'),
        (THING % "sensations: {eat: sweet}", 3, "define it under `actions`"),
        (THING % "sensations: {taste: {taste: sweet, sour}}", 3, "put several tokens in [ ]"),
        (THING % "sensations: [sweet]", 3, "sensations by action"),
        (THING % "states: {raw: {on: {touch: rae}}}", 3, 'did you mean "raw"'),
        (THING % "states: {raw: {after: 3}}", 3, '"becomes" is missing'),
        (THING % "state: raw", 3, "add it under `states`"),
        (
            THING % "states: {raw: }" + "events: {tick: 1, set: fig, to: {state: hot}}",
            4,
            "no state",
        ),
        (
            AGENT % "body: {unless: {a: b}, feel: {a: b}}",
            3,
            "give one rule in that circle a `delay`",
        ),
        (AGENT % "body: {when: hot, feel: {a: b}}", 3, "need their streams"),
        (AGENT % "needs: {seek: {a: b}}", 3, '"by" is missing'),
        (AGENT % "tasks: {play: touch, ticks: [4, 2]}", 3, "4"),
    ],
)
def test_a_fault_gets_its_line_and_remedy(text, line, cause):
    done = wits("check", write(text), status=2)
    assert done.stderr.startswith(f"scenario.yaml:{line}:") and cause in done.stderr


def test_a_sensation_that_nothing_gives_is_refused():
    done = wits(
        "check", write(AGENT % "body: {feel: {health: ill}}, avoids: {helth: ill}"), status=2
    )
    assert '"helth" (did you mean "health"?)' in done.stderr
