"""`thinks`, and steps that run side by side."""

import asyncio
import json
import os
import re
import signal
import subprocess
import threading
from collections import Counter
from pathlib import Path

import pytest
import wits
from harness import (
    CONFIGS,
    ROOT,
    WITS,
    Run,
    children_of,
    play,
    result_after_kills,
    wait_until,
    write,
)
from harness import wits as command
from programs import in_a_den, javascript, python, remarks

HOUSE = """
    ticks: 60
    places:
      hall: {{area: [0, 0, 2, 2]}}
      den: {{area: [2, 0, 2, 2], doors: [hall]}}
      attic: {{area: [4, 0, 2, 2], doors: [den]}}
    objects: [{{type: cup, name: cup, in: den}}, {{type: box, name: box, in: attic}}]
    agents:
      ann: {{in: hall, thinks: 10, run: {}}}
      bob:
        in: hall
        tasks: [wait: 2, {{mail: one, to: ann}}, wait: 9, {{mail: two, to: ann}},
                wait: 2, {{mail: three, to: ann}}]
"""


def test_a_decision_lands_so_many_ticks_later_and_the_news_in_between_comes_next():
    body = """
        def step(self, percept):
            seen = [thing.name for thing in percept.things]
            rooms = [part.entered.name for _, part in percept.meanwhile if part.entered]
            self.note(f"at {self.tick}: {[m.content for m in percept.messages]} {seen} {rooms}")
            if percept.joined:
                self.act("go", "attic")
    """
    run = play(HOUSE.format(python("a.py", body)))
    assert [line for line in remarks(run) if "ann:" in line] == [
        "10 ann: at 0: [] [] ['hall']",
        "21 ann: at 11: ['one'] [] []",
        "32 ann: at 22: ['two', 'three'] ['box'] ['den', 'attic']",
    ]
    assert run.digest in command("replay", run.folder).stdout


def test_the_outcome_of_an_action_that_was_replaced_does_not_make_the_agent_idle():
    body = """
        def step(self, percept):
            self.note(f"{self.tick} {percept.idle}")
            if self.tick < 12:
                self.act("wait", ticks=5 if percept.joined else 30)
                self.wake_at(11)
    """
    assert (
        remarks(in_a_den(ann=f"thinks: 10, run: {python('a.py', body)}"))[2] == "32 ann: 22 False"
    )


# Each says that it has begun, and then waits for a file, so no test depends on how long that takes.
GATED = {
    python: """
        async def step(self, percept):
            if percept.joined:
                open(f"{self.name}.began", "a").write("x")
                while not os.path.exists(self.settings["awaits"].replace("SELF", self.name)):
                    await asyncio.sleep(0.01)
                self.say("done")
                self.finish()
    """,
    javascript: """async step({ joined }) {
        if (!joined) return;
        const fs = await import("node:fs");
        fs.appendFileSync(`${this.name}.began`, "x");
        while (!fs.existsSync(this.settings.awaits.replace("SELF", this.name)))
          await new Promise((resolve) => setTimeout(resolve, 10));
        this.say("done");
        this.finish();
    }""",
}


def gated(language, awaits):
    program = language("a.mjs" if language is javascript else "a.py", GATED[language])
    return f"run: {program}, settings: {{awaits: {awaits}}}"


def opener(tick):
    body = f"\ndef step(self, percept):\n    if self.tick == {tick}: open('gate', 'w')"
    return f"wake: every tick, run: {python('opener.py', body)}"


@pytest.mark.parametrize("keys", ["thinks: 0", "thinks: 3", "deterministic: false"])
@pytest.mark.parametrize("language", GATED)
def test_packed_agents_think_side_by_side(language, keys):
    run = in_a_den(ann=f"count: 20, per process: 20, {keys}, {gated(language, 'ann_20.began')}")
    assert len(run.log("say")) == 20 and run.result["restarts"] == 0


@pytest.mark.parametrize("language", GATED)
def test_the_run_goes_on_meanwhile_and_waits_only_at_the_end(language):
    run = in_a_den(ann=f"thinks: 9, {gated(language, 'gate')}", bob=opener(9))
    assert [said["tick"] for said in run.log("say")] == [10] and run.result["restarts"] == 0


