"""Lessons between real processes, and the behaviour that follows from them."""

import json
import random
import sys
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, ROOT, Run, play, wits, write

PLANTS = """
    need_watering(X) :- type(X, plant), looks_dry(X).
    looks_dry(X) :- color(X, yellow).
"""
LEARNED = "need_watering(A) :- type(A,plant), color(A,yellow)."
LESSON = "{teach: need_watering(example), to: learner}"


def garden(*options, theory=PLANTS, tasks=LESSON, more=""):
    write(theory, "plants.pl")
    text = f"""
places: {{shed: , garden: {{doors: shed}}}}
objects:
  - {{name: example, type: plant, color: yellow, in: garden}}
  - {{name: fern, type: fern, color: yellow, in: shed}}
  - {{name: lush, type: fern, color: green, in: garden, attributes: {{soil: dry}}}}
  - {{name: banana, type: banana, color: yellow, in: garden}}
actions: {{water: }}
agents:
  instructor: {{in: shed, at: [1, 1], theory: plants.pl, tasks: [{tasks}]}}
  learner: {{in: shed, at: [2, 1], tasks: [{{for each: need_watering(X), do: [water: X]}}]}}
{more}
"""
    return play(text, *options)


def watered(run, agent="learner"):
    return sorted(entry["object"] for entry in run.log("water", agent))


def test_the_office_teaches_the_papers_rule_and_the_repairs_by_message_only():
    run = Run(CONFIGS / "office.yaml")
    rules = {entry["concept"]: entry for entry in run.log("learn", "learner")}
    assert rules["mail_to_prof_a"]["rule"] == (
        "mail_to_prof_a(A) :- inside(A,office_0), inside(A,B), type(A,mail), type(B,box), "
        "color(B,green)."
    )
    assert rules["left_in_library"]["rule"] == (
        "left_in_library(A) :- inside(A,library), type(A,portable_item), \\+ put_away(A)."
    )
    assert len(rules["left_in_library"]["support"]) == 2
    first = next(entry for entry in run.log("say") if entry["act"] == "explain")
    assert "learner" in first["heard_by"] and first["lesson"]["things"] == ["example_mail", "box_a"]
    assert "location(A,office_0) :- inside(A,office_0)." in first["lesson"]["theory"]["rules"]
    assert [entry["status"] for entry in run.log("lesson", "learner")] == [0, 1] * 5
    shown = wits("mind", run.folder, "learner").stdout
    assert "          inside(example_mail,office_0)\n" in shown and "used 3 times" in shown


@pytest.mark.parametrize("seed", range(2, 6))
def test_the_office_does_every_job_and_no_near_miss_whatever_it_fails_to_see(seed):
    run = Run(CONFIGS / "office.yaml", "--seed", seed, "--set", f"world.unseen={seed % 2 * 0.3}")
    assert len(run.log("done", "learner")) == 5


def test_without_the_instructor_no_job_is_done():
    run = Run(CONFIGS / "office.yaml", "--set", "agents.instructor.count=0", status=1)
    assert {entry["kind"] for entry in run.log(agent="learner")} <= {"join", "put_off", "classify"}
    assert len(run.log("put_off")) == 5


def test_a_yellow_fern_is_watered_because_wordnet_makes_it_a_plant():
    assert watered(garden()) == ["example", "fern"]
    run = garden(tasks="{teach: need_watering(fern), to: learner}")
    assert run.mind("learner")["rules"][LEARNED]["classes"] == [
        {"type": "fern", "kind_of": "plant"}
    ]


FAILURES = {
    "out of earshot": {"more": "world: {earshot: 0.5}"},
    "gap in the theory": {"theory": PLANTS.splitlines()[1]},
    "wrong example": {"tasks": "{teach: need_watering(lush), to: learner}"},
    "the instructor left": {"more": "events: [{tick: 4, leave: instructor}]"},
    "example not in view": {"more": "events: [{tick: 1, remove: example}]"},
    "the learner left": {"more": "events: [{tick: 4, leave: learner}]"},
}


