"""`wits why` follows the built-in agent's real reasons, whatever a scenario calls its things."""

import json
import re
from pathlib import Path

import pytest
from harness import CONFIGS, ROOT, Run, play, shared, wits, write
from journals import rewrite


def why(run, *question, status=0):
    return json.loads(wits("why", run.folder, *question, "--json", status=status).stdout)


def paths(step):
    """Every way down from this step."""
    yield [step]
    for cause in step["causes"]:
        for rest in paths(cause):
            yield [step, *rest]


def leads(answer, *wanted):
    """The steps, one below another, that have these fields. `words` is a pattern."""

    def fits(step, fields):
        return all(
            re.search(value, step[key]) if key == "words" else step.get(key) == value
            for key, value in fields.items()
        )

    for path in paths(answer["answer"]):
        rest = iter(path)
        found = [next((step for step in rest if fits(step, fields)), None) for fields in wanted]
        if all(found):
            return found
    return None


def renamed(config, names, *options, status=0):
    """A run of a copy in which whole words are replaced, in the files that it includes too."""
    pattern = re.compile(rf"(?<![a-z])({'|'.join(names)})(?![a-z])")
    for source in [config, *CONFIGS.glob("[bot]*/*")]:
        text = pattern.sub(lambda found: names[found[0]], source.read_text())
        write(text, source.relative_to(CONFIGS))
    return Run(config.name, *options, status=status)


@pytest.mark.parametrize("asker,teller,room", [("ann", "bob", "near_kitchen"), ("uma", "li", "b7")])
def test_the_closer_kitchen_leads_to_the_message_and_on_to_the_tellers_reason(asker, teller, room):
    run = renamed(CONFIGS / "kitchen.yaml", {"ann": asker, "bob": teller, "near_kitchen": room})
    [said] = run.log("say")
    answer = why(run, asker, "go", room)
    assert leads(
        answer,
        {"kind": "intent", "words": f"go to {room}"},
        {"kind": "place", "source": "told", "origin": teller, "tick": said["tick"]},
        {"agent": teller, "message": said["id"], "tick": said["tick"] - 1},
        {"agent": teller, "source": "given", "words": room},
    )
    assert not leads(answer, {"agent": teller, "words": "hallway"}) and not answer["cut"]
    first = why(run, asker, "far_kitchen")
    assert leads(first, {"words": "kitchen tends to hold fruit", "source": "common sense"})
    assert leads(first, {"words": "banana is a kind of fruit", "origin": "WordNet"})
    assert not leads(first, {"kind": "message"})


@pytest.mark.parametrize("shares", [True, False])
def test_the_papers_kitchen_leads_to_bob_only_if_he_spoke(shares):
    run = Run(shared("cases/scenarios/closer-kitchen.yaml"), "--set", f"agents.bob.shares={shares}")
    assert bool(leads(why(run, "ann", "go near_kitchen"), {"agent": "bob", "message": 1})) == shares


@pytest.mark.parametrize(
    "plant,verb,pupil,tutor",
    [("fern", "water", "learner", "instructor"), ("ivy", "mist", "jo", "al")],
)
def test_a_watered_plant_leads_to_rule_lesson_sighting_and_wordnet(plant, verb, pupil, tutor):
    names = {"fern": plant, "water": verb, "learner": pupil, "instructor": tutor}
    run = renamed(CONFIGS / "office.yaml", names)
    answer = why(run, pupil, plant)
    assert answer["answer"]["words"] == f"decides to {verb} {plant}"
    lesson = ({"kind": "rule", "words": "need_watering"}, {"kind": "lesson", "words": "learned"})
    assert leads(answer, *lesson, {"source": "seen", "words": "example_plant"})
    assert leads(
        answer, *lesson, {"kind": "message", "words": "theory"}, {"agent": tutor, "source": "given"}
    )
    assert leads(answer, {"kind": "match"}, {"source": "seen", "words": f"yellow {plant}"})
    assert leads(answer, {"kind": "match"}, {"origin": "WordNet", "words": f"{plant} .* plant"})

    # A rule's other things count too, and a class may be the scenario's own.
    parcel = why(run, pupil, "take", "old_parcel")
    assert leads(parcel, {"kind": "match"}, {"source": "seen", "words": "^sees box_a"})
    assert leads(parcel, {"origin": "the scenario", "words": "parcel is a kind of mail"})


