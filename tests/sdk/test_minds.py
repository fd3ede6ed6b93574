"""The minds library: from Python, from C, and in runs."""

import copy
import ctypes
import doctest
import json
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, PATIENCE_SECONDS, ROOT, Run, play, wits, write
from wits import minds, schema
from wits.minds import abi

LIBRARY = BUILD / "libwits-minds.so"
HEADERS = ROOT / "agents/library/include"


@pytest.fixture(autouse=True)
def with_this_build(monkeypatch):
    monkeypatch.setenv("WITS_MINDS_LIBRARY", str(LIBRARY))


def call(*command, status=0, **options):
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def manual(language):
    page = (ROOT / "docs/minds.md").read_text()
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", page, re.S))


def mind_agent(body="pass"):
    """The command of a MindAgent with this body."""
    methods = textwrap.indent(textwrap.dedent(body), "    ")
    path = write(
        f"import wits.minds\nclass A(wits.minds.MindAgent):\n{methods}\nwits.run(A)", "a.py"
    )
    return f"[python3, {path.resolve()}]"


def test_the_library_exports_its_header_and_needs_no_zeromq():
    declared = set(re.findall(r"\b(wits_\w+)\(", (HEADERS / "wits/minds.h").read_text()))
    symbols = call("nm", "--dynamic", "--format=posix", LIBRARY)
    assert set(re.findall(r"^(\S+) [^Uw]", symbols, re.M)) == declared == set(abi.FUNCTIONS)
    assert not re.search(r"^(zmq_|socket|connect)", symbols, re.M)
    assert "libzmq" not in call("ldd", LIBRARY)


def test_the_bindings_lay_structs_out_as_the_header_does():
    checks = ["#include <wits/minds.h>"]
    for struct in vars(abi).values():
        if hasattr(struct, "_fields_"):
            name = f"wits_{struct.__name__.lower()}"
            facts = [f"sizeof({name}) == {ctypes.sizeof(struct)}"]
            facts += [
                f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
                for field, _ in struct._fields_
            ]
            checks += [f'_Static_assert({fact}, "");' for fact in facts]
    assert len(checks) > 30
    call("cc", "-fsyntax-only", "-I", HEADERS, write("\n".join(checks), "layout.c"))


def test_the_engines_character_tries_the_kitchen_first():
    actions = call(BUILD / "wits-engine").splitlines()
    assert actions == ["go east", "take old_pot", "go hall", "put old_pot"]


def test_the_library_is_found_beside_the_command_or_by_the_loader():
    def load(status=0, **variables):
        code = "import wits.minds; print(wits.minds.Concepts().fluents())"
        return call(sys.executable, "-c", code, status=status, env={"PATH": ".", **variables})

    assert "set WITS_MINDS_LIBRARY" in load(status=1)
    assert load(LD_LIBRARY_PATH=str(BUILD)) == "[]\n"
    Path("wits").symlink_to(BUILD / "wits")
    assert load() == "[]\n"
    assert "absent.so" in load(status=1, WITS_MINDS_LIBRARY="absent.so")


def test_the_base_is_the_argument_or_else_the_variable(monkeypatch):
    monkeypatch.setenv("WITS_KNOWLEDGE", "named.kb")
    with pytest.raises(minds.MindsError, match="given.kb"):
        minds.Knowledge(Path("given.kb"))
    with pytest.raises(minds.MindsError, match="named.kb"):
        minds.Knowledge()
    monkeypatch.delenv("WITS_KNOWLEDGE")
    monkeypatch.setenv("WNSEARCHDIR", ".")
    with pytest.raises(minds.MindsError, match="install the package wordnet-base"):
        minds.Knowledge()


def test_common_sense_and_places_agree_with_the_command():
    place, chance = next(iter(minds.Knowledge().where("stove").items()))
    assert re.match(rf"{place}: .*\[{chance:.0%}", wits("kb", "where", "stove").stdout)
    assert minds.Knowledge().holds(place)["stove"] == chance

    places = minds.Places()
    visits = [["anvil", "tongs"], ["anvil", "anvils", "stove"], ["bed"]]
    rows = ["room_id,room_type,object_type"]
    for number, things in enumerate(visits):
        places.visit("forge", things)
        rows += [f"{number},forge,{thing}" for thing in things]
    seen = write("\n".join(rows), "seen.csv")
    asked = write("room_id,object_type\nr,stove\nr,tongs", "asked.csv")
    found = places.classify({"stove", "tongs"})
    printed = wits("kb", "classify", asked, "--seen", seen, "--confidence").stdout
    assert printed == f"r\t{found.type}\t{found.confidence:.2f}\n"
    assert places.classify(["stove"], among=["forge", "bedroom"]).type == "forge"
    assert places.chance("anvil", "forge") > places.chance("tongs", "forge") > 0