@pytest.mark.parametrize("reason", FAILURES)
def test_a_failed_lesson_has_status_0_a_reason_and_no_effect(reason):
    run = garden(**FAILURES[reason])
    lessons = run.log("lesson")
    assert {entry["status"] for entry in lessons} == {0} and lessons[-1]["reason"] == reason
    assert run.mind("learner")["rules"] == {} and watered(run) == []
    assert run.result["ending"] == "all finished"


def test_the_learner_says_what_contradicts_its_eyes():
    run = garden(tasks="{teach: need_watering(lush), to: learner}")
    [refusal] = [entry for entry in run.log("say", "learner") if entry["act"] == "refuse"]
    assert refusal["verdict"]["failed"] == [{"obstacle": "missing", "goal": "color(lush,yellow)"}]


def test_the_learner_asks_for_rules_that_a_negation_leans_on():
    theory = "need_watering(X) :- type(X, plant), \\+ fine(X).\nfine(X) :- color(X, green)."
    run = garden(theory=theory, tasks="{teach: need_watering(example), to: learner, brief: true}")
    [question] = [entry for entry in run.log("say", "learner") if entry["act"] == "query"]
    assert question["question"]["gaps"] == [{"obstacle": "gap", "goal": "fine(_)"}]
    assert watered(run) == ["example", "fern"]


def test_a_second_example_adds_a_branch_and_a_repeat_adds_nothing():
    tasks = f"{LESSON}, wait: 60, {LESSON.replace('example', 'lush')}, {LESSON}"
    run = garden(theory=PLANTS + "    looks_dry(X) :- soil(X, dry).", tasks=tasks)
    endings = [e["reason"] for e in run.log("lesson", "learner") if e["status"] == 1]
    assert endings == ["learned", "learned", "already known"]
    assert watered(run) == ["example", "fern", "lush"]


def test_a_corrected_theory_replaces_the_rules_of_the_old_one():
    ripe = "ripe(X) :- color(X, yellow)"
    write(f"need_watering(X) :- soil(X, dry).\n{ripe}, type(X, fruit).", "better.pl")
    tasks = f"{LESSON}, {{teach: ripe(banana), to: learner}}, revise: better.pl, "
    run = garden(theory=f"{PLANTS}    {ripe}.", tasks=tasks + LESSON.replace("example", "lush"))
    rules = run.mind("learner")["rules"]
    assert set(rules) == {
        "need_watering(A) :- soil(A,dry).",
        "ripe(A) :- color(A,yellow), type(A,fruit).",
    }
    assert {rule["origin"]["version"] for rule in rules.values()} == {2}
    assert watered(run) == ["lush"]


def test_a_learner_teaches_in_turn_and_the_rule_keeps_its_origin():
    third = "  third: {in: garden, tasks: [{for each: need_watering(X), do: [water: X]}]}"
    passing_on = "agents.learner.tasks=[{teach: need_watering(fern), to: third}]"
    run = garden("--set", passing_on, more=third)
    rule = run.mind("third")["rules"][LEARNED]
    assert rule["teacher"] == "learner"
    assert rule["origin"] == {
        "instructor": "instructor",
        "theory": "instructor",
        "version": 1,
        "hops": 2,
    }
    assert watered(run, "third") == ["example", "fern"]


@pytest.mark.exhaustive
def test_fifty_newcomers_pass_lessons_on_and_packing_changes_nothing():
    run = Run(CONFIGS / "onboarding.yaml", "--per-process", 51)
    rules = run.log("learn")
    assert len(rules) == 100 and max(rule["origin"]["hops"] for rule in rules) >= 4
    assert Run(CONFIGS / "onboarding.yaml", "--per-process", 7).digest == run.digest


