"""Terminals, pipes, and streams that are closed or full."""

import json
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from harness import CONFIGS, PATIENCE_SECONDS, WITS, Run, wits, write

# Its warning is printed before the run starts.
SCENARIO = """
    places: {den: , hall: {doors: den}}
    objects: [{type: blorvex, in: den, count: 3}]
    agents: {ann: {in: den, tasks: explore}}
"""


def with_streams(redirection, *words):
    """Descriptor 0 is a pipe whose reader has left, for the redirection to use."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        command = ["sh", "-c", f'exec "$@" {redirection} </dev/null', "-", WITS, *words]
        return subprocess.run(
            command, stdin=pipe, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )


def on_a_terminal(*words, **variables):
    screen, terminal = pty.openpty()
    environment = os.environ | variables
    with subprocess.Popen([WITS, *words], stdout=terminal, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
    assert run.returncode == 0, shown
    return shown.decode()


def test_a_run_gives_the_warnings_of_check_once_each():
    warned = wits("check", write(SCENARIO)).stderr
    assert warned.count('no source says what "blorvex" is') == 1
    assert Run("scenario.yaml").stderr == warned


def test_a_concept_that_agents_may_inherit_is_not_warned_of():
    words = ["run", CONFIGS / "new-office.yaml", "--ticks", 1, "--set", "expect=[]"]
    assert "no theory here defines it" in wits(*words, "--out", "first").stderr
    assert "no theory here" not in wits(*words, "--minds", "first").stderr


def test_a_run_in_a_pipe_prints_its_account_and_nothing_else():
    done = wits("run", CONFIGS / "kitchen.yaml")
    assert done.stderr == "" and "Expectations met" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize("command", ["run --pace 20 --ticks 8", "sweep --seeds 1..2 --out s"])
def test_a_terminal_gets_no_colour_and_a_dumb_one_no_control_at_all(command):
    words = [*command.split(), write(SCENARIO)]
    shown = on_a_terminal(*words, TERM="xterm", NO_COLOR="1")
    assert set(re.findall(r"\x1b\[[0-9;]*.", shown)) == {"\x1b[K"}
    assert "\x1b" not in on_a_terminal(*words, TERM="dumb")


def test_a_log_ends_quietly_when_its_reader_leaves():
    done = with_streams(">&0", "log", Run(write(SCENARIO)).folder)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


@pytest.mark.parametrize("words", [["--version"], ["examples"], ["kb", "place", "kitchen"]])
def test_a_result_that_cannot_be_written_is_a_failure(words):
    done = with_streams(">/dev/full", *words)
    assert (
        done.returncode == 1 and done.stderr == "cannot write the result: No space left on device\n"
    )


@pytest.mark.parametrize(
    ("redirection", "status", "complaint"),
    [
        ("2>&0", 0, None),
        ("2>&-", 0, None),
        ("2>/dev/full", 0, None),
        (">&0", -signal.SIGPIPE, None),
        (">&0 2>&0", -signal.SIGPIPE, None),
        (">&-", 1, "Bad file descriptor"),
        (">&- 2>&-", 1, None),
        (">/dev/full", 1, "No space left on device"),
    ],
)
def test_a_run_is_saved_whole_whatever_becomes_of_its_streams(redirection, status, complaint):
    done = with_streams(redirection, "run", write(SCENARIO), "--out", "run")
    assert done.returncode == status
    complaints = [line for line in done.stderr.splitlines() if "warning" not in line]
    assert complaints == [f"cannot write the result: {complaint}"] * bool(complaint)
    digest = json.loads(Path("run/result.json").read_text())["digest"]
    assert digest in wits("replay", "run").stdout and Path("run/minds.sqlite").exists()


def test_a_failed_expectation_is_reported_though_stdout_is_closed():
    done = with_streams(">&0", "run", write(SCENARIO), "--set", "expect=['take(_, ann, _, _)']")
    assert done.returncode == 1 and "take(_, ann" in done.stderr


def test_a_sweep_outlives_its_reader():
    with_streams(">&0 2>&0", "sweep", write(SCENARIO), "--seeds", "1..2", "--out", "sweep")
    assert len(Path("sweep/results.csv").read_text().splitlines()) == 3
