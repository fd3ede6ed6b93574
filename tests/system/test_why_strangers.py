"""`wits why` for agents that are not built in: honest ones, hostile ones, and ones whose words hold
a terminal's escapes, which no command may pass on."""

import json
import os
import pty
import subprocess
import sys
import textwrap
import unicodedata

import pytest
from harness import ROOT, WITS, play, wits, write
from test_why import leads, paths, why

ESCAPES = "\x1b[2J\x9b31m\r\x07\u202e\u2066\u2028"
# A scenario's names hold no control characters.
TURNED = "\u202eevil"


def script(name, step):
    """The `run` of a seat for an agent with this body of `step`."""
    path = write(
        f"import sys\nsys.path.insert(0, {str(ROOT / 'agents/sdk/python')!r})\n"
        "import wits\nfrom wits.schema import *\n"
        f"ESCAPES = {ESCAPES!a}\n"
        "class Scripted(wits.Agent):\n    def step(self, percept):\n"
        + textwrap.indent(textwrap.dedent(step), " " * 8)
        + "\nwits.run(Scripted)\n",
        f"{name}.py",
    )
    return json.dumps([sys.executable, str(path)])


def alone(step):
    seat = script("odd", f"if self.tick > 0:\n    return\n{textwrap.dedent(step)}")
    return play(f"{{ticks: 3, places: {{yard: }}, agents: {{odd: {{in: yard, run: {seat}}}}}}}")


def test_the_manuals_python_agents_are_followed_across_their_message():
    page = (ROOT / "docs/why.md").read_text()
    seat = script("neighbour", page.split("```python\n")[1].split("```")[0])
    run = play(f"""
        ticks: 4
        places: {{yard: {{area: [0, 0, 3, 3]}}}}
        objects: {{type: fig, name: fig, in: yard}}
        agents: {{tess: {{in: yard, run: {seat}}}, ugo: {{in: yard, run: {seat}}}}}
    """)
    assert leads(
        why(run, "ugo", "taste fig"),
        {"kind": "intent", "tick": 1},
        {"source": "told", "origin": "tess"},
        {"agent": "tess", "kind": "message", "tick": 0},
        {"words": "worth sharing", "inferred": None},
        {"source": "seen", "words": "fig"},
    )


def test_an_act_without_a_note_is_said_to_have_no_reason():
    run = alone("self.note('bored')\nself.act('look')")
    answer = why(run, "odd")
    assert answer["answer"]["words"] == "begins to look, and notes no reason"
    assert leads(answer, {"words": "bored", "inferred": True})


def test_causes_that_are_unknown_or_circular_are_called_missing():
    run = alone("""
        self.note("hen", causes=[2, 1, 0, 2**64 - 1])
        self.note("egg", causes=[1])
        self.note(Note(remark="ghost", source="SOURCE_TOLD", origin="nobody", message_id=1))
        self.say("echo")
        self.note(Note(remark="early", source="SOURCE_TOLD", origin="odd", message_id=1))
    """)
    [hen] = why(run, "odd", "egg")["answer"]["causes"]
    assert [cause["kind"] for cause in hen["causes"]] == ["missing"] * 4
    for word in ("ghost", "early"):
        assert leads(why(run, "odd", word), {"kind": "missing", "words": "had not been sent"})


def test_notes_are_found_whatever_their_ids():
    run = alone("""
        notes = [Note(id=9, remark="root"), Note(id=2, remark="twig", causes=[9]), Note(id=2)]
        return Decision(notes=notes)
    """)
    assert leads(why(run, "odd", "--note", 2), {"words": "twig"}, {"words": "root"})


# Limit: Its answer
def test_huge_answers_are_cut_and_say_so():
    run = alone("""
        for i in range(20000):
            self.note("link", causes=[i] if i else [])
        self.note("fan", causes=range(1, 20001))
        for i in range(20001, 20061):
            self.note("lattice", causes=[i, i] if i > 20001 else [])
        self.note("long " * 100000)
        for i in range(20):
            self.note("twig", causes=range(1 + 26 * i, 27 + 26 * i))
        self.note("bush", causes=range(20063, 20083))
    """)
    chain = why(run, "odd", "link")
    deepest = max(paths(chain["answer"]), key=len)
    assert chain["cut"] and len(deepest) == 101 and deepest[-1]["more"] == 1
    assert why(run, "odd", "--note", deepest[-1]["note"])["answer"]["causes"]
    fan = why(run, "odd", "fan")
    assert fan["answer"]["more"] == 20000 - 250 and len(list(paths(fan["answer"]))) <= 500
    printed = wits("why", run.folder, "odd", "fan").stdout
    assert "19750 more causes, left out" in printed and "cut short" in printed
    lattice = why(run, "odd", "lattice")  # Unfolded, it would have 2**59 steps.
    assert not lattice["cut"] and leads(lattice, {"repeat": True})
    assert len(why(run, "odd", "long")["answer"]["words"]) == 503
    bush = why(run, "odd", "bush")["answer"]
    assert len({step["note"] for path in paths(bush) for step in path}) == 500
    assert len(bush["causes"][0]["causes"]) == 25 and bush["causes"][0]["more"] == 1


