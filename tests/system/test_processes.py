"""A run's processes: who they are, and that none outlives it."""

import os
import pty
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from harness import (
    BUILD,
    CONFIGS,
    PATIENCE_SECONDS,
    WITS,
    Run,
    children_of,
    play,
    wait_until,
    wits,
    write,
)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


class EndlessRun:
    def __init__(self, *options):
        command = [WITS, "run", CONFIGS / "barrier.yaml", "--ticks", "1000000000", "--out", "run"]
        self.launcher = subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True)
        log = [WITS, "log", "run"]
        wait_until(lambda: b"starts" in subprocess.run(log, capture_output=True).stdout)
        self.commands = children_of(self.launcher.pid)
        self.socket = Path(self.commands[self.pid_of("world")][3].removeprefix("ipc://"))

    def pid_of(self, word):
        [pid] = [pid for pid, words in self.commands.items() if word in words]
        return pid

    def ending(self):
        """The launcher's status and last words, once nothing of the run is left."""
        stderr = self.launcher.communicate(timeout=PATIENCE_SECONDS)[1]
        wait_until(lambda: not any(map(is_alive, self.commands)))
        assert not self.socket.parent.exists()
        return self.launcher.returncode, stderr


@pytest.fixture
def endless():
    runs = []
    yield lambda *options: runs.append(EndlessRun(*options)) or runs[-1]
    for run in runs:
        run.launcher.kill()
        run.launcher.communicate()


def test_twenty_agents_are_twenty_processes_and_ctrl_c_ends_them_all(endless):
    run = endless()
    roles = sorted(" ".join(words[:2]) for words in run.commands.values())
    assert roles == ["wits agent"] * 20 + ["wits broker", "wits world"]
    assert run.socket.parent.stat().st_mode & 0o077 == 0
    assert (
        "another run is using run"
        in wits("run", CONFIGS / "kitchen.yaml", "--out", "run", status=2).stderr
    )
    run.launcher.send_signal(signal.SIGINT)
    status, stderr = run.ending()
    assert status == 1 and "interrupted at tick" in stderr
    assert wits("log", "run").stderr == ""


def test_a_killed_launcher_takes_even_stopped_processes_with_it(endless):
    run = endless()
    for word in ("idler_3", "world", "broker"):
        os.kill(run.pid_of(word), signal.SIGSTOP)
    run.launcher.kill()
    assert run.ending()[0] == -signal.SIGKILL
    assert wits("log", "run").stderr == ""


@pytest.mark.parametrize(
    ("word", "name"), [("broker", "the broker"), ("world", "the world"), ("idler_7", "idler_7")]
)
def test_a_killed_process_is_named(endless, word, name):
    run = endless("--set", "deadline=none", "--set", "on failure=fail")
    os.kill(run.pid_of(word), signal.SIGKILL)
    status, stderr = run.ending()
    assert status == 1 and f"{name} was killed by signal 9" in stderr
    assert "idler_7: joins in field" in wits("log", "run").stdout


@pytest.mark.parametrize(("word", "name"), [("world", "the world"), ("idler_7", "idler_7")])
def test_a_frozen_process_is_named_at_its_deadline(endless, word, name):
    run = endless("--set", "deadline=1", "--set", "on failure=fail")
    os.kill(run.pid_of(word), signal.SIGSTOP)
    status, stderr = run.ending()
    assert status == 1 and f"{name} did not answer within its deadline of 1 s" in stderr


def test_two_runs_at_once_do_not_disturb_each_other(endless):
    alone = Run(CONFIGS / "kitchen.yaml").digest
    other = endless()
    assert Run(CONFIGS / "kitchen.yaml").digest == alone
    assert other.launcher.poll() is None


@pytest.mark.parametrize(("hard", "status"), [(40, 2), (52, 0)])
def test_descriptors_are_raised_or_reported_before_anything_starts(hard, status):
    done = wits(
        *("run", CONFIGS / "barrier.yaml", "--ticks", 3),
        status=status,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, hard)),
    )
    assert (
        ("needs 52 file descriptors" in done.stderr) == (not Path("runs").exists()) == (status == 2)
    )


def test_a_journal_that_cannot_be_written_stops_the_run():
    done = wits(
        *("run", CONFIGS / "barrier.yaml", "--ticks", 10**9, "--per-process", 20),
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)),
    )
    assert "journal: File too large" in done.stderr


def test_a_run_never_overwrites_a_folder():
    keepsake = write("mine", "run/notes.txt")
    assert "not empty" in wits("run", CONFIGS / "kitchen.yaml", "--out", "run", status=2).stderr
    assert list(Path("run").iterdir()) == [keepsake]


def test_a_crashing_program_is_quoted_and_its_own_children_are_ended():
    script = "sleep 1000 & echo $! > pid; echo out of cheese; exit 3"
    run = play(
        f"places: {{den: }}\nagents: {{ann: {{in: den, run: [sh, -c, '{script}']}}}}", status=1
    )
    assert "ann exited with status 3" in run.stderr and "out of cheese" in run.stderr
    wait_until(lambda: not is_alive(int(Path("pid").read_text())))


def test_each_agent_has_its_own_log_and_a_c_program_can_take_a_seat():
    run = play(
        f"places: {{den: }}\nagents: {{g: {{count: 2, in: den, run: ['{BUILD}/wits-greeter']}}}}"
    )
    assert run.output_of("g_1") == "g_1 heard g_2 say: Hello!\n"
    assert run.output_of("g_2") == "g_2 heard g_1 say: Hello!\n"


def test_processes_started_by_hand_give_the_same_digest():
    scenario = CONFIGS / "kitchen.yaml"
    command = [WITS, "broker", scenario, "--listen", "tcp://127.0.0.1:*"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as broker:
        lines = [broker.stdout.readline() for _ in range(4)]
        environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
        clients = [subprocess.Popen(line, shell=True, env=environment) for line in lines[1:]]
        assert [client.wait(PATIENCE_SECONDS) for client in clients] == [0, 0, 0]
        assert Run(scenario).digest in broker.stdout.read()
    assert broker.returncode == 0


def test_progress_shows_on_a_terminal_only():
    options = ("run", CONFIGS / "barrier.yaml", "--ticks", "5000", "--per-process", "20")
    assert wits(*options).stderr == ""
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run([WITS, *options], stderr=terminal, env=environment, check=True)
    assert re.search(rb"tick \d+ of 5000", os.read(screen, 4096))
    os.close(screen)
    os.close(terminal)
