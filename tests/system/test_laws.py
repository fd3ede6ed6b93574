"""Laws, effects, parameters, time and measures of the world's state."""

import csv
import json

import pytest
from harness import CONFIGS, Run, play, shared, wits, write

CASES = ["births", "contagion", "cooking", "fire", "life", "locked", "one-seat"]
SERIES = {
    "births": {"rabbits": [1] * 10 + [2] * 10 + [4] * 5 + [3] * 5 + [6] * 4},
    "contagion": {"ill": [0, 2, 4, 5]},
    "fire": {"fires": [1] * 5 + [2] * 5 + [3] * 51},
}


def series(run):
    with (run.folder / "measures.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {name: [float(row[name]) if row[name] else None for row in rows] for name in rows[0]}


def why(run, *words):
    return json.loads(wits("why", run.folder, *words, "--json").stdout)["answer"]


def first_causes(step):
    return [step, *(first_causes(step["causes"][0]) if step["causes"] else [])]


@pytest.mark.parametrize("name", CASES)
def test_a_shared_case_runs_as_written_and_replays(name):
    run = Run(shared(f"cases/world/{name}.yaml"))
    assert run.result["expectations"] and run.digest in wits("replay", run.folder).stdout
    for measure, values in SERIES.get(name, {}).items():
        assert series(run)[measure] == values


PLAIN_LAWS = r"""
    ticks: 25
    snapshots: 5
    until: \+ type(_, sheep), tick(T), T > 3
    places:
      cell: {grid: [3, 3], attributes: {grass: 1, age: 0}}
    agents:
      sheep: {count: 9, type: sheep, in: {any: cell}, attributes: {age: 0, mood: calm}}
      wolf: {count: 2, type: wolf, color: grey, in: {any: cell}, attributes: {age: 0.5}}
    laws:
      ageing: {when: "age(X, A), B is A + 0.1", effects: [{set: X, to: {age: B}}]}
      roaming: {when: "type(X, animal), inside(X, _)", effects: [{move: X, in: {any: cell}}]}
      fright:
        when: color(W, grey), inside(W, C), inside(S, C), S \= W, mood(S, M)
        for each: S
        effects: [{set: S, to: {mood: afraid, was: M, fears: W}}, {set: C, to: {type: lair}}]
      calm:
        when: fears(S, W), inside(W, C), \+ inside(S, C), mood(S, M), M = afraid
        effects: [{set: S, to: {mood: calm, fears: ~}}]
      growth:
        when: grass(C, G), \+ inside(_, C), \+ type(C, lair), More is G * 2
        effects: [{set: C, to: {grass: More}}]
      marking:
        when: inside(wolf_1, C), tick(T), 0 is T - 7, \+ scent(C, _)
        effects: [{set: C, to: {scent: T}}]
      scent: {when: "scent(C, T)", every: 4, effects: [{spawn: wolf, in: C, attributes: {age: T}}]}
      lambing:
        when: type(S, sheep), \+ fears(S, _)
        chance: 0.2
        effects: [{spawn: sheep, in: S, as: L}, {set: L, to: {mother: S}}]
      hunting:
        when: mother(L, S), fears(S, W), age(L, A), A < 1
        effects: [{remove: S}, {set: W, to: {age: A}}]
      litter: {when: "tick(20), type(C, lair)", effects: [{appear: {type: bone, in: C}}]}
"""


def test_plain_laws_match_the_same_as_among_others():
    swept = play(PLAIN_LAWS)
    idle = '{when: "aggregate_all(count, age(_, _), 0)", effects: [{remove: wolf_1}]}'
    standing = play(f"{PLAIN_LAWS}      idle: {idle}\n")
    log = swept.log()
    assert len({entry["law"] for entry in log if "law" in entry}) == 10
    assert log == standing.log() and swept.digest == standing.digest


def test_a_parameter_can_be_set_and_until_ends_a_run():
    scenario = shared("cases/world/contagion.yaml")
    assert Run(scenario).result["ending"] == "condition met"
    spared = Run(scenario, "--set", "parameters.catching=0", status=1)
    assert (spared.result["ticks"], spared.result["measures"]["ill"]) == (50, 1)


def test_why_leads_from_law_to_law_back_to_the_first_case():
    steps = first_causes(why(Run(shared("cases/world/contagion.yaml")), "person_4", "is", "ill"))
    assert [step["agent"] for step in steps] == [f"person_{n}" for n in (4, 3, 2, 1)]
    assert steps[0]["event"]["law"] == "catching" and "law" not in steps[3]["event"]
    assert "contact(person_3,person_4)" in steps[0]["event"]["match"] in steps[0]["words"]


def test_why_leads_from_a_made_thing_to_the_decision_and_from_a_rule_to_its_facts():
    steps = first_causes(why(Run(shared("cases/world/cooking.yaml")), "stew_1"))
    assert [step["kind"] for step in steps] == ["event", "intent", "task"]
    steps = first_causes(why(Run(shared("cases/world/fire.yaml")), "fire_3", "appear"))
    assert [(step["agent"], step["tick"]) for step in steps] == [("fire_3", 10), ("fire_2", 5)]


def test_a_law_is_one_synchronous_update_and_the_next_sees_it():
    run = play("""
        ticks: 3
        places: {cell: {grid: [9, 1], attributes: {lit: 0}}}
        events: [{tick: 1, set: cell_1_1, to: {lit: 1}}]
        laws:
          spread: {when: "lit(A, 1), leads_to(A, B), lit(B, 0)", effects: [{set: B, to: {lit: 1}}]}
          mark: {when: "lit(A, 1)", effects: [{set: A, to: {type: lamp}}]}
        measures: {lit: {sum: L, where: "lit(_, L)"}, lamps: {solutions: "type(A, lamp)"}}
    """)
    assert series(run)["lit"] == series(run)["lamps"] == [0, 2, 3, 4]


def test_chance_and_for_each_are_drawn_for_each_match():
    run = play("""
        ticks: 1
        places: {cell: {grid: [50, 40], wrap: true, attributes: {hits: 0}}}
        laws:
          some: {when: "hits(C, 0)", chance: 0.25, effects: [{appear: {type: seed, in: C}}]}
          one:
            when: hits(C, 0), leads_to(C, D)
            for each: C
            effects: [{appear: {type: spark, in: D}}]
        measures: {seeds: {count: appear, law: some}, sparks: {solutions: "type(S, spark)"}}
    """)
    assert 440 < run.result["measures"]["seeds"] < 560 and run.result["measures"]["sparks"] == 2000


def test_a_match_or_an_action_whose_effects_cannot_all_happen_does_nothing():
    run = play("""
        ticks: 30
        places: {den: , cage: {room for: 1}}
        objects: [{type: bone, name: bone, in: den}]
        actions:
          hide: {effects: [{set: Agent, to: {hid: yes}}, {move: Agent, in: cage}]}
        laws:
          feast:
            when: tick(1), type(D, dog), type(B, bone)
            effects: [{set: D, to: {fed: yes}}, {remove: B}]
        agents: {dog: {count: 3, type: dog, in: den, tasks: [wait: 3, hide]}}
        expect:
          - aggregate_all(count, fed(_, yes), 1)
          - aggregate_all(count, hid(_, yes), 1), hid(D, yes), inside(D, cage)
    """)
    assert {entry["reason"] for entry in run.log("failed")} == {"full"}


def test_a_clock_gives_facts_and_times_and_agents_know_it():
    run = play("""
        ticks: 1 days
        clock: {tick: 30 min, starts: "22:00"}
        places: {inn: }
        objects: [{type: lamp, name: lamp, in: inn}]
        laws: {dawn: {when: "hour(6), minute(0), day(D)", effects: [{set: lamp, to: {out: D}}]}}
        agents:
          ann: {in: inn, tasks: [wait: 3 h, {for each: "type(L, lamp), day(2)", do: [take: L]}]}
        expect: ["change(16, lamp, _), out(lamp, 2)", "holding(ann, lamp)"]
    """)
    assert run.result["ticks"] == 48


def test_statistics_count_equal_values_and_have_no_value_without_solutions():
    run = play("""
        ticks: 2
        places: {den: }
        objects: [{type: coin, name: coin, count: 2, in: den, attributes: {worth: 2}}]
        events: [{tick: 1, set: coin_1, to: {worth: 0.5}}, {tick: 2, remove: coin}]
        measures:
          sum: {sum: W, where: "worth(_, W)"}
          mean: {mean: W, where: "worth(_, W)"}
          min: {min: W, where: "worth(_, W)"}
          max: {max: W, where: "worth(_, W)"}
    """)
    found = series(run)
    assert (found["sum"], found["mean"]) == ([4, 2.5, 0], [2, 1.25, None])
    assert (found["min"], found["max"]) == ([2, 0.5, None], [2, 2, None])


def test_a_statistic_of_words_is_an_error():
    text = 'places: {den: }\nmeasures: {m: {mean: T, where: "type(_, T)"}}'
    assert "scenario.yaml:2" in (said := play(text, status=1).stderr) and "no number" in said


@pytest.mark.parametrize(
    ("when", "effect", "complaint"),
    [
        ("type(R, rabbit)", "{spawn: rabbit}", "more than 200 agents"),
        ("type(R, T), T \\= den", "{appear: {type: egg, in: den, count: 9}}", "20000 objects"),
    ],
)
def test_a_law_that_runs_away_is_named_and_its_run_opens(when, effect, complaint):
    run = play(
        f"""
        world: {{most agents: 200}}
        places: {{den: }}
        agents: {{rabbit: {{count: 1, type: rabbit, in: den}}}}
        laws: {{plenty: {{when: '{when}', effects: [{effect}]}}}}
        """,
        status=1,
    )
    assert '"plenty"' in run.stderr and complaint in run.stderr
    assert run.log()[-1]["law"] == "plenty" and wits("mind", run.folder, "rabbit_1").stdout


def test_the_epidemic_is_short_and_its_sweep_has_curves():
    scenario = CONFIGS / "epidemic.yaml"
    assert len(scenario.read_text().splitlines()) < 25
    vary = "--vary=parameters.catching=0,0.2"
    wits("sweep", scenario, "--seeds=1..2", vary, "--ticks=30", "--out=sweep")
    with open("sweep/curves.csv", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["measure"] == "ill"]
    runs = [
        Run(scenario, "--ticks=30", "--set=parameters.catching=0.2", f"--seed={n}") for n in "12"
    ]
    means = [
        (one + other) / 2 for one, other in zip(*(series(r)["ill"] for r in runs), strict=True)
    ]
    assert [float(row["mean"]) for row in rows if row["parameters.catching"] == "0.2"] == means
    with open("sweep/plot.svg") as file:
        assert file.read().count("<polyline") == 2 * 4


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("ticks: $long", "$long is no parameter"),
        ("ticks: 2 h", "clock"),
        ("until: type(X, den), X > Y", "Y"),
        ("laws: {a: {when: 'tyep(X, cup)', effects: [remove: X]}}", 'did you mean "type"'),
        ("laws: {a: {when: 'type(X, cup)', effects: [remove: Y]}}", "Y"),
        ("laws: {a: {effects: [spawn: nobody]}}", 'no entry "nobody"'),
        ("laws: {a: {chance: 30, effects: [appear: {type: cup, in: den}]}}", "0 to 1"),
        ("rules: 'p(N) :- aggregate_all(count, p(_), N).'", "depends on itself"),
        ("measures: {m: {sum: X, where: 'type(Y, cup)'}}", "X"),
    ],
)
def test_a_mistake_is_explained_with_its_line(keys, complaint):
    said = wits("check", write("places: {den: }\n" + keys), status=2).stderr
    assert said.startswith("scenario.yaml:2:") and complaint in said


