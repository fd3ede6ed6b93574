"""Asking where things are, what hearsay is worth, and attention and forgetting."""

import json

import pytest
from harness import CONFIGS, Run, play, wits

FLOOR = """
    ticks: 600
    places:
      hallway: {area: [0, 6, 48, 2], sign: true}
      room: {type: storeroom, count: 8, doors: hallway}
      porch: {area: [48, 6, 4, 2], doors: hallway, sign: true}
"""
STAPLER = "    objects: {type: stapler, name: red, in: room_1}\n"
WITNESS = "{in: room_1, tasks: [visit: porch, idle]}"


def floor(rest, *options):
    return play(FLOOR + rest, *options)


def notes(run, agent, kind):
    lines = wits("log", run.folder, "--all", "--json", "--agent", agent).stdout.splitlines()
    entries = [e for e in map(json.loads, lines) if e["agent"] == agent]
    return [e["note"] for e in entries if kind in e.get("note", {})]


@pytest.mark.parametrize("asks", [True, False])
def test_an_agent_that_asks_is_answered_from_the_others_memory(asks):
    run = floor(f"""{STAPLER}
    agents:
      bob: {WITNESS}
      ann: {{in: porch, asks: {asks}, tasks: [wait: 70, fetch: stapler]}}
    expect: inside(red, porch)
    """)
    assert (run.rooms_entered("ann") == ["room_1", "porch"]) == asks
    if asks:
        question, answer = run.log("say")
        assert (question["act"], question["where"]) == ("query", {"type": "stapler"})
        assert answer["conversation"] == question["conversation"]
        assert "since bob saw red there" in run.output_of("ann")


def test_one_who_is_asked_by_name_says_that_it_does_not_know():
    run = floor("""
    agents: {bob: {in: porch}, cy: {in: porch}, ann: {in: porch, tasks: {ask: stapler, to: bob}}}
    """)
    assert [(e["agent"], e["act"]) for e in run.log("say")] == [
        ("ann", "query"),
        ("bob", "failure"),
    ]


def test_a_rumour_keeps_its_witness_and_age_and_gains_nothing_in_a_circle():
    def asker(other, delay):
        ask = f"{{ask: stapler, to: {other}}}"
        return f"{{in: porch, tasks: [wait: {delay}, {ask}, wait: 30, {ask}, wait: 30, {ask}]}}"

    run = floor(f"""{STAPLER}
    agents:
      bob: {WITNESS}
      ann:
        in: porch
        tasks: [wait: 70, {{ask: stapler, to: bob}}, wait: 60, {{ask: stapler, to: di}}]
      cy: {asker("ann", 10)}
      di: {asker("cy", 5)}
    events: [{{tick: 80, leave: bob}}, {{tick: 81, join: cy}}, {{tick: 105, join: di}}]
    """)
    assert len([e for e in run.log("say") if e["act"] == "inform"]) >= 7
    for hops, name in enumerate(["ann", "cy", "di"], 1):
        mind = run.mind(name)
        belief = mind["hearsay"]["red"]
        assert (belief["witness"], belief["seen_at"], belief["hops"]) == ("bob", 0, hops)
        assert len(notes(run, name, "hearsay")) == 1 and "stapler" not in str(mind["rates"])


def test_own_eyes_win_and_a_refuted_rumour_is_not_taken_up_again():
    run = floor(f"""{STAPLER}
    events: {{tick: 65, move: red, in: room_5}}
    agents:
      bob: {WITNESS}
      ann:
        in: porch
        asks: true
        tasks: [wait: 70, find: stapler, visit: porch, {{ask: stapler, to: bob}}, wait: 5,
                find: stapler]
    """)
    rooms = run.rooms_entered("ann")
    assert rooms[0] == "room_1" and rooms[-3:] == ["room_5", "porch", "room_5"]
    assert len(notes(run, "ann", "hearsay")) == 1 and not run.mind("ann")["hearsay"]


@pytest.mark.parametrize(
    ("setting", "remembers"),
    [("forgets: 1000", True), ("forgets: 50", False), ("searches by: common sense", False)],
)
def test_forgetting_makes_an_agent_search_again(setting, remembers):
    run = floor(f"""{STAPLER}
    agents: {{ann: {{in: room_1, {setting}, tasks: [visit: porch, wait: 100, find: stapler]}}}}
    expect: done(_, ann, 3)
    """)
    assert ("as red was seen there" in run.output_of("ann")) == remembers
    assert bool(notes(run, "ann", "faded")) == (setting == "forgets: 50")


