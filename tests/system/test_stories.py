"""The paper's stories, and what the built-in agent does with each kind of task."""

import re

import pytest
from harness import CONFIGS, Run, play, shared, wits

HOUSE = """
places:
  hallway: {area: [0, 6, 40, 2]}
  study:   {area: [0, 0, 6, 6], doors: hallway}
  bedroom: {area: [6, 0, 6, 6], doors: hallway}
  kitchen: {area: [34, 0, 6, 6], doors: hallway}
"""


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("name", ["kitchen", "laboratory"])
def test_the_examples_meet_their_expectations(name, seed):
    expectations = Run(CONFIGS / f"{name}.yaml", "--seed", seed).result["expectations"]
    assert expectations and all(each["met"] for each in expectations)


@pytest.mark.parametrize("shares", [True, False])
def test_a_tip_sends_ann_to_the_closer_kitchen(shares):
    run = Run(shared("cases/scenarios/closer-kitchen.yaml"), "--set", f"agents.bob.shares={shares}")
    delivered = run.log("put", "ann")[0]
    assert (delivered["object"], delivered["place"]) == ("ripe_banana", "office_0")
    assert (run.rooms_entered("ann", after=delivered["tick"])[0] == "near_kitchen") == shares
    assert run.mind("ann")["places"]["near_kitchen"].get("origin") == ("bob" if shares else None)


def test_the_unknown_room_scores_50_and_35():
    [guess] = Run(shared("cases/scenarios/unknown-room.yaml")).log("classify")
    assert (guess["place"], guess["type"]) == ("room_9", "laboratory")
    assert (guess["scores"]["laboratory"], guess["scores"]["kitchen"]) == (50, 35)


def test_the_barrier_wakes_everyone_on_every_tick():
    result = Run(shared("cases/scenarios/barrier.yaml"), "--ticks", 100).result
    assert (result["ticks"], result["agents"], result["agent_steps"]) == (100, 20, 2000)


@pytest.mark.parametrize(("thing", "room"), [("blender", "kitchen"), ("bed", "bedroom")])
def test_priors_steer_past_a_nearer_room(thing, room):
    start = "study" if room == "kitchen" else "hallway, at: [37, 7]"
    run = play(f"""{HOUSE}
objects: [{{type: {thing}, in: kitchen}}, {{type: {thing}, in: bedroom}}]
agents: {{ann: {{in: {start}, knows: {{places: all}}, tasks: [fetch: {thing}]}}}}
""")
    assert run.rooms_entered("ann")[0] == room


def test_experience_outweighs_a_prior():
    run = play(f"""{HOUSE}
objects: [{{type: blender, in: kitchen}}, {{type: blender, in: bedroom}}]
agents:
  ann:
    in: study
    knows: {{places: all, seen: {{bedroom: {{blender: 9}}}}}}
    tasks: [fetch: blender]
""")
    assert run.rooms_entered("ann") == ["bedroom", "study"]
    assert run.mind("ann")["rates"]["bedroom"] == {"blender": 10}


def test_a_search_opens_what_is_closed_and_gives_up_when_nowhere_is_left():
    run = play(f"""{HOUSE}
objects:
  - {{type: chair, in: bedroom, count: 30, size: 1}}
  - {{type: chest, name: outer, in: bedroom, lid: closed}}
  - {{type: box, name: inner, in: outer, lid: closed}}
  - {{type: key, in: inner, size: 0.05}}
agents: {{ann: {{in: study, tasks: [fetch: key, fetch: key, visit: kitchen]}}}}
expect: ["inside(key_1, study)", "give_up(_, ann, 2)", "inside(ann, kitchen)"]
""")
    assert "found no further key" in run.log("give_up")[0]["detail"]