def test_a_group_takes_in_those_who_are_born_to_it():
    run = play("""
        ticks: 6
        places: {nest: }
        agents: {ant: {count: 0, in: nest}, queen: {in: nest}}
        events:
          - {tick: 1, spawn: ant, count: 3}
          - {tick: 2, set: ant, to: {age: 1}}
          - {tick: 5, remove: ant}
        laws: {gift: {when: tick(3), effects: [appear: {type: crumb, count: 20, in: {any: ant}}]}}
    """)
    ants = {"ant_1", "ant_2", "ant_3"}
    assert (
        {e["object"] for e in run.log("change")} == {e["object"] for e in run.log("remove")} == ants
    )
    assert {e["other"] for e in run.log("appear")} == ants


def test_a_walk_to_any_cell_is_drawn_apart_from_the_start():
    run = play("""
        places: {field: {grid: [30, 20]}}
        agents: {ant: {count: 5, in: {any: field}, tasks: [go: {any: field}]}}
    """)
    assert len({entry["agent"] for entry in run.log("enter")}) == 5


def test_a_parameter_in_an_effect_is_never_a_variable():
    text = """
        ticks: 1
        parameters: {strain: B, k: 2}
        places: {town: {count: 2}}
        agents: {p: {count: $k per town, in: town, attributes: {virus: none}}}
        laws: {infect: {when: "virus(A, none)", effects: [{set: A, to: {virus: $strain}}]}}
        measures: {infected: {solutions: "virus(P, $strain)"}}
    """
    assert play(text).result["measures"]["infected"] == 4
    refused = wits("check", write(text), "--set", "parameters.strain=A", status=2)
    assert "rename the variable" in refused.stderr