@pytest.mark.parametrize("method", ["paper", "tolerant"])
def test_fluents_agree_with_the_command(method):
    draw = random.Random(1).random
    steps = []
    while len(steps) < 2000:
        steps += [{}] * int(draw() * 60)
        seen = {"color": ["orange"], "shape": ["round"]}
        steps += [seen] * 3 + [seen | {"taste": ["sweet", "juicy"]}] * 2
    concepts = minds.Concepts(method)
    for step in steps:
        concepts.add_step((stream, token) for stream in step for token in step[stream])
    lines = (json.dumps({"step": n, "streams": step}) for n, step in enumerate(steps))
    trace = write("\n".join(lines), "trace.jsonl")
    report = json.loads(wits("concepts", trace, "--method", method).stdout)
    found = concepts.fluents()
    assert [[*map(list, f.sensations)] for f in found] == [
        f["sensations"] for f in report["fluents"]
    ]
    assert [[n, to] for n, f in enumerate(found) for to in f.leads_to] == report["links"] != []


def test_values_come_back_as_python_values():
    rule = minds.Rule.learn("big(X, N) :- size(X, N).", "size(a, 1).", "big(a, 1)")
    found = rule.match("size('größe', -3). size('7', 2.0).")
    assert repr(found) == "[('7', 2.0), ('größe', -3)]"
    with pytest.raises(minds.NoExplanation, match=r"missing size\(b,1\)"):
        minds.Rule.learn("big(X, N) :- size(X, N).", "size(a, 1).", "big(b, 1)")


@pytest.mark.parametrize(
    "mistake, exception, words",
    [
        (lambda: minds.Places().visit("forge", "anvil"), TypeError, "several texts"),
        (lambda: minds.Places().chance("a\0b", "forge"), ValueError, "NUL"),
        (lambda: minds.Places().chance("\ud800", "forge"), ValueError, "not UTF-8"),
        (lambda: minds.Concepts().add_step(["ab"]), TypeError, "a pair"),
        (lambda: minds.Concepts("best"), minds.BadInput, "tolerant or paper"),
        (lambda: minds.make_welcome("a", seed=-1), minds.BadInput, "the seed"),
        (lambda: minds.make_welcome("a", {"tasks": [{"fech": "x"}]}), minds.BadInput, '"fetch"'),
        (lambda: minds.Mind(schema.Welcome()), minds.BadInput, "0 seats"),
        (lambda: copy.deepcopy(minds.Places()), TypeError, "cannot be copied"),
    ],
)
def test_a_mistake_is_an_exception_that_explains(mistake, exception, words):
    with pytest.raises(exception, match=words):
        mistake()


KETTLE = """
    actions:
      boil:
        when: holding(Agent, Target), type(Target, kettle)
        effects: [{set: Target, to: {heat: hot}}]
"""


def kitchen_step(mind, tick, last):
    """One room with a kettle, in which every action takes a tick and succeeds."""
    percept, action = schema.Percept(), last.action
    if tick == 0:
        percept.entered.name = percept.entered.type = "kitchen"
        percept.survey = schema.SURVEY_COMPLETE
        percept.things.add(name="kettle", type="kettle", inspected=True)
    if action.verb:
        percept.outcome.MergeFrom(
            schema.Outcome(verb=action.verb, target=action.target, succeeded=True)
        )
    if action.verb in ("take", "boil"):
        kettle = percept.things.add(
            name="kettle", type="kettle", inspected=True, held_by="ann", inside=["ann"]
        )
        if action.verb == "boil":
            kettle.attributes.add(name="heat", value=schema.Constant(text="hot"))
    return mind.step(tick, percept)


def test_a_mind_takes_goals_as_it_runs_and_a_saved_one_goes_on_alike():
    mind, last = minds.Mind(minds.make_welcome("ann", KETTLE)), schema.Decision()
    mind, plans = pickle.loads(pickle.dumps(mind)), []
    for tick in range(20):
        if tick == 3:
            tea, cold = mind.achieve("heat(kettle, hot)"), mind.achieve("heat(kettle, icy)")
            mind.cancel(dropped := mind.assign("wait: 500"))
            assert mind.progress(tea).state == "waiting"
        twin = minds.Mind.load(mind.save())
        twins, last = kitchen_step(twin, tick, last), kitchen_step(mind, tick, last)
        assert twins == last
        plans.append(list(mind.plan().steps))
    assert [step.split()[0] for step in plans[3]] == ["take", "boil"] and plans[-1] == []
    assert [mind.progress(each).state for each in (tea, cold, dropped)] == [
        "done",
        *["gave up"] * 2,
    ]
    assert "icy" in mind.progress(cold).account and mind.rates()["kitchen"]["kettle"] >= 1


