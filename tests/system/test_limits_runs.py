"""The limits of runs and clusters. Those on what a peer sends are in tests/unit/test_broker.c."""

import json
import os
import re
import resource
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from harness import WITS, wait_until, write
from limits import MIB, WITHIN, Refused, apply_caps, assert_refused, capped, limit, padded, run

LOOKS = "places: {den: }\nagents: {ann: {in: den, tasks: look}}\nexpect: look(_, ann, den)\n"


def with_descriptors(most, *arguments, **options):
    def restrict():
        apply_caps()
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    return capped(*arguments, "--out=run", preexec_fn=restrict, **options)


def crowd(count):
    return write(f"places: {{den: }}\nagents: {{a: {{in: den, count: {count}, tasks: look}}}}")


def stop_for_descriptors(processes, *arguments):
    """For runs too large to start: the count is accepted, and the next check ends them."""
    try:
        with_descriptors(64, *arguments)
    except Refused as refusal:
        if f"needs {processes + 32} file descriptors" not in str(refusal):
            raise
    else:
        pytest.fail("it ran")


@limit("Agent processes", "20,000", "at most 20000 processes; use --per-process")
def test_processes(n):
    stop_for_descriptors(n, "run", crowd(n), "--per-process=1")


@limit("Agent processes", "32", "needs 41 file descriptors", (8, 9))
def test_descriptors(n):
    with_descriptors(40, "run", crowd(n))


@limit("`--pace`; `--jitter`", "1,000", "0.001 to 1000")
def test_pace(n):
    run(LOOKS, "--pace", n)


@limit("`--pace`; `--jitter`", "1,000", "0 to 1000")
def test_jitter(n):
    run("places: {den: }", "--jitter", n)


# Limit: Questions answered in a tick
@pytest.mark.parametrize(("askers", "answers"), [(32, [32]), (33, [32, 1]), (300, [32] * 9 + [12])])
def test_an_agent_answers_32_questions_in_a_tick_and_the_rest_later(askers, answers):
    scenario = f"""
        places: {{den: {{area: [0, 0, 1, 1]}}}}
        world: {{company: 99}}
        agents:
          bob: {{in: den}}
          ann: {{in: den, count: {askers}, tasks: [{{ask: key, to: bob}}, wait: 3]}}
    """
    run(scenario, "--per-process=99")
    entries = map(json.loads, capped("log", "run", "--json").stdout.splitlines())
    said = Counter((each["tick"], each["act"]) for each in entries if each["kind"] == "say")
    assert [count for (_, act), count in said.items() if act != "query"] == answers


@limit("What an agent inherits with `--minds`", "6 MiB", "limit of 6 MiB", (27000, 29500), WITHIN)
def test_an_inheritance(n):
    """Each rate takes some 220 bytes."""
    scenario = write(LOOKS.replace("tasks:", "knows: {seen: {kitchen: {cup: 2}}}, tasks:"))
    capped("run", scenario, "--out=old")
    with closing(sqlite3.connect("old/minds.sqlite")) as minds, minds:
        minds.row_factory = sqlite3.Row
        rate = dict(minds.execute("SELECT * FROM rates").fetchone())
        minds.executemany(
            f"INSERT INTO rates VALUES ({', '.join(f':{column}' for column in rate)})",
            (
                rate | {"place_type": "kitchen", "thing_type": f"t{each:0199}"}
                for each in range(n - 1)
            ),
        )
    assert f"{n} rates" in capped("run", scenario, "--minds=old", "--out=run").stderr


@limit("A question to `wits why`", "32", "may have 32 words")
def test_a_question(n):
    capped("run", write(LOOKS), "--out=old")
    assert "look" in capped("why", "old", "ann", *["look"] * n).stdout


def on_loopback(*options):
    return "run", write(LOOKS), "--listen=tcp://127.0.0.1:*", *options


@limit("`--workers`", "10,000", "1 to 10000")
def test_workers(n):
    stop_for_descriptors(n, *on_loopback("--workers", n))


def run_on_a_worker(scenario, *options):
    words = [WITS, "run", write(scenario), "--out=run", "--listen=tcp://127.0.0.1:*", "--workers=1"]
    said = Path("said")
    with (
        said.open("w") as out,
        subprocess.Popen([*words, *options], stderr=out, preexec_fn=apply_caps) as broker,
    ):
        address = r"tcp://127\.0\.0\.1:\d+"
        wait_until(lambda: re.search(address, said.read_text()) or broker.poll() is not None)
        if broker.returncode == 2:
            raise Refused(said.read_text())
        home = os.environ | {"XDG_CACHE_HOME": str(Path("cache").resolve())}
        capped("worker", "--broker", re.search(address, said.read_text())[0], env=home)
    assert broker.returncode == 0, said.read_text()


@limit("`--wait`, `--patience`", "a week", "1 to 604800")
def test_waiting(n):
    run_on_a_worker(LOOKS, f"--wait={n}", f"--patience={n}")


@pytest.mark.parametrize("option", ["--wait=0.9", "--patience=0.9", "--patience=604801"])
def test_other_waits_that_are_out_of_range(option):
    assert_refused(lambda: capped(*on_loopback("--workers=1", option)), "1 to 604800")


@limit("A host file or a key file", "1 MiB", "limit of 1 MiB")
def test_a_host_file(n):
    write('#!/bin/sh\necho "was given $*"; exit 1', "bin/mpirun").chmod(0o755)
    launch = "--launcher=mpirun", "--hostfile", padded("hosts", "localhost\n", n), "--out=run"
    mock = os.environ | {"PATH": str(Path("bin").resolve())}
    assert "was given" in capped(*on_loopback(*launch), status=1, env=mock).stderr


@limit("A host file or a key file", "1 MiB", "limit of 1 MiB")
def test_a_key_file(n):
    allowed = write(f"workers: [{capped('keygen', 'my.key').stdout.strip()}]", "allowed.yaml")
    padded("my.key", Path("my.key").read_text(), n, " ")
    capped(*on_loopback("--key=my.key", "--allow", allowed, "--out=run"))


# Limit: An agent's output on a worker
@pytest.mark.parametrize("size", [4 * MIB - 1000, 64 * MIB])
def test_output_on_a_worker_comes_home_or_is_counted(size):
    script = f"truncate -s {size} /dev/stdout; exec $0 agent"  # All at once.
    program = json.dumps(["sh", "-c", script, str(WITS)])
    run_on_a_worker(LOOKS, "--set", f"agents.ann.run={program}")
    log = Path("run/logs/agents/ann.log").read_text()
    left_out = sum(map(int, re.findall(r"\[(\d+) bytes of output were left out\]", log)))
    assert log.count("\0") + left_out == size and (left_out > 0) == (size > 4 * MIB)
