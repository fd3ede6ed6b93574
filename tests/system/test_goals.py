"""Goals, know-how, reactions, routines, requests and good sense."""

import json

import pytest
from demonstrations import demonstration
from harness import CONFIGS, Run, play, result_after_kills, shared, wits, write
from puzzles import Puzzle

CASES = ["alarm", "cellar", "good-sense", "know-how", "porters", "routine", "watering"]
INN = CONFIGS / "inn.yaml"


def words_of(step):
    return " | ".join([step["words"], *map(words_of, step["causes"])])


def why(run, *question):
    return words_of(json.loads(wits("why", run.folder, *question, "--json").stdout)["answer"])


def acts(run, agent):
    return [e["act"] for e in run.log(agent=agent) if e["kind"] in ("say", "mail")]


@pytest.mark.parametrize("name", CASES)
def test_a_shared_case_runs_as_written_for_20_seeds(name):
    scenario = shared(f"cases/goals/{name}.yaml")
    for seed in range(1, 21):
        run = Run(scenario, f"--seed={seed}", "--per-process=9")
    assert run.result["expectations"] and run.digest in wits("replay", run.folder).stdout


@pytest.mark.parametrize("seed", [2, 3])
def test_the_inn_tells_its_story_and_why_leads_to_the_goal_and_the_teacher(seed):
    run = Run(INN, f"--seed={seed}", "--per-process=9")
    key = why(run, "marta", "take", "cellar_key")
    assert "plan" in key and "contents(M, ale)" in key
    assert "bruno" in why(run, "pip", "bake")


@pytest.mark.parametrize("packing", [1, 3])
def test_the_inn_survives_kills(packing):
    expected = Run(INN, "--per-process=9").digest
    result = result_after_kills(INN, f"--per-process={packing}", "--pace=1000", seed=packing)
    assert result["restarts"] > 0 and result["digest"] == expected


@pytest.mark.parametrize("depth", range(3, 13))
def test_a_random_goal_is_reached_unless_it_is_spoiled_and_then_the_reason_is_true(depth):
    assert play(json.dumps(Puzzle(depth, depth).scenario())).log()[-1]["kind"] == "done"
    spoiled = Puzzle(depth, depth, spoil=True)
    run = play(json.dumps(spoiled.scenario()), status=1)
    assert spoiled.missing in run.log("give_up")[-1]["detail"]


@pytest.mark.parametrize("seed", [66, 195])
def test_a_reason_goes_past_an_action_for_other_things_and_past_a_lock(seed):
    spoiled = Puzzle(seed, 3 + seed % 10, spoil=True)
    run = play(json.dumps(spoiled.scenario()), f"--seed={seed}", status=1)
    assert spoiled.missing in run.log("give_up")[-1]["detail"]


@pytest.mark.parametrize("seed", range(1, 6))
def test_an_action_that_was_watched_is_planned_with(seed):
    assert play(json.dumps(demonstration(seed)), f"--seed={seed}", "--per-process=9").log("learn")
    play(json.dumps(demonstration(seed, shown=0)), f"--seed={seed}", "--per-process=9", status=1)


SMITHY = """
    ticks: 200
    places: {forge: , shed: {doors: [forge]}}
    objects:
      - {type: anvil, name: anvil, in: forge, fixed: true}
      - {type: ingot, count: 2, in: shed}
    actions:
      hammer:
        ticks: 3
        when: type(Target, anvil), holding(Agent, I), type(I, ingot)
        effects: [remove: I, appear: {type: blade, in: Agent}]
"""
BLADE = '{achieve: "holding(Self, B), type(B, blade)"}'


def test_a_plan_that_is_spoiled_is_made_again():
    run = play(f"""{SMITHY}
    laws:
      theft:
        when: holding(ann, I), type(I, ingot), type(J, ingot), I \\= J
        effects: [remove: I]
    agents: {{ann: {{in: forge, tasks: [{BLADE}]}}}}
    expect: ["done(_, ann, 1), holding(ann, blade_1)"]
    """)
    assert len(run.log("take")) == 2


def test_one_who_lacks_an_action_says_so_or_asks_and_its_mind_keeps_it():
    text = f"""{SMITHY}
    agents:
      smith: {{in: forge}}
      ann: {{in: forge, knows: {{actions: none}}, tasks: [{BLADE}]}}
    """
    assert "blade" in play(text).log("give_up")[0]["detail"]
    run = play(text, "--set=agents.ann.asks=true")
    assert run.log("done", "ann") and "smith" in why(run, "ann", "hammer")
    assert run.mind("ann")["skills"]["hammer"]["origin"] == "smith"
    assert "told by smith" in wits("mind", run.folder, "ann").stdout
    heir = play(text, f"--minds={run.folder}")
    assert heir.log("done", "ann") and heir.mind("ann")["skills"]["hammer"]["source"] == "inherited"