def test_what_is_seen_on_more_visits_is_remembered_for_longer():
    run = floor("""
    objects: [{type: cup, name: often, in: room_1}, {type: cup, name: once, in: room_2}]
    agents:
      ann:
        in: room_1
        forgets: 60
        tasks: [visit: hallway, visit: room_1, visit: room_2, visit: room_1, visit: porch, wait: 60]
    """)
    assert list(run.mind("ann")["things"]) == ["often"]


def test_attention_goes_to_the_goal_to_motion_and_to_a_lone_colour():
    def glance(attends, seed):
        scenario = f"""
        places: {{hall: , store: {{doors: hall}}}}
        objects:
          - {{type: crate, count: 30, in: store, size: 1, color: brown}}
          - {{type: pin, name: goal, in: store, size: 0.01}}
          - {{type: pin cushion, name: bright, in: store, size: 0.1, color: red}}
          - {{type: marble, name: rolled, in: hall, size: 0.02}}
          - {{type: button, name: plain, in: store, size: 0.05}}
        events: {{tick: 1, move: rolled, in: store}}
        agents: {{ann: {{in: hall, attends: {attends}, tasks: [wait: 2, find: pin]}}}}
        """
        run = play(scenario, "--seed", seed)
        [entered] = run.log("enter")
        mind = wits("mind", run.folder, "ann", "--json", "--tick", entered["tick"]).stdout
        return set(json.loads(mind)["things"])

    for seed in range(1, 4):
        seen = glance(True, seed)
        assert {"goal", "bright", "rolled"} <= seen and "plain" not in seen and 5 <= len(seen) <= 9
    assert "goal" not in glance(False, 1)


def test_word_of_mouth_shortens_the_way_on_the_campus():
    def metres(*options):
        errands = "--set=agents.student.tasks=[find: guitar, find: camera]"
        options = ("--set=agents.student.count=12", errands, *options)
        run = Run(CONFIGS / "campus.yaml", "--per-process", 4, *options)
        walked = {e["agent"]: e["walked"] for e in run.log("go")}
        return sum(walked.values()), run.digest

    asking, digest = metres()
    assert asking < 0.95 * metres("--set=agents.student.asks=false")[0]
    assert metres("--per-process", 12)[1] == digest


def test_a_later_rumour_takes_over_when_the_agents_own_memory_proves_wrong():
    run = floor(f"""{STAPLER}
    events: {{tick: 20, move: red, in: room_6}}
    agents:
      bob: {{in: room_6, tasks: [wait: 25, visit: porch, idle]}}
      ann: {{in: room_1, tasks: [visit: porch, wait: 30, {{ask: stapler, to: bob}}, find: stapler]}}
    """)
    assert run.rooms_entered("ann") == ["porch", "room_1", "room_6"]


def test_a_job_forgets_nothing_that_it_has_yet_to_do():
    floor("""
    objects: {type: mug, count: 3, in: room_1}
    agents:
      ann:
        in: room_1
        forgets: 5
        tasks: {in every: storeroom, for each: "type(X, mug)", do: {put: X, in: porch}}
        knows: {places: room_1}
    expect: inside(mug_1, porch), inside(mug_2, porch), inside(mug_3, porch)
    """)


@pytest.mark.parametrize("passer_by", ["", "bob: {in: hall, at: [168, 2]}"])
def test_a_passer_by_does_not_change_the_way(passer_by):
    """Beside the office, that would be the better bet. But ann has learned nothing there."""
    run = play(f"""
    ticks: 300
    places:
      hall: {{area: [0, 0, 210, 4]}}
      office: {{area: [150, 4, 4, 4], doors: hall}}
      kitchen: {{area: [200, 4, 4, 4], doors: hall}}
    objects: {{type: mug, in: kitchen}}
    agents:
      ann: {{in: hall, at: [0, 2], knows: {{places: [hall, office, kitchen]}}, tasks: [find: mug]}}
      {passer_by}
    """)
    assert run.rooms_entered("ann") == ["kitchen"]