def test_one_that_is_not_ready_when_it_is_due_is_held_to_its_deadline():
    keys = f"thinks: 4, deadline: 0.3, {gated(python, 'gate')}"
    run = in_a_den("--set=restarts=0", ann=keys, status=1)
    assert "at tick 4, ann did not answer" in run.result["reason"]


@pytest.mark.parametrize("language", GATED)
def test_a_free_thinker_lands_when_it_is_ready_and_the_journal_has_when(language):
    ann = f"thinks: freely, deadline: 0.2, {gated(language, 'gate')}"
    run = in_a_den("--pace=50", ticks=100, ann=ann, bob=opener(30))
    (said,) = run.log("say")
    assert said["tick"] > 30 and run.result["restarts"] == 0
    assert run.digest in command("replay", run.folder).stdout
    fork = json.loads(command("fork", run.folder, f"--at={said['tick']}", "--json").stdout)
    assert fork["digest"] == run.digest and not fork["diverged"]


def test_a_run_ends_without_waiting_for_a_free_thinker():
    run = in_a_den(ann=f"thinks: freely, {gated(python, 'never')}")
    assert run.result["ticks"] == 40 and "give --pace" in run.stderr


def journal_size():
    return Path("run/journal").stat().st_size


@pytest.mark.parametrize("victim", ["agent", "launcher"])
@pytest.mark.parametrize("thinks", ["5", "freely"])
def test_only_the_thoughts_in_flight_are_repeated(thinks, victim):
    ann = f"count: 4, per process: 4, thinks: {thinks}, deterministic: false"
    scenario = write(f"""
        places: {{den: }}
        agents:
          ann: {{in: den, {ann}, {gated(python, "SELF.go")}}}
          bob: {{in: den, tasks: [wait: 4, look]}}
    """)
    words = [WITS, "run", scenario, "--out=run", "--pace=100", "--ticks=100000"]
    with subprocess.Popen(words) as launcher:
        wait_until(lambda: len(list(Path().glob("*.began"))) == 4)
        if thinks != "freely":  # The run then stands still, and the journal with it.
            wait_until(lambda: "bob: looks" in command("log", "run").stdout)
        size = journal_size()
        write("", "ann_2.go")
        wait_until(
            lambda: (
                "done" in command("log", "run").stdout
                if thinks == "freely"
                else journal_size() > size
            )
        )
        (agent,) = (pid for pid, line in children_of(launcher.pid).items() if "a.py" in line)
        os.kill(agent if victim == "agent" else launcher.pid, signal.SIGKILL)
        wait_until(lambda: not Path(f"/proc/{agent}/cwd").exists())
        for n in (1, 3, 4):
            write("", f"ann_{n}.go")
    if victim == "launcher":
        command("resume", "run")
    assert [len(Path(f"ann_{n}.began").read_text()) for n in range(1, 5)] == [2, 1, 2, 2]
    assert command("log", "run").stdout.count('"done"') == 4


SLOW_OFFICE = ["--set=agents.student.thinks=2", "--set=agents.student.count=12", "--ticks=500"]


@pytest.mark.parametrize("options", [["--per-process=5"], ["--set=snapshots=7"]])
def test_built_in_thinkers_have_one_digest_through_kills_forks_and_in_one_process(options):
    scenario = [CONFIGS / "campus.yaml", *SLOW_OFFICE, "--set=expect=[]"]
    whole = Run(*scenario)
    assert whole.log("done") and whole.log("has thought")
    result = result_after_kills(*scenario, *options, "--pace=300", seed=3)
    assert result["restarts"] > 0 and not result["diverged"] and result["digest"] == whole.digest
    assert whole.digest in command("fork", whole.folder, "--at=101").stdout
    stepped = wits.Simulation(whole.folder / "scenario.yaml").finish()
    assert stepped.digest == whole.digest and whole.digest in stepped.fork(101).digest