def test_a_reaction_breaks_off_an_action_on_the_tick_and_the_task_goes_on():
    run = play("""
        ticks: 100
        places: {den: , yard: {doors: [den]}}
        actions: {doze: {ticks: 30}}
        events: [{tick: 7, appear: {type: wasp, in: den}}, {tick: 9, remove: wasp_1}]
        agents:
          ann:
            in: den
            reacts: [{when: "type(W, wasp)", do: [say: shoo]}]
            tasks: [doze]
        expect: ["done(_, ann, 1)"]
    """)
    assert [entry["tick"] for entry in run.log("say")] == [8]
    assert run.log("doze")[0]["tick"] > 37


def test_a_routine_comes_daily_over_midnight_and_outranks_tasks():
    run = play("""
        ticks: 2 days
        clock: {tick: 30 min, starts: "12:00"}
        world: {speed: 100}
        places: {den: , field: {doors: [den]}}
        agents:
          ann:
            in: field
            routine: [{from: "23:00", until: "02:00", do: [visit: den, idle]},
                      {from: "02:00", until: "04:00", do: [visit: field]}]
            tasks: [idle]
    """)
    moves = [(entry["place"], entry["tick"]) for entry in run.log("enter") if entry["tick"]]
    assert [place for place, _ in moves] == ["den", "field"] * 2
    assert 22 < moves[0][1] < 26 and 28 < moves[1][1] < 32 and moves[2][1] == moves[0][1] + 48


def test_a_standing_job_takes_each_new_match_and_get_counts():
    run = play("""
        ticks: 120
        places: {den: }
        objects:
          - {type: mug, name: mug, in: den, attributes: {state: dirty}}
          - {type: nut, count: 5, in: den}
        actions: {wash: {effects: [{set: Target, to: {state: clean}}]}}
        events: [{tick: 60, set: mug, to: {state: dirty}}]
        agents:
          ann: {in: den, tasks: [{for each: "state(M, dirty)", do: [wash: M], repeat: true}]}
          bob: {in: den, tasks: [{get: nut, count: 3}]}
        expect: ["state(mug, clean)", "aggregate_all(count, holding(bob, _), 3)"]
    """)
    assert len(run.log("wash")) == 2


@pytest.mark.parametrize("mail", ["true", "false"])
def test_a_request_is_obeyed_or_refused(mail):
    run = play(f"""
        ticks: 200
        mail: {mail}
        places: {{hall: , shed: {{doors: [hall]}}}}
        objects: [{{type: rake, in: shed}}]
        agents:
          ann:
            in: hall
            tasks: [{{request: {{fetch: rake}}, to: cat}}, {{request: {{fetch: rake}}, to: bob}}]
          bob: {{in: hall, obeys: [ann], tasks: [idle]}}
          cat: {{in: hall}}
        expect: ["give_up(_, ann, 1), done(_, ann, 2), inside(rake_1, hall)"]
    """)
    assert acts(run, "cat") == ["refuse"] and acts(run, "bob") == ["agree", "inform"]


def test_the_lowest_bid_wins_and_if_the_winner_fails_the_call_goes_out_again():
    run = play(f"""{SMITHY.replace("forge: ,", "forge: , pit: ,")}
    laws:
      fall: {{when: "holding(near, I), type(I, ingot)", effects: [{{move: near, in: pit}}]}}
    agents:
      ann:
        in: forge
        tasks:
          - {{request: {{achieve: "type(B, blade), holding(Asker, B)"}}, to: {{offers: blades}}}}
      near: {{in: forge, offers: [blades], knows: {{places: all}}}}
      far: {{in: forge, offers: [blades], knows: {{places: all}}, tasks: [wait: 15]}}
    expect: ["done(_, ann, 1), hammer(_, far, _, _)"]
    """)
    assert acts(run, "ann").count("cfp") >= 2 and "failure" in acts(run, "near")


def test_a_failure_in_any_words_is_not_repeated_without_a_reason():
    run = play("""
        ticks: 300
        places: {den: }
        objects: [{type: jar, name: jar, in: den}]
        actions: {twist: {when: "greased(Target, yes)", effects: [remove: Target]}}
        laws: {never: {when: tick(999), effects: [{set: jar, to: {greased: yes}}]}}
        agents: {ann: {in: den, tasks: [{for each: "type(J, jar)", do: [twist: J], repeat: true}]}}
    """)
    assert 0 < len(run.log("failed")) < 12


def test_those_who_find_a_bed_full_take_another():
    run = play("""
        ticks: 60
        places: {dorm: }
        objects: [{type: bed, count: 4, in: dorm, fixed: true, room for: 1}]
        actions: {sleep: {ticks: 30}}
        agents: {guest: {count: 4, in: dorm, tasks: [sleep: {any: bed}]}}
        expect: ["aggregate_all(count, sleep(_, _, _, _), 4)"]
    """)
    assert len({entry["object"] for entry in run.log("sleep")}) == 4