def test_a_thing_found_gone_is_looked_for_elsewhere():
    run = play(f"""{HOUSE}
objects: [{{type: key, name: key, in: bedroom}}, {{type: chair, in: bedroom, count: 9, size: 1}}]
agents:
  ann: {{in: bedroom, tasks: [search, visit: study, wait: 30, fetch: key]}}
events: [{{tick: 25, move: key, in: kitchen}}]
expect: ["inside(key, study)"]
""")
    assert run.rooms_entered("ann") == ["study", "bedroom", "kitchen", "study"]


def test_two_agents_who_want_one_thing_both_finish():
    run = play(f"""{HOUSE}
objects: [{{type: banana, in: kitchen, count: 2}}]
agents: {{twin: {{count: 2, in: study, at: [3, 3], knows: {{places: all}}, tasks: [fetch: fruit]}}}}
expect: ["inside(banana_1, study), inside(banana_2, study)"]
""")
    assert len(run.log("done")) == 2


def test_explore_enters_every_place_that_doors_lead_to():
    run = play("""
        places: {hall: , wing: {count: 3, doors: hall}, attic: {doors: wing_2}, sealed: }
        agents: {ann: {in: hall, tasks: [explore]}}
    """)
    assert set(run.rooms_entered("ann")) == {"hall", "wing_1", "wing_2", "wing_3", "attic"}
    assert run.result["ending"] == "all finished"


def test_a_job_is_done_once_in_each_place_of_its_type():
    run = play("""
        places: {hall: , lab: {count: 3, type: Science_Lab, doors: hall}, den: {doors: hall}}
        actions: {sweep: {ticks: 2}}
        agents: {ann: {in: den, knows: {places: all}, tasks: [{in every: laboratory, do: [sweep]}]}}
    """)
    assert sorted(e["place"] for e in run.log("sweep")) == ["lab_1", "lab_2", "lab_3"]


def test_steps_find_what_they_name():
    run = play(f"""{HOUSE}
objects:
  - {{type: cup, name: cup, in: bedroom}}
  - {{type: spoon, name: spoon, in: kitchen}}
  - {{type: cupboard, name: cupboard, in: kitchen, lid: closed, fixed: true}}
agents:
  ann:
    in: study
    tasks:
      - {{put: cup, in: cupboard}}
      - do: [get: spoon, {{give: it, to: bob}}, {{say: Here., to: bob}}]
      - {{mail: Done., topic: news}}
      - take: cupboard
  bob: {{in: bedroom}}
  cy: {{in: study, topics: [news]}}
expect:
  - inside(cup, cupboard), holding(bob, spoon)
  - say(_, ann, inform, bob), mail(_, ann, inform, cy)
""")
    assert run.log("give_up")[0]["detail"] == "could not take cupboard: fixed"
    assert run.log("mail")[0]["to"] == "news"


def test_sleeping_agents_cost_nothing():
    run = play("places: {den: }\nagents: {ann: {in: den, tasks: [wait: 500]}}")
    assert (run.result["ticks"], run.result["agent_steps"]) == (501, 2)


def test_an_unmet_expectation_fails_the_run_and_says_where():
    run = Run(CONFIGS / "kitchen.yaml", "--set", "agents.bob.shares=false", status=1)
    assert [each["met"] for each in run.result["expectations"]] == [True, True, False, False]
    assert "kitchen.yaml:" in run.stderr and "fails at condition 2, say(" in run.stderr


def test_the_account_log_and_mind_tell_the_story_in_words():
    account = wits("run", CONFIGS / "kitchen.yaml", "--out", "run").stdout
    assert "learns of near_kitchen (kitchen) from bob" in account
    assert "ann: takes banana_1 in far_kitchen" in wits("log", "run").stdout
    assert "takes" not in wits("log", "run", "--agent", "bob").stdout
    assert re.search("to look for banana, .* kitchen .* fruit", wits("log", "run", "--all").stdout)
    assert "near_kitchen: kitchen; told by bob" in wits("mind", "run", "ann").stdout
    assert "told by bob" not in wits("mind", "run", "ann", "--tick", 40).stdout
    assert 'did you mean "ann"' in wits("mind", "run", "anne", status=2).stderr