def test_a_task_under_way_can_be_cancelled_and_mistakes_change_nothing():
    mind = minds.Mind(minds.make_welcome("ann", "actions: [hum]"))
    humming = mind.assign({"do": ["hum", {"wait": 500}]})
    assert kitchen_step(mind, 0, schema.Decision()).action.verb == "hum"
    saved = mind.save()
    for mistake, words in [
        (lambda: mind.assign("fecth: kettle"), "fetch"),
        (lambda: mind.assign("[a"), "task:"),
        (lambda: mind.assign(""), "task"),
        (lambda: mind.progress(2), "no task"),
        (lambda: minds.Mind.load(saved[:-1]), "damaged"),
    ]:
        with pytest.raises(minds.BadInput, match=words):
            mistake()
    assert mind.save() == saved and mind.progress(humming).state == "under way"
    mind.cancel(humming)
    mind.step(1, schema.Percept())
    assert mind.progress(humming) == minds.Progress("gave up", "it is no longer wanted")


def test_a_mind_agent_gives_its_mind_a_goal_in_a_run():
    body = """
        def review(self, percept, decision):
            if self.tick == 0:
                self.mind.achieve("inside(Self, shed)")
    """
    assert errand(mind_agent(body)).rooms_entered("ann")[-1] == "shed"


def test_two_minds_hold_a_lesson_with_no_broker():
    """The engine here has one room, in which all is seen and heard, and every action succeeds."""
    things = [schema.Thing(name=name, type=name, inspected=True) for name in ["fern", "oak", "cup"]]
    profiles = {
        "ann": {
            "theory": {"theory": "green(X) :- type(X, plant)."},
            "tasks": [{"teach": "green(fern)", "in": "yard", "to": "bob"}],
        },
        "bob": {},
    }
    cast = {name: minds.Mind(minds.make_welcome(name, each)) for name, each in profiles.items()}
    last = {name: schema.Decision() for name in cast}
    endings = {}
    for tick in range(30):
        before = dict(last)
        for name, other in [("ann", "bob"), ("bob", "ann")]:
            percept = schema.Percept(things=things, survey=schema.SURVEY_COMPLETE)
            if tick == 0:
                percept.entered.name = "yard"
                percept.company.figures.add(name=other, in_earshot=True)
            if (action := before[name].action).verb:
                outcome = schema.Outcome(verb=action.verb, target=action.target, succeeded=True)
                endings[name] = {tick - 1 + max(action.ticks, 1): outcome}
            if outcome := endings.get(name, {}).get(tick):
                percept.outcome.CopyFrom(outcome)
            for message in before[other].messages:
                message.sender = other
                percept.messages.append(message)
            last[name] = cast[name].step(tick, percept)
    assert cast["bob"].ask("green(X)") == [{"X": "fern"}, {"X": "oak"}]
    assert cast["bob"].where("oak").sightings[0].place.name == "yard"
    with pytest.raises(minds.BadInput, match="do not negate it"):
        cast["bob"].ask(r"type(X, cup), \+ green(X)")


@pytest.mark.parametrize(
    "scenario, agent, smaller",
    [
        ("onboarding", "newcomer", ["--set", "agents.newcomer.count=8"]),
        ("forager", "forager", []),
    ],
)
def test_left_alone_a_mind_agent_is_the_built_in_one(scenario, agent, smaller):
    options = CONFIGS / f"{scenario}.yaml", "--per-process", 8, "--ticks", 300, *smaller
    options += "--set", "expect=[]"
    built_in = Run(*options)
    foreign = Run(*options, "--set", f"agents.{agent}.run={mind_agent()}")
    assert foreign.digest == built_in.digest
    assert (log := foreign.log()) == built_in.log() and len(log) > 100


def test_a_mind_agent_takes_up_its_heritage():
    options = CONFIGS / "new-office.yaml", "--minds", Run(CONFIGS / "office.yaml").folder
    foreign = Run(*options, "--set", f"agents.learner.run={mind_agent()}")
    assert foreign.digest == Run(*options).digest