@pytest.mark.parametrize("new,old", [("death cap", "toadstool"), ("zib", "quorl")])
def test_an_avoided_thing_leads_to_the_similar_one_that_did_harm(new, old):
    names = {"death cap": new, "toadstool": old}
    run = renamed(CONFIGS / "forager.yaml", names, "--ticks", 1600)
    eaten = {e["object"]: e["tick"] for e in run.log("eat")}
    [harm] = leads(why(run, "forager", "avoid", new), {"source": "seen", "words": "health ill"})
    culprit = re.search(r"avoid (\w+)", harm["words"])[1]
    assert culprit.startswith(old) and 0 <= harm["tick"] - eaten[culprit] < 10
    assert "answer" not in why(run, "forager", "avoid apple", status=2)
    meal = why(run, "forager", "ate the apples")
    assert leads(meal, {"source": "given", "words": "feels hunger hungry"})


def test_a_warning_leads_to_the_harm_that_its_teller_came_to():
    run = play("""
        ticks: 60
        places: {wood: {area: [0, 0, 4, 4]}}
        objects: {type: berry, name: sloe, in: wood, sensations: {look: blue, taste: {gut: sore}}}
        agents:
          eve: {in: wood, curious: taste, avoids: {gut: sore}, warns: true, tasks: idle}
          abe: {in: wood, avoids: {gut: sore}, tasks: idle}
    """)
    assert leads(
        why(run, "abe", "why didn't you taste the sloe?"),
        {"source": "told", "origin": "eve"},
        {"kind": "message", "words": "warning"},
        {"agent": "eve", "source": "seen", "words": "gut sore"},
    )


def test_a_rumour_leads_through_each_teller_to_the_witness():
    run = play("""
        places:
          hall: {area: [0, 6, 20, 2], sign: true}
          room: {type: storeroom, count: 3, doors: hall}
          porch: {area: [20, 6, 4, 2], doors: hall}
        objects: {type: stapler, name: red, in: room_1}
        agents:
          bob: {in: room_1, tasks: [visit: porch]}
          ann: {in: porch, tasks: [wait: 50, {ask: stapler, to: bob}]}
          cy: {in: porch, tasks: [{ask: stapler, to: ann}, wait: 5, fetch: stapler]}
        events: [{tick: 60, leave: bob}, {tick: 61, join: cy}]
    """)
    assert leads(
        why(run, "cy", "go room_1"),
        {"agent": "cy", "kind": "hearsay", "origin": "ann"},
        {"agent": "ann", "kind": "message"},
        {"agent": "ann", "kind": "hearsay", "origin": "bob"},
        {"agent": "bob", "kind": "message"},
        {"agent": "bob", "source": "seen", "tick": 0, "words": "red"},
    )


def test_a_rule_that_was_passed_on_leads_to_its_first_teacher():
    run = Run(CONFIGS / "onboarding.yaml", "--ticks", 200, "--per-process", 100, status=1)
    last = max(run.log("learn"), key=lambda entry: entry["origin"]["hops"])
    assert last["origin"]["hops"] > 1
    answer = why(run, last["agent"], "learn", last["concept"])
    rules = [{"kind": "rule"}] * last["origin"]["hops"]
    assert leads(answer, *rules, {"agent": "instructor", "source": "given"})


def test_an_inherited_rule_leads_to_the_earlier_run():
    Run(CONFIGS / "office.yaml", "--out", "schooling")
    run = Run(CONFIGS / "new-office.yaml", "--minds", "schooling")
    [rule] = leads(why(run, "learner", "water"), {"kind": "rule", "source": "inherited"})
    assert rule["origin"] == "office"
    assert "from the earlier run" in wits("why", run.folder, "learner", "water").stdout


HOUSE = """
    places:
      hall: {area: [0, 6, 12, 2], sign: true}
      a: {type: kitchen, area: [0, 0, 6, 6], doors: hall}
      b: {type: zorbary, area: [6, 0, 6, 6], doors: hall}
    types: {zibble: {found in: zorbary, size: 1.5}}
    objects: [{type: stove, in: a, size: 1.5}, {type: zibble, in: b}]
    agents: {kim: {in: hall, tasks: [explore, fetch: violin]}}
"""


def test_a_guess_leads_to_what_was_seen_and_to_who_says_where_that_belongs():
    run = play(HOUSE)
    kitchen = why(run, "kim", "why does kim think that a is a kitchen")
    assert leads(kitchen, {"kind": "classification"}, {"source": "seen", "words": "stove"})
    [prior] = leads(kitchen, {"source": "common sense", "words": "hold stove"})
    assert prior["origin"] in wits("kb", "sources").stdout and "table" in prior["origin"]
    assert leads(why(run, "kim", "guess b"), {"origin": "the scenario", "words": "hold zibble"})


