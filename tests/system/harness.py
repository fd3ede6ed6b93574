"""Runs the real `wits` command, and reads what it leaves behind."""

import contextlib
import json
import os
import random
import signal
import subprocess
import textwrap
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build"))
WITS = BUILD / "wits"
CONFIGS = ROOT / "configs"
PATIENCE_SECONDS = 120


def shared(path):
    found = ROOT.parent / "shared" / path
    if not found.exists():
        pytest.skip(f"../shared/{path} is absent")
    return found


def wits(*arguments, status=0, **options):
    done = subprocess.run(
        [WITS, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        **options,
    )
    assert done.returncode == status and "Sanitizer" not in done.stderr, done.stdout + done.stderr
    return done


def write(text, name="scenario.yaml"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"))
    return path


class Run:
    """A finished run. Its expectations were met, unless `status` says otherwise."""

    def __init__(self, scenario, *options, status=0):
        done = wits("run", scenario, "--json", *options, status=status)
        self.result = json.loads(done.stdout)
        self.stderr = done.stderr
        self.folder = Path(self.result["run"])
        self.digest = self.result["digest"]

    def log(self, kind=None, agent=None):
        lines = wits("log", self.folder, "--json").stdout.splitlines()
        entries = map(json.loads, lines)
        return [e for e in entries if kind in (None, e["kind"]) and agent in (None, e["agent"])]

    def mind(self, agent):
        return json.loads(wits("mind", self.folder, agent, "--json").stdout)

    def output_of(self, agent):
        return (self.folder / "logs/agents" / f"{agent}.log").read_text()

    def rooms_entered(self, agent, after=-1):
        places = [e["place"] for e in self.log("enter", agent) if e["tick"] > after]
        return [place for place in places if place != "hallway"]


def play(text, *options, status=0):
    return Run(write(text), *options, status=status)


def wait_until(condition):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < give_up_at, "waited in vain"
        time.sleep(0.01)
    return found


def children_of(parent):
    """The command line of each child."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rsplit(")", 1)[1].split()[1]) == parent:
                words = (stat.parent / "cmdline").read_text().strip("\0").split("\0")
                found[int(stat.parent.name)] = words
    return found


def result_after_kills(*arguments, seed):
    """Runs a scenario, and six times kills its world or one of its agents' processes."""
    dice, journal = random.Random(seed), Path("run/journal")
    command = [WITS, "run", *arguments, "--set=restarts=1000", "--out=run", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        for _ in range(6):
            wait_until(lambda: journal.exists() or run.poll() is not None)
            size = journal.stat().st_size
            wait_until(lambda size=size: journal.stat().st_size > size or run.poll() is not None)
            family = children_of(run.pid).items()
            victims = [pid for pid, words in family if words[1:2] not in (["broker"], ["run"])]
            if victims:
                os.kill(dice.choice(victims), signal.SIGKILL)
        return json.loads(run.communicate()[0])