def errand(command, *expectations):
    return play(f"""
        places: {{hall: , kitchen: {{doors: [hall]}}, shed: {{doors: [hall]}}}}
        objects: [{{name: pear, type: pear, in: kitchen}}]
        agents:
          ann:
            in: hall
            run: {command}
            knows: {{places: all}}
            tasks: [{{mail: hello, to: bob}}, {{fetch: pear}}]
          bob: {{in: hall}}
        expect: {json.dumps(["inside(pear, hall)", *expectations])}
        """)


def test_an_agents_own_messages_and_notes_are_numbered_among_the_minds():
    command = mind_agent("""
        def start(self):
            print("sent", self.mail("first", to="nobody"))
            print("note", self.note("first"))

        def review(self, percept, decision):
            for bounce in percept.bounces:
                print("bounced", bounce.message_id)
            for note in decision.notes:
                print("note", note.id)
            if decision.HasField("action"):
                print("note", self.note("mine", causes=[decision.notes[-1].id]))
                print("sent", self.mail("mine", to="nobody"))
        """)
    output = errand(command).output_of("ann")
    sent, bounced, notes = (
        [int(id) for id in re.findall(rf"^{word} (\d+)", output, re.M)]
        for word in ["sent", "bounced", "note"]
    )
    assert sent == bounced and sent[:3] == [1, 3, 4]  # The mind's hello is the second.
    assert notes == list(range(1, len(notes) + 1)) and len(notes) > 2 * len(sent)


def test_an_overruled_mind_lets_the_action_end_and_then_does_its_task():
    command = mind_agent("""
        has_strayed = False

        def review(self, percept, decision):
            if decision.action.verb == "take" and not self.has_strayed:
                self.has_strayed = True
                self.act("go", "shed")
        """)
    run = errand(command)
    rooms = [entry["place"] for entry in run.log("enter", "ann")]
    assert rooms == ["kitchen", "hall", "shed", "hall", "kitchen", "hall"]


def test_an_agents_alarm_and_its_minds_both_ring():
    command = mind_agent("""
        def review(self, percept, decision):
            print(self.tick, decision.wake_at)
            if self.tick in (0, 100):
                self.wake_at(self.tick + 100)
        """)
    run = play(f"""
        ticks: 300
        places: {{hall: , yard: {{doors: [hall]}}}}
        agents:
          ann:
            in: hall
            run: {command}
            body: [{{after: 2, feel: {{body: hungry}}}}]
            needs: [{{when: {{body: hungry}}, seek: {{body: sated}}, by: taste}}]
        """)
    woken = dict(map(int, line.split()) for line in run.output_of("ann").splitlines())
    minds_alarms = {tick for tick in woken.values() if 0 < tick < 300}
    assert minds_alarms and minds_alarms | {100, 200} <= set(woken)


def test_three_languages_teach_tell_and_fetch():
    if not shutil.which("node") or not (ROOT / "agents/node_modules").exists():
        pytest.skip("this needs Node, and `npm ci` in agents/")
    run = Run(CONFIGS / "polyglot.yaml")
    [learned] = run.log("learn", "apprentice")
    assert learned["rule"] == r"ripe(A) :- type(A,fruit), softness(A,B), B >= 5, \+ spoiled(A)."
    assert len(run.log("mail", "apprentice")) == 1
    untaught = Run(CONFIGS / "polyglot.yaml", "--set", "agents.chef.tasks=[]", status=1)
    assert untaught.log("mail") == untaught.log("take") == []


def test_the_manuals_c_program_builds_as_it_says():
    write(manual("c"), "where.c")
    Path("checkout").mkdir()
    Path("checkout/agents").symlink_to(ROOT / "agents")
    Path("checkout/build").symlink_to(BUILD)
    environment = os.environ | {"WITS": str(Path("checkout").resolve())}
    assert call("sh", "-ec", manual("sh"), env=environment) == "kitchen\n"


def test_the_manuals_python_session_is_as_printed():
    session = doctest.DocTestParser().get_doctest(manual("pycon"), {}, "minds.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert failed == 0 < tried


def test_the_manuals_agent_speaks_as_it_takes():
    command = f"[python3, {write(manual('python'), 'polite.py')}]"
    assert len(errand(command).log("say", "ann")) == 1


def test_the_manuals_profile_makes_a_mind():
    welcome = minds.make_welcome("knight", manual("yaml"))
    assert welcome.profiles[0].tasks[1].teach.goal.predicate == "used"
    percept = schema.Percept(entered=schema.Place(name="hall", doors=[schema.Door(to="kitchen")]))
    assert minds.Mind(welcome).step(0, percept).action.target == "kitchen"