def test_giving_up_leads_to_the_task_and_to_what_was_tried():
    answer = why(play(HOUSE), "kim", "gave up")
    assert "found no violin" in answer["answer"]["words"]
    assert leads(answer, {"source": "given", "words": "fetch violin"})
    assert leads(answer, {"kind": "intent", "inferred": None, "words": "look for violin"})


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    return Run(CONFIGS / "kitchen.yaml", "--out", tmp_path_factory.mktemp("why") / "run")


@pytest.mark.parametrize(
    "question,meant",
    [
        ([], "decides to put blender_1"),
        (["--tick", 40], "decides to search"),
        (["Why did Ann go to the Near Kitchen?"], "decides to go to near_kitchen"),
        (["went", "kitchen", "--tick", 60], "decides to go to far_kitchen"),
        (["took", "bananas"], "decides to take banana_1"),
        (["believe", "near_kitchen"], "learns of near_kitchen"),
        (["bob"], "learns of near_kitchen"),
        (["banana is a kind of fruit"], "knows that banana"),
    ],
)
def test_a_question_can_be_put_in_many_ways(kitchen, question, meant):
    answer = why(kitchen, "ann", *question)["answer"]
    assert answer["words"].startswith(meant)
    assert why(kitchen, "ann", "--note", answer["note"])["answer"] == answer


def test_an_ambiguous_question_lists_its_other_meanings(kitchen):
    printed = wits("why", kitchen.folder, "ann", "go", "kitchen").stdout
    answer, others = printed.split("The words also fit these")
    assert "go to near_kitchen" in answer and "go to far_kitchen" in others


@pytest.mark.parametrize(
    "question,advice",
    [
        (["ann", "go", "neer_kitchen"], 'did you mean "near_kitchen"'),
        (["ann", "juggle"], "decides to put blender_1"),
        (["ann", "near_kitchen", "--tick", 9], "83  ann decides to go to near_kitchen"),
        (["bob", "--tick", 9], "bob has noted and done nothing by tick 9"),
        (["anne"], 'did you mean "ann"'),
        (["ann", "--note", 999], "no note 999; its last is"),
        (["ann", "go", "--note", 1], "neither words nor --tick"),
        (["ann", "--tick", "soon"], "--tick"),
    ],
)
def test_a_question_without_an_answer_gets_advice(kitchen, question, advice):
    done = wits("why", kitchen.folder, *question, status=2)
    assert advice in done.stderr and not done.stdout


@pytest.mark.parametrize("tail,status,warning", [(b"", 0, "no end"), (b"x" * 40, 2, "damaged")])
def test_part_of_a_journal_answers_as_far_as_it_goes(kitchen, tail, status, warning):
    journal = Path("journal")
    rewrite(kitchen.folder / "journal", lambda r: [] if b"blender_1" in r else [r], to=journal)
    journal.write_bytes(journal.read_bytes()[:-5] + tail)
    done = wits("why", ".", "ann", "near_kitchen", status=status)
    assert "bob says" in done.stdout and warning in done.stderr


def test_a_message_without_content_is_told_by_its_act():
    run = Run(CONFIGS / "office.yaml", "--ticks", 3, "--set", "expect=[]")
    assert "by instructor (agree), in instructor/lesson 1\n" in wits("log", run.folder).stdout
    said = why(run, "learner", "say")["answer"]["words"]
    assert said == 'says to instructor: just "agree", in instructor/lesson 1'


def test_the_manuals_answer_is_what_is_printed(kitchen):
    shown = re.search("```text\n(.*?)```", (ROOT / "docs/why.md").read_text(), re.DOTALL)[1]
    printed = wits("why", kitchen.folder, "ann", "go", "near_kitchen").stdout
    assert shown.split() == printed.split()


def test_a_carried_thing_is_not_where_it_was_taken():
    run = play("""
        places: {hall: , den: {doors: [hall]}}
        objects:
          - {type: box, name: box, in: den, size: 0.4, lid: open}
          - {type: mug, name: mug, in: box}
        agents:
          ann: {in: den, tasks: [search, {close: box}, {take: box}, {visit: hall}, {put: box}]}
    """)

    def line_on(thing, *options):
        return re.search(f"  {thing}: .*", wits("mind", run.folder, "ann", *options).stdout)[0]

    on_the_way = "--tick", run.log("enter")[0]["tick"]
    assert "held by ann; seen" in line_on("box", *on_the_way)
    assert "in box; seen" in line_on("mug", *on_the_way)
    assert "in box, in hall; seen" in line_on("mug")