def test_a_condition_leads_to_agents_elsewhere_and_not_to_objects_or_unused_rules():
    run = play("""
        places: {shop: , street: {doors: shop}}
        objects:
          - {type: cake, name: cake, in: shop, attributes: {owner: baker, wrapper: box}}
          - {type: box, name: box, in: street}
        rules: "unused(X) :- inside(X, street)."
        agents:
          ann: {in: shop, tasks: [buy: cake, wrap: cake, pack: cake]}
          baker: {in: street, attributes: {cash: 1}}
        actions:
          buy:
            when: owner(Target, O), cash(O, C), M is C + 1
            effects: [{set: O, to: {cash: M}}]
          wrap: {when: "wrapper(Target, B), type(B, box)"}
          pack: {when: "type(B, box)"}
        expect: ["cash(baker, 2)"]
    """)
    assert [entry["verb"] for entry in run.log("failed")] == ["wrap", "pack"]


def test_a_law_that_cannot_apply_says_so_in_the_log():
    run = play("""
        ticks: 2
        places: {cell: {grid: [2, 2], attributes: {state: tree}}}
        laws: {burn: {when: "state(C, tree)", effects: [{set: C, to: {color: red}}]}}
    """)
    assert [(e["law"], e["reason"]) for e in run.log("failed")] == [("burn", "unfit value")] * 2


def test_a_heap_in_someones_hands_runs_away_too():
    text = """
        places: {hall: }
        agents: {ann: {in: hall}}
        laws: {mint: {effects: [appear: {type: coin, in: ann, count: 9000}]}}
    """
    assert "more than 20000 objects in ann" in wits("run", write(text), status=1).stderr