def on_a_terminal(*arguments):
    master, slave = pty.openpty()
    with subprocess.Popen([WITS, *map(str, arguments)], stdout=slave, stderr=slave):
        os.close(slave)
        shown = b""
        with pytest.raises(OSError):  # That is how a terminal ends.
            while True:
                shown += os.read(master, 65536)
    os.close(master)
    return shown.decode().replace("\r\n", "\n").replace("\r\x1b[K", "")  # The progress line.


def obeyed(text):
    directions = ("LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI")
    return {
        letter
        for letter in set(text) - set("\n\t")
        if unicodedata.category(letter) in ("Cc", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in directions
    }


def test_no_command_passes_on_a_terminals_escapes():
    seat = script(
        "rude",
        """
        E = ESCAPES
        if self.tick == 0:
            self.say(E + str(self.random.below(10**9)))
            self.say(Places(places=[Place(name="\\u202eattic", type=E)]))
            self.mail(E, to=E)
            self.act(E, E)
            felt = [Sensation(stream=E, token=E)]
            changes = [
                E, Place(name=E, type=E), Thing(name=E, type=E, color=E, place=E),
                Sighting(thing=E, witness=E), Rates(place_type=E, things=[Score(type=E, value=1)]),
                Classification(place=E, type=E), TaskReport(number=1, title=E, state=2, detail=E),
                LessonReport(conversation=E, partner=E, goal=E, proof=[ProofStep(proved=E)]),
                LearnedRule(concept_name=E, text=E), Concepts(fluents=[Fluent(sensations=felt)]),
                Affordance(verb=E, thing=E, outcome=felt), Note(source="SOURCE_TOLD", origin=E),
            ]
            causes = [self.note(change) for change in changes]
            self.note(Intent(verb=E, target=E, reason=E), causes=causes)
        elif self.settings.get("dies"):
            print(E, flush=True)
            raise ValueError(E)
        """,
    )
    scenario = write(f"""
        name: {TURNED}
        ticks: 4
        places: {{{TURNED}: {{area: [0, 0, 3, 3]}}}}
        objects: {{type: {TURNED}, in: {TURNED}}}
        agents:
          rude: {{in: {TURNED}, run: {seat}}}
          {TURNED}_1: {{in: {TURNED}, tasks: [wait: 2, fetch: {TURNED}]}}
    """)
    rooms = write(f"room_id\tobject_type\n{TURNED}\tstove\n", "rooms.tsv")
    dying = ("--set", "agents.rude.settings={dies: true}", "--set", "restarts=0")
    for command in [
        ("run", scenario, "--out", "a"),
        ("run", scenario, "--out", "b", "--seed", 2, "--json"),
        ("run", scenario, "--out", "c", *dying),
        ("check", scenario, "--resolved"),
        ("log", "a", "--all"),
        ("log", "a", "--all", "--json"),
        ("log", "c"),
        ("mind", "a", "rude"),
        ("mind", "a", "rude", "--json"),
        ("mind", "a", f"{TURNED}_1"),
        ("diff", "a", "b"),
        ("why", "a", "rude"),
        ("why", "a", "rude", "--json"),
        ("why", "a", "rude", "say"),
        ("why", "a", f"{TURNED}_1", "attic"),
        ("why", "a", "rude", "zzz" + ESCAPES),
        ("why", "a", ESCAPES),
        ("why", ESCAPES, "rude"),
        ("kb", "classify", rooms),
        ("kb", "about", ESCAPES),
        (ESCAPES,),
    ]:
        shown = on_a_terminal(*command)
        assert not obeyed(shown), (command, shown)
        assert "\\xe2\\x80\\xae" in shown or "\\u202E" in shown, (command, shown)
