"""One policy in every language, and the projects that `wits new` writes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT, play, wits, write

EXAMPLES = ROOT / "agents/examples"


def digest_with(command, *options):
    rambler = {"in": "hall", "count": 3, "run": [str(word) for word in command]}
    places = {"hall": None, "Küche": {"doors": "hall"}, "den": {"doors": "hall"}}
    return play(json.dumps({"places": places, "agents": {"ray": rambler}}), *options).digest


def built_in_go():
    if not shutil.which("go"):
        pytest.skip("Go is absent")
    subprocess.run([EXAMPLES / "go/build.sh", "rambler"], check=True)
    return [Path("rambler").resolve()]


@pytest.mark.parametrize(
    "prepare",
    [
        built_in_go,
        lambda: ["python3", EXAMPLES / "rambler.py"],
        lambda: ["node", EXAMPLES / "rambler.mjs"],
    ],
    ids=["go", "python", "js"],
)
def test_a_rambler_conforms_and_gives_the_digest_of_the_one_in_c(prepare):
    command = prepare()
    assert wits("conform", "--", *command).stdout.count("ok    ") == 6
    in_c = [BUILD / "wits-rambler"]
    assert digest_with(command, "--per-process", 2) == digest_with(in_c)
    assert digest_with(in_c, "--seed", 2) != digest_with(in_c)


@pytest.mark.parametrize("language", ["c", "python", "js"])
def test_a_new_project_runs_by_the_commands_that_it_prints(language):
    commands = wits("new", "--lang", language, "Ann's agent").stdout
    done = subprocess.run(["bash", "-e"], input=commands, capture_output=True, text=True)
    assert "Expectations met: 1 of 1" in done.stdout, done.stdout + done.stderr


def test_a_new_project_overwrites_nothing():
    write("mine", "here/agent.c")
    assert "not empty" in wits("new", "--lang", "c", "here", status=2).stderr
    assert Path("here/agent.c").read_text() == "mine"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("def stop(self): raise OSError('disk full')", "OSError: disk full"),
        ("def start(self): raise OSError('x' * 50000)", "OSError: xxx"),
    ],
)
def test_a_late_or_long_failure_reaches_the_user_with_its_agent(body, told):
    lines = ["import wits", "class A(wits.Agent):", " def step(self, _): self.finish()", f" {body}"]
    write("\n".join([*lines, "wits.run(A)"]), "agent.py")
    run = play("places: {den: }\nagents: {ann: {in: den, run: python3 agent.py}}", status=1)
    assert "ann failed at tick" in run.stderr and told in run.stderr and len(run.stderr) < 5000