@pytest.mark.parametrize("seed", range(5))
def test_with_facts_unseen_it_finds_the_true_matches_and_acts_on_no_false_one(seed):
    rng = random.Random(seed)
    objects = [{"name": "example", "type": "book", "in": "room_1"}]
    wanted = {"example"}
    for n in range(60):
        room = f"room_{n % 3 + 1}"
        holder = {"name": f"holder{n}", "type": rng.choice(["shelf", "box"]), "in": room}
        thing = {"name": f"thing{n}", "type": rng.choice(["book", "book", "cup"])}
        thing |= {
            "color": rng.choice(["red", "blue", "blue"]),
            "in": rng.choice([room, holder["name"]]),
        }
        objects += [holder, thing]
        if rng.random() < 0.2:
            objects.append({"type": "pen", "on": thing["name"]})
        elif (thing["type"], thing["color"]) == ("book", "blue") and (
            thing["in"] == room or holder["type"] == "box"
        ):
            wanted.add(thing["name"])
    theory = """stray(X) :- type(X, book), \\+ shelved(X), \\+ color(X, red), \\+ above(_, X).
                shelved(X) :- inside(X, S), type(S, shelf)."""
    instructor = {
        "theory": {"rules": theory},
        "tasks": {"teach": "stray(example)", "to": "learner"},
    }
    learner = {"tasks": {"for each": "stray(X)", "do": {"tag": "X"}}}
    scenario = {
        "seed": seed,
        "ticks": 5000,
        "world": {"unseen": 0.3},
        "places": {"hall": None, "room": {"count": 3, "doors": "hall"}},
        "objects": objects,
        "actions": {"tag": None},
        "agents": {
            "instructor": {"in": "hall", **instructor},
            "learner": {"in": "hall", **learner},
        },
    }
    run = play(json.dumps(scenario))
    assert len(wanted) > 5 and sorted(entry["object"] for entry in run.log("tag")) == sorted(wanted)
    notes = wits("log", run.folder, "--agent", "learner", "--all", "--json").stdout
    assert all(f"{aspect}_unseen" in notes for aspect in ("type", "color", "whereabouts"))


BAD_THEORIES = {
    "p(X) :- q(X)\n": "plants.pl:2:1: the text ends too soon",
    "% unsafe\np(X) :- \\+ q(X).": "plants.pl:2:1: X is used by",
    "color(example, yellow).": "plants.pl:1:1: a learner must perceive this",
}


@pytest.mark.parametrize("explanation", BAD_THEORIES.values())
def test_a_broken_theory_file_is_refused_before_anything_starts(explanation):
    [theory] = [text for text, expected in BAD_THEORIES.items() if expected == explanation]
    write(theory, "plants.pl")
    scenario = write("places: {den: }\nagents: {ann: {in: den, theory: plants.pl}}")
    assert explanation in wits("run", scenario, status=2).stderr
    assert not Path("runs").exists()


# Limit: Matching
@pytest.mark.parametrize(
    ("fault", "reason", "detail"),
    [
        ("none", "learned", ""),
        ("unsafe", "bad theory", "unsafe, in rule 1"),
        ("unstratified", "bad theory", "unstratified"),
        ("malformed", "bad theory", "do not fit together"),
        ("no goal", "bad theory", ""),
        ("asserted", "bad theory", "must be perceived"),
        ("false claim", "wrong example", "missing color(cup_1,red)"),
        ("explosive", "too costly", "past its budget"),
    ],
)
def test_a_hostile_theory_in_a_message_is_refused(fault, reason, detail):
    tutor = [sys.executable, str(ROOT / "tests/system/tutor.py"), str(BUILD / "schemas"), fault]
    run = play(f"""
        deadline: 60
        places: {{den: }}
        objects: [{{type: cup, in: den, count: 30}}]
        agents: {{tutor: {{in: den, run: {json.dumps(tutor)}}}, learner: {{in: den}}}}
    """)
    [verdict] = [entry["verdict"] for entry in run.log("say", "learner") if "verdict" in entry]
    assert verdict["reason"] == reason and detail in verdict.get("detail", "")
    assert len(run.mind("learner")["rules"]) == (reason == "learned")


def test_a_learners_process_is_not_given_the_theory():
    peer = [sys.executable, str(ROOT / "tests/system/peer.py"), str(BUILD / "schemas")]
    options = ("--set", f"agents.learner.run={json.dumps(peer)}", "--ticks", 5)
    welcome = garden(*options).output_of("learner")
    assert "need_watering" in welcome and "looks_dry" not in welcome and "yellow" not in welcome


CUPS = """
places: {kitchen: , den: {doors: kitchen}, hall: {doors: den}}
actions: {tag: }
"""
DIRTY = "type(X, cup), state(X, dirty)"


def cup(name, where, **more):
    return {"name": name, "type": "cup", "in": where, "attributes": {"state": "dirty"}, **more}