@pytest.mark.parametrize(
    "entry, words",
    [
        ("tasks: [achieve: 'holding(Self']", "ends too soon"),
        ("knows: {actions: [hamer]}", "hammer"),
        ("reacts: [{do: [look]}]", "when"),
        ("routine: [{from: '22:00', until: '06:00', do: [look]}]", "clock"),
        ("obeys: [nobdy]", "nobdy"),
        ("tasks: [{request: {fetch: ingot}}]", "to"),
        ("tasks: [{request: {fetch: ingot}, to: {offers: iron}}]", "iron"),
        ("tasks: [{get: ingot, count: 0}]", "0"),
    ],
)
def test_a_mistake_is_refused_with_its_line(entry, words):
    scenario = write(f"{SMITHY}    agents: {{ann: {{in: forge, {entry}}}}}")
    complaint = wits("check", scenario, status=2).stderr
    assert "scenario.yaml:11:" in complaint and words in complaint


@pytest.mark.parametrize(
    "goal, end",
    [
        (r"\+ color(_, black)", "color(near, white), color(far, white)"),
        (r"\+ closed(_)", "open(box)"),
        (r"\+ above(_, box)", r"\+ above(pin, box)"),
        ("color(box, gold)", "pos(near, up), color(box, gold)"),
    ],
)
def test_a_negation_about_any_thing_is_seen_to(goal, end):
    play(f"""
        ticks: 200
        places: {{hall: , den: {{doors: [hall]}}}}
        objects:
          - {{type: lamp, name: near, in: hall, color: black, attributes: {{pos: down}}}}
          - {{type: lamp, name: far, in: den, color: black}}
          - {{type: box, name: box, in: hall, lid: closed, fixed: true}}
          - {{type: pin, name: pin, on: box}}
        actions:
          light: {{when: "type(Target, lamp)", effects: [{{set: Target, to: {{color: white}}}}]}}
          pull: {{when: "type(Target, lamp)", effects: [{{set: Target, to: {{pos: up}}}}]}}
          gild: {{when: '\\+ pos(_, down)', effects: [{{set: Target, to: {{color: gold}}}}]}}
        agents: {{ann: {{in: hall, tasks: [achieve: '{goal}']}}}}
        expect: ['done(_, ann, 1), {end}']
    """)


@pytest.mark.parametrize(
    "goal, reason",
    [(r"\+ type(rat, _)", "gate is locked"), ("holding(Self, statue)", "as statue is fixed")],
)
def test_a_goal_out_of_reach_is_given_up_with_its_reason(goal, reason):
    run = play(f"""
        places: {{hall: , vault: {{doors: [{{to: hall, name: gate, key: pass}}]}}}}
        objects:
          - {{type: rat, name: rat, in: vault}}
          - {{type: key, name: pass, in: vault}}
          - {{type: statue, name: statue, in: hall, fixed: true}}
        actions: {{chase: {{when: "type(Target, rat)", effects: [remove: Target]}}}}
        agents: {{ann: {{in: hall, tasks: [achieve: '{goal}']}}}}
    """)
    assert reason in run.log("give_up")[0]["detail"]


def test_two_who_need_one_key_both_get_through():
    play("""
        places: {hall: , den: {doors: [hall]}, vault: {doors: [{to: hall, name: gate, key: pass}]}}
        objects: [{type: key, name: pass, in: den}]
        agents: {thief: {count: 2, in: hall, knows: {places: all}, tasks: [visit: vault]}}
        expect: ["inside(thief_1, vault), inside(thief_2, vault)"]
    """)


def test_a_place_that_did_harm_is_gone_round_and_a_cry_needs_no_hearer():
    run = play("""
        ticks: 200
        places: {a: , hot: {doors: [a]}, z: {doors: [hot, y]}, x: {doors: [a]}, y: {doors: [x]}}
        objects:
          - {type: fire, in: hot, ranges: {smell: 30}, sensations: {smell: {body: burning}}}
        agents:
          ann:
            in: a
            knows: {places: all}
            avoids: {body: burning}
            reacts: [{feels: {body: burning}, do: [say: ouch, visit: z]}]
            tasks: [visit: z, visit: a, visit: z]
        expect: ['done(_, ann, 3), \\+ give_up(_, _, _)']
    """)
    assert run.rooms_entered("ann").count("hot") == 1


def test_a_bid_counts_the_routine_that_will_break_in():
    play("""
        ticks: 200
        clock: {tick: 1 min, starts: "21:50"}
        places: {hall: }
        actions: {work: {ticks: 30}}
        agents:
          boss: {in: hall, tasks: [{request: work, to: {offers: help}}]}
          sleepy: {in: hall, offers: [help], routine: [{from: "22:00", until: "06:00", do: [idle]}]}
          busy: {in: hall, offers: [help], tasks: [wait: 20]}
        expect: ["work(_, busy, _, _)"]
    """)


def test_an_agent_whose_plan_differs_from_room_to_room_does_not_go_to_and_fro():
    run = play(json.dumps(Puzzle(205, 8).scenario()), "--seed=205", "--ticks=400")
    assert run.log()[-1]["kind"] == "done"


def test_slow_thinkers_can_call_for_bids_and_bid():
    run = play("""
        places: {hall: }
        agents:
          ann: {in: hall, thinks: 4, tasks: [{request: look, to: {offers: looking}}]}
          bob: {in: hall, thinks: 6, offers: [looking]}
    """)
    assert "bob has done it" in run.log("done", "ann")[0]["detail"]
