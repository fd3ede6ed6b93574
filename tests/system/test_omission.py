"""The journal of a crowd leaves its percepts out, and whatever needs them still gets them."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import WITS, Run, wait_until, wits, write
from journals import records_of, rewrite
from test_recovery import FRAGILE, pid_of, ticks_in

HASH = b"\xa2\x01\x10"  # The tag and length of `percepts_hash` in a Batch.
BATCH = 2  # Its number in Record.
CROWD = f"""
    ticks: 14
    places: {{hall: {{area: [0, 0, 40, 40]}}, den: {{doors: hall}}}}
    objects: [{{type: pebble, count: 40, in: hall, attributes: {{shine: 0}}}}]
    agents:
      guest: {{count: 400, in: hall, tasks: [wander]}}
      odd: {{in: hall, wake: every tick, run: {FRAGILE}}}
    laws:
      shine: {{when: "type(P, pebble), tick(T)", effects: [{{set: P, to: {{shine: T}}}}]}}
"""
SNAPSHOTS = pytest.mark.parametrize("snapshots", ["none", "4"])


def crowd(*options, status=0):
    return Run(write(CROWD), *options, status=status)


def is_hashed(record):
    return record[0] >> 3 == BATCH and record.count(HASH) == 1


def with_another_hash(record):
    before, _, after = record.partition(HASH)
    return [before + HASH + bytes(16) + after[16:] if is_hashed(record) else record]


def test_it_replays_and_compares():
    first = crowd()
    assert sum(map(is_hashed, records_of(first.folder / "journal"))) >= 10
    assert first.digest in wits("replay", first.folder).stdout
    wits("diff", first.folder, crowd("--set", "snapshots=3", "--per-process", 150).folder)
    assert wits("diff", first.folder, crowd("--seed", 2).folder, status=1).stdout


def test_a_replay_finds_a_hash_that_was_changed():
    run = crowd()
    rewrite(run.folder / "journal", with_another_hash)
    assert "percepts" in wits("replay", run.folder, status=1).stderr


@SNAPSHOTS
@pytest.mark.parametrize("mishaps", [["exit-1"], ["exit-9", "exit-10"], ["answer-and-exit-8"]])
def test_the_world_gives_a_restarted_agent_its_past(snapshots, mishaps):
    for mishap in mishaps:
        Path(mishap).touch()
    disturbed = crowd("--set", f"snapshots={snapshots}")
    assert disturbed.result["restarts"] == len(mishaps) and not disturbed.result["timing_touched"]
    wits("diff", disturbed.folder, crowd().folder)


@SNAPSHOTS
@pytest.mark.parametrize("roles", ["agent", "world", "agent world", "broker"])
def test_any_process_can_be_killed(snapshots, roles):
    Path("dawdle-10").touch()
    command = [WITS, "run", write(CROWD), f"--set=snapshots={snapshots}", "--per-process=400"]
    with subprocess.Popen([*command, "--out=run"], stderr=subprocess.PIPE, text=True) as launcher:
        wait_until(Path("dawdling").exists)
        victims = [pid_of(role, launcher) for role in roles.split()]
        for pid in [*victims, int(Path("dawdling").read_text())]:
            os.kill(pid, signal.SIGKILL)
        launcher.stderr.read()
    assert launcher.returncode == (roles == "broker")
    result = json.loads(wits("resume", "run", "--json").stdout)
    assert not result["timing_touched"]
    wits("diff", "run", crowd().folder)


@SNAPSHOTS
@pytest.mark.parametrize("ticks", [7, 8])
def test_it_resumes_and_forks(snapshots, ticks):
    whole = crowd()
    short = crowd("--set", f"snapshots={snapshots}", "--ticks", ticks)
    wits("resume", short.folder, "--ticks", 14)
    wits("diff", short.folder, whole.folder)
    wits("fork", whole.folder, "--at", ticks, "--out", "fork")
    assert json.loads(Path("fork/result.json").read_text())["digest"] == whole.digest


def test_a_seat_that_is_not_deterministic_is_told_its_past():
    Path("exit-9").touch()
    person = crowd("--set=agents.odd.deterministic=false")
    assert ticks_in(person.output_of("odd"), "told:") == list(range(9))
    assert ticks_in(person.output_of("odd"), "asked:") == list(range(14))