def box(name, where, lid="closed"):
    return {"name": name, "type": "box", "in": where, "lid": lid}


# The theory for c, its example, the objects, other agents, and all that must be tagged.
AWKWARD = {
    "a lid that another opens": (
        "c(X) :- type(X, box), \\+ inside(_, X).",
        "b0",
        [box("b0", "kitchen", "none"), box("full", "den"), cup("hidden", "full")],
        {"z": {"in": "den", "tasks": [{"go": "full"}, {"wait": 19}, {"open": "full"}]}},
        ["b0"],
    ),
    "an example under two lids": (
        f"c(X) :- {DIRTY}.",
        "mug",
        [box("outer", "kitchen"), box("inner", "outer"), cup("mug", "inner")],
        {},
        ["mug"],
    ),
    "an example in the instructor's hand": (
        f"c(X) :- {DIRTY}, \\+ color(X, red).",
        "mug",
        [cup("mug", "t"), cup("other", "den")],
        {},
        ["other"],
    ),
    "a concept of places": (
        f"c(R) :- inside(X, R), {DIRTY}.",
        "kitchen",
        [cup("a", "kitchen"), cup("b", "hall"), cup("clean", "den", attributes={})],
        {},
        ["hall", "kitchen"],
    ),
    "a negation about people": (
        "c(X) :- type(X, cup), inside(X, R), \\+ watched(R)."
        " watched(R) :- inside(P, R), type(P, person), P \\= l, P \\= t.",
        "mug",
        [cup("mug", "kitchen"), cup("guarded", "den")],
        {"guard": {"in": "den"}},
        ["mug"],
    ),
    "facts in the theory": (
        "c(X) :- type(X, cup), bad(S), state(X, S). bad(dirty). bad(greasy).",
        "mug",
        [cup("mug", "kitchen"), cup("oily", "den", attributes={"state": "greasy"})],
        {},
        ["mug", "oily"],
    ),
    "being told": ("c(mug).", "mug", [cup("mug", "kitchen")], {}, []),
    "rules for what can be perceived": (
        "c(X) :- type(X, cup), \\+ fixed(X). fixed(X) :- color(X, red).",
        "mug",
        [cup("mug", "kitchen"), cup("glued", "den", color="red")],
        {},
        ["mug"],
    ),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_an_awkward_lesson_leads_to_the_right_matches(case):
    theory, example, objects, others, expected = AWKWARD[case]
    lesson = {"teach": f"c({example})", "to": "l", "brief": True}
    job = {"for each": "c(X)", "do": [{"wait": 1}, {"tag": "X"}]}
    agents = {
        "t": {"in": "kitchen", "theory": {"rules": theory}, "tasks": lesson},
        "l": {"in": "kitchen", "tasks": job},
        **others,
    }
    for seed in range(4):
        text = f"{CUPS}objects: {json.dumps(objects)}\nagents: {json.dumps(agents)}"
        run = play(text, "--seed", seed)
        assert sorted(e.get("object", e["place"]) for e in run.log("tag")) == expected
        assert len(run.log("learn")) == bool(expected)


def test_two_instructors_can_mean_different_things_by_one_word():
    def instructor(color):
        rules = f"c(X) :- type(X, cup), odd(X). operational(odd/1). odd(X) :- color(X, {color})."
        return {
            "in": "den",
            "theory": {"rules": rules},
            "tasks": {"teach": f"c({color})", "to": "l"},
        }

    own = {"rules": "good(X) :- type(X, cup), \\+ c(X)."}
    jobs = [{"for each": "c(X)", "do": {"tag": "X"}}, {"wait": 99}]
    jobs.append({"for each": "good(X)", "do": {"take": "X"}})
    agents = {"t": instructor("red"), "u": instructor("blue")}
    agents["l"] = {"in": "den", "theory": own, "tasks": [{"wait": 99}, *jobs]}
    objects = [cup(color, "den", color=color) for color in ("red", "blue", "green")]
    run = play(f"{CUPS}objects: {json.dumps(objects)}\nagents: {json.dumps(agents)}")
    assert sorted(entry["object"] for entry in run.log("tag")) == ["blue", "red"]
    assert run.log("take") == []
