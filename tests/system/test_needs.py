"""What an agent does with what it has learned of things: needs, curiosity and warnings."""

import json

import pytest
from harness import CONFIGS, Run, play, wits

LARDER = """
    ticks: 600
    places: {yard: {area: [0, 0, 8, 8], sign: true}}
    actions: {eat: }
    templates:
      - &good {taste: sweet, power: food}
      - &bad {taste: bitter, power: poison}
      - &eater
        in: yard
        needs: {when: {hunger: hungry}, seek: {hunger: full}, by: eat}
        avoids: {health: ill}
    types:
      fig:
        sensations: {look: {color: blue, shape: drop}, eat: *good}
        states: {fine: , off: {sensations: {eat: *bad}}}
      nut: {sensations: {look: {color: tan, shape: ball}, eat: *good}}
      yew: {sensations: {look: {color: red, shape: bead}, smell: pine, eat: *bad}}
      holly: {sensations: {look: {color: red, shape: bead, leaf: spiky}, eat: *bad}}
    body:
      - {when: {power: food}, feel: {hunger: full}, hold: 20}
      - {when: {power: poison}, feel: {health: ill}, hold: 10}
      - {unless: {hunger: full}, feel: {hunger: hungry}}
"""


def meals(run, agent="ann", after=0):
    return [e["object"] for e in run.log("eat", agent) if e["tick"] > after]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_first_day_joins_both_papers(seed):
    run = Run(CONFIGS / "first-day.yaml", "--seed", seed)
    assert len(run.result["expectations"]) == 4
    assert "as it resembles apple" in run.output_of("newcomer")


def test_the_learning_forager_is_unwell_half_as_long_as_a_random_one():
    def unwell(*options):
        run = Run(CONFIGS / "forager.yaml", "--ticks", 1400, "--set", "expect=[]", *options)
        steps = [
            json.loads(line) for line in wits("trace", run.folder, "forager").stdout.splitlines()
        ]
        return sum("health" in s["streams"] or "hungry" in s["streams"]["hunger"] for s in steps)

    assert 2 * unwell() <= unwell("--set", "agents.forager.chooses=at random")


def test_a_food_that_turns_bad_is_eaten_once_more():
    run = play(
        LARDER
        + """
    objects: {type: fig, name: fig, count: 3, in: yard}
    events: [{tick: 200, set: fig, to: {state: off}}, {tick: 200, appear: {type: nut, in: yard}}]
    agents: {ann: *eater}
    """
    )
    later = meals(run, after=200)
    assert later[0].startswith("fig") and len(later) > 10 and set(later[1:]) == {"nut_1"}


def test_confidence_rises_with_agreement_and_falls_with_surprise():
    run = play(
        LARDER
        + """
    objects: {type: fig, name: fig, in: yard}
    events: {tick: 100, set: fig, to: {state: off}}
    agents: {ann: *eater}
    """
    )
    notes = map(json.loads, wits("log", run.folder, "--all", "--json").stdout.splitlines())
    levels = [
        n["note"]["affordance"]["confidence"] for n in notes if "affordance" in n.get("note", {})
    ]
    assert levels[:-1] == sorted(set(levels[:-1])) and len(levels) > 3 and levels[-1] < levels[0]


@pytest.mark.parametrize("warns", [True, False])
def test_a_warning_spares_another_a_harm_and_its_like(warns):
    text = f"""
    objects: {{type: yew, name: yew, in: yard}}
    events: [{{tick: 50, join: bob}}, {{tick: 60, leave: ann, appear: {{type: holly, in: yard}}}}]
    agents:
      ann: {{<<: *eater, warns: {warns}}}
      bob:
        <<: *eater
        body:
          - {{after: 5, feel: {{hunger: hungry}}}}
          - {{when: {{power: poison}}, feel: {{health: ill}}}}
    """
    run = play(LARDER + text)
    assert meals(run) == ["yew"] and meals(run, "bob") == ([] if warns else ["yew"])
    told = [each for each in run.mind("bob")["affordances"].values() if each["source"] == "told"]
    assert [each["origin"] for each in told] == ["ann"] * warns
    assert play(LARDER + text, "--per-process", 2).digest == run.digest


def test_curiosity_tries_each_unknown_kind_once_when_there_is_time():
    run = play(
        LARDER
        + """
    objects:
      - {type: fig, in: yard, count: 2}
      - {type: nut, in: yard}
      - {type: yew, in: yard, count: 2}
    agents: {ann: {in: yard, curious: eat, avoids: {health: ill}, tasks: [wait: 30, idle]}}
    """
    )
    assert sorted(e["type"] for e in run.log("eat") if e["tick"] > 30) == ["fig", "nut", "yew"]


def test_a_need_interrupts_a_job_which_is_then_finished():
    run = play(
        LARDER
        + """
    objects: [{type: nut, in: yard}, {type: cup, in: yard, count: 12}]
    agents: {ann: {<<: *eater, tasks: {for each: "type(X, cup)", do: {touch: X}}}}
    """
    )
    touched = run.log("touch")
    assert sorted(e["object"] for e in touched) == sorted(f"cup_{n}" for n in range(1, 13))
    assert any(touched[0]["tick"] < e["tick"] < touched[-1]["tick"] for e in run.log("eat"))