def test_thinkers_may_be_born_and_die_as_they_think():
    class Mayfly(wits.Agent):
        async def step(self, percept):
            await asyncio.sleep(self.random.below(3) / 500)
            self.say(f"{self.name} at {self.tick}")

    scenario = {
        "ticks": 60,
        "places": {"pond": None},
        "agents": {"fly": {"in": "pond", "count": 6, "thinks": 3, "attributes": {"alive": 1}}},
        "laws": {
            "death": {"when": "alive(F, 1)", "chance": 0.2, "effects": [{"remove": "F"}]},
            "birth": {"effects": [{"spawn": "fly"}]},
        },
    }
    run = wits.simulate(scenario, agents={"fly": Mayfly})
    assert run.result["refusals"] == 0 and len(run.messages) > 10
    assert all(
        text.startswith(f"{name} at") for name, text in run.messages[["agent", "text"]].values
    )
    assert wits.Simulation(scenario, agents={"fly": Mayfly}).finish().digest == run.digest


def test_a_budget_of_calls_ends_the_run_and_a_larger_one_lets_it_go_on():
    body = "\ndef step(self, percept): self.count_calls(2)"
    run = in_a_den("--set=calls=9", ann=f"wake: every tick, run: {python('a.py', body)}")
    assert [run.result[key] for key in ("ending", "ticks", "calls")] == ["budget spent", 5, 10]
    assert (
        json.loads(command("resume", run.folder, "--set=calls=20", "--json").stdout)["ticks"] == 10
    )


# Limit: What waits for an agent that is thinking
@pytest.mark.parametrize(("letters", "are_all_kept"), [(65, True), (200, False)])
def test_the_oldest_news_goes_when_too_much_waits(letters, are_all_kept):
    reader = "\ndef step(self, percept): self.note(str([m.id for m in percept.messages]))"
    writer = f"\ndef step(self, _):\n    if self.tick < {letters}: self.mail('x' * 60000, to='ann')"
    ann, bob = f"thinks: 210, run: {python('a.py', reader)}", python("b.py", writer)
    run = in_a_den(ticks=430, ann=ann, bob=f"wake: every tick, run: {bob}")
    ids = json.loads(remarks(run)[1].partition("ann: ")[2])
    assert ids == list(range(ids[0], letters + 1)) and (ids[0] == 1) == are_all_kept


def test_the_manuals_ponderer():
    write(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/thinking.md").read_text(), re.S)[1], "p.py"
    )
    run = in_a_den(ann="count: 20, per process: 20, run: [python3, p.py]")
    assert Counter(said["text"] for said in run.log("say")) == {"Eureka!": 20}


def test_an_async_step_that_fails_or_waits_for_a_tick_is_explained():
    program = python("a.py", "\nasync def step(self, percept): await self.sleep(1)")
    stderr = in_a_den("--set=restarts=0", ann=f"run: {program}", status=1).stderr
    assert "ann failed at tick 0" in stderr and "a step cannot wait" in stderr


@pytest.mark.parametrize("slow", ["learner", "instructor"])
def test_a_slow_agent_only_learns_or_teaches_more_slowly(slow):
    run = Run(CONFIGS / "office.yaml", f"--set=agents.{slow}.thinks=10", "--ticks=20000")
    assert len(run.log("learn")) == 5


def test_a_slow_askers_time_limit_starts_when_its_message_leaves():
    body = "\nasync def main(self): self.note((await self.ask('?', to='bob', within=2)).act)"
    run = in_a_den(ann=f"thinks: 10, run: {python('a.py', body)}", bob="")
    assert remarks(run)[-1] == "22 ann: not understood"


def test_a_simulation_steps_on_while_its_classes_think():
    gate = threading.Event()

    class Slow(wits.Agent):
        async def step(self, percept):
            await asyncio.to_thread(gate.wait)
            self.say("done")

    scenario = {"ticks": 9, "places": {"den": None}, "agents": {"ann": {"in": "den", "thinks": 5}}}
    simulation = wits.Simulation(scenario, agents={"ann": Slow})
    simulation.step(5)
    gate.set()
    assert list(simulation.finish().messages["tick"]) == [6]
