"""Faults in an agent's own save and restore code cost time, and never the result."""

from pathlib import Path

import pytest
from harness import play, write

AGENT = """
    import os, shutil, wits

    class Counter(wits.Agent):
        def start(self):
            self.count = 0

        def step(self, percept):
            if self.tick == 17 and os.path.exists("die"):
                os.remove("die")
                if self.settings["fault"] == "deleted":
                    shutil.rmtree("run/snapshots")
                os._exit(1)
            self.count += 1
            self.say(str(self.count))

        def save(self):
            assert self.settings["fault"] != "save"
            return bytes([self.count])

        def restore(self, state):
            assert self.settings["fault"] != "restore"
            self.count = 0 if self.settings["fault"] == "forgetful" else state[0]

    wits.run(Counter)
"""


def run_with(fault, *options, trust=True):
    write(AGENT, "agent.py")
    program = f"run: python3 agent.py, trust save: {trust}, settings: {{fault: {fault}}}"
    agent = f"{{in: den, wake: every tick, {program}}}"
    return play(f"ticks: 30\nsnapshots: 5\nplaces: {{den: }}\nagents: {{ann: {agent}}}", *options)


@pytest.mark.parametrize(
    ("fault", "restarts", "source"),
    [
        ("none", 1, "its snapshot of tick 15"),
        ("deleted", 1, "its start"),
        ("save", 3, "its start"),
        ("restore", 2, "its start"),
        ("forgetful", 2, "its start"),
    ],
)
def test_the_agent_comes_back(fault, restarts, source):
    Path("die").touch()
    run = run_with(fault, "--out", "run")
    assert run.result["restarts"] == restarts and not run.result["timing_touched"]
    assert source in run.log("recovered")[-1]["detail"]
    assert run.digest == run_with("none").digest


@pytest.mark.parametrize("fault", ["none", "save", "restore", "forgetful"])
def test_a_save_that_is_not_trusted_is_not_used(fault):
    Path("die").touch()
    run = run_with(fault, "--out", "run", trust=False)
    assert run.result["restarts"] == 1 and "its start" in run.log("recovered")[-1]["detail"]
    assert run.digest == run_with("none").digest