@pytest.mark.parametrize(("draws_on", "stops"), [("contexts", True), ("fluents", False)])
def test_a_context_ties_a_slow_harm_to_its_cause(draws_on, stops):
    run = play(f"""
        ticks: 1500
        places: {{yard: {{area: [0, 0, 12, 12]}}}}
        objects: {{type: fig, in: yard, sensations: {{taste: {{taste: musty, power: food}}}}}}
        body:
          - {{when: {{power: food}}, feel: {{hunger: full}}, hold: 50}}
          - {{when: {{taste: musty}}, feel: {{health: ill, belly: sore}}, delay: 15}}
        agents:
          ann:
            in: yard
            needs: {{seek: {{hunger: full}}, by: taste}}
            avoids: {{health: ill}}
            draws on: {draws_on}
            tasks: wander
    """)
    assert (run.log("taste")[-1]["tick"] < 1200) == stops


def test_a_hungry_agent_goes_back_to_a_food_that_had_run_out():
    scenario = """
    objects:
      type: nut
      in: yard
      states: {full: {on: {eat: bare}}, bare: {after: 90, becomes: full, sensations: {eat: ~}}}
    agents: {ann: *eater}
    """
    assert len([e for e in play(LARDER + scenario).log("change") if e["state"] == "bare"]) >= 3


def test_one_coincidence_does_not_condemn_a_food():
    scenario = """
    objects: {type: nut, in: yard, at: [1, 1]}
    agents:
      ann:
        <<: *eater
        at: [1, 1]
        body:
          - {when: {power: food}, feel: {hunger: full}, hold: 20}
          - {unless: {hunger: full}, feel: {hunger: hungry}}
          - {after: 25, feel: {health: ill}}
    """
    ticks = [e["tick"] for e in play(LARDER + scenario).log("eat")]
    assert 15 <= ticks[1] <= 25 and len(ticks) > 10


def test_a_need_that_cannot_be_met_leaves_time_for_tasks_and_other_needs():
    play("""
        ticks: 1500
        places:
          hall: {area: [0, 0, 60, 2]}
          west: {area: [0, 2, 6, 6], doors: hall}
          east: {area: [54, 2, 6, 6], doors: hall}
        objects: [{type: book, in: east}, {type: tap, in: east, sensations: {touch: wet}}]
        body: {when: {touch: wet}, feel: {thirst: slaked}, hold: 2000}
        agents:
          ann:
            in: west
            needs: [{seek: {hunger: full}, by: taste}, {seek: {thirst: slaked}, by: touch}]
            tasks: [fetch: book]
        expect: done(_, ann, 1), sense(_, ann, thirst, slaked)
    """)


SLOW_POISON = """
    ticks: 900
    places: {yard: {area: [0, 0, 3, 3], sign: true}}
    actions: {eat: }
    types:
      nut: {sensations: {look: {color: tan, shape: ball}, eat: {taste: mild, power: food}}}
      yew: {sensations: {look: {color: red, shape: bead}, eat: {power: food, toxin: slow}}}
    objects: {type: yew, name: yew, in: yard}
    body:
      - {when: {power: food}, feel: {hunger: full}, hold: 14}
      - {when: {toxin: slow}, feel: {health: ill}, delay: 22, hold: 5}
      - {unless: {hunger: full}, feel: {hunger: hungry}}
    agents:
      ann:
        in: yard
        needs: {when: {hunger: hungry}, seek: {hunger: full}, by: eat}
        avoids: {health: ill}
"""


def blamed(run):
    notes = map(json.loads, wits("log", run.folder, "--all", "--json").stdout.splitlines())
    notes = [entry["note"] for entry in notes if "affordance" in entry.get("note", {})]
    return [note["affordance"]["thing"] for note in notes if note.get("deters")]


def test_good_food_that_was_blamed_for_a_slow_poison_gets_another_chance():
    run = play(
        SLOW_POISON
        + "    events: [{tick: 10, remove: yew}, {tick: 10, appear: {type: nut, in: yard}}]"
    )
    assert blamed(run) == ["nut_1"]
    assert len(meals(run, after=400)) > 20


def test_a_harm_that_comes_without_the_food_clears_it():
    run = play(
        SLOW_POISON
        + """
    events:
      - {tick: 10, remove: yew}
      - {tick: 10, appear: {type: nut, in: yard}}
      - {tick: 30, appear: {type: yew, name: last_yew, in: yard}}
      - {tick: 40, remove: last_yew}
    """
    )
    assert blamed(run) == ["nut_1"]
    assert meals(run, after=40)[:2] == ["nut_1", "nut_1"]
    assert run.log("eat", "ann")[3]["tick"] < 70


def test_a_food_that_harms_twice_is_given_no_third_chance():
    text = SLOW_POISON.replace("delay: 22", "delay: 2").replace("yew, name: yew", "nut, name: nut")
    run = play(
        text + "    events: [{tick: 10, remove: nut}, {tick: 10, appear: {type: yew, in: yard}}]"
    )
    assert meals(run) == ["nut", "yew_1", "yew_1"]
