"""Runs end as they would have, whatever happens to their processes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, ROOT, WITS, Run, children_of, wait_until, wits, write
from journals import records_of

FRAGILE = json.dumps(
    [sys.executable, str(ROOT / "tests/system/fragile.py"), str(BUILD / "schemas")]
)
REPLY = 8  # Its number in Record.
SCENARIO = f"""
    ticks: 12
    snapshots: 4
    places: {{study: , kitchen: {{doors: study}}}}
    objects: [{{type: banana, in: kitchen}}]
    agents:
      ann: {{in: study, tasks: [fetch: banana]}}
      odd: {{in: study, wake: every tick, run: {FRAGILE}}}
      even: {{in: study, wake: every tick, run: {FRAGILE}, run in: even}}
"""


def run(*options, mishaps=(), status=0):
    Path("even").mkdir(exist_ok=True)
    for mishap in mishaps:
        Path(mishap).touch()
    return Run(write(SCENARIO), *options, status=status)


def pid_of(role, launcher):
    [pid] = [pid for pid, words in children_of(launcher.pid).items() if words[1:2] == [role]]
    return pid


def ticks_in(output, word):
    lines = [line.split()[1:] for line in output.splitlines() if line.startswith(word)]
    return [int(tick) for line in lines for tick in line]


@pytest.mark.parametrize(
    "mishaps",
    [["exit-0"], ["exit-9", "even/exit-9", "exit-10"], ["answer-and-exit-5"], ["hang-6"]],
    ids=" ".join,
)
def test_an_agent_without_snapshots_is_fed_its_past(mishaps):
    deadline = ["--set", "agents.odd.deadline=1"] if "hang-6" in mishaps else []
    disturbed = run(*deadline, mishaps=mishaps)
    assert disturbed.result["restarts"] >= len(mishaps) and not disturbed.result["timing_touched"]
    assert "restarting it" in disturbed.stderr and disturbed.log("restart", "odd")
    wits("diff", run().folder, disturbed.folder)


def test_a_client_that_names_its_own_address_can_come_back(monkeypatch):
    monkeypatch.setenv("IDENTITY", "me")
    scenario = write(
        f"places: {{den: }}\nagents: {{odd: {{in: den, wake: every tick, run: {FRAGILE}}}}}"
    )
    Path("exit-3").touch()
    assert Run(scenario, "--ticks", 9).result["restarts"] == 1


def test_restarts_have_a_limit_and_the_run_resumes_once_the_fault_is_mended():
    failed = run("--set", "restarts=2", mishaps=["always-exit-7"], status=1)
    assert re.search(r"at tick 7, odd exited with status 7.*\(after 2 restarts\)", failed.stderr)
    Path("always-exit-7").unlink()
    result = json.loads(wits("resume", failed.folder, "--json").stdout)
    assert (result["restarts"], result["resumes"], result["digest"]) == (2, 1, run().digest)


def test_a_run_that_goes_on_without_an_agent_says_so_and_replays_and_resumes():
    short = run("--set", "on failure=continue", "--ticks", 8, mishaps=["exit-2"])
    assert short.result["lost"] == ["odd"] and short.result["timing_touched"]
    assert "Timing has touched this result" in wits("resume", short.folder, "--ticks", 12).stdout
    assert ticks_in(short.output_of("odd"), "asked:") == [0, 1]
    whole = run("--set", "on failure=continue", mishaps=["exit-2"])
    assert json.loads(wits("replay", short.folder, "--json").stdout)["digest"] == whole.digest


def test_an_agent_that_decides_otherwise_is_reported_and_its_past_stands():
    fickle = run("--set", "agents.odd.settings={fickle: true}", mishaps=["exit-5"])
    assert fickle.result["diverged"] == ["odd"] and fickle.result["timing_touched"]
    assert "odd decided otherwise at tick 0" in fickle.stderr
    assert fickle.digest in wits("replay", fickle.folder).stdout


PERSON = ["--set=agents.odd.deterministic=false", "--set=agents.odd.settings={fickle: true}"]


def test_a_seat_that_is_not_deterministic_is_told_its_past_and_never_asked_twice():
    person = run(*PERSON, mishaps=["exit-5"])
    assert ticks_in(person.output_of("odd"), "asked:") == list(range(12))
    assert ticks_in(person.output_of("odd"), "told:") == list(range(5))
    assert person.result["timing_touched"] and person.result["diverged"] == []


def test_nor_is_it_when_the_broker_dies_before_the_others_have_answered():
    write("", "even/dawdle-6")
    command = [WITS, "run", write(SCENARIO), *PERSON, "--out", "run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as launcher:
        wait_until(Path("even/dawdling").exists)
        wait_until(lambda: "asked: 6" in Path("run/logs/agents/odd.log").read_text())
        wait_until(lambda: sum(r[0] >> 3 == REPLY for r in records_of(Path("run/journal"))) == 7)
        os.kill(pid_of("broker", launcher), signal.SIGKILL)
        assert "the broker was killed" in launcher.stderr.read()
    wits("resume", "run")
    output = Path("run/logs/agents/odd.log").read_text()
    assert ticks_in(output, "asked:") == list(range(12))
    assert ticks_in(output, "told:") == list(range(7))


def test_ctrl_c_and_resume_give_the_same_run():
    write("", "even/dawdle-6")
    with subprocess.Popen(
        [WITS, "run", write(SCENARIO), "--out", "run"], stderr=subprocess.PIPE
    ) as launcher:
        wait_until(Path("even/dawdling").exists)
        assert "still going" in wits("resume", "run", status=2).stderr
        launcher.send_signal(signal.SIGINT)
        assert b"interrupted at tick 6; `wits resume run`" in launcher.stderr.read()
    wits("resume", "run")
    wits("diff", "run", run().folder)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("target", "sign"),
    [("agent", "STOP"), ("world", "KILL"), ("broker", "KILL"), ("launcher", "STOP")],
)
def test_a_few_trials_of_chaos(target, sign):
    options = ["--trials=2", "--jobs=1", "--ticks=400", "--scenarios", "office", "playground"]
    command = [
        sys.executable,
        ROOT / "tests/bench/chaos.py",
        *options,
        "--targets",
        target,
        "--signals",
        sign,
    ]
    figures = json.loads(subprocess.check_output(command).splitlines()[-1])
    assert (figures["identical"], figures["orphans"]) == (2, 0)


def test_a_built_in_agent_and_the_world_come_back_from_their_snapshots():
    short = Run(
        CONFIGS / "playground.yaml", "--ticks", 500, "--set", "snapshots=100", "--set", "expect=[]"
    )
    journal = short.folder / "journal"
    size = journal.stat().st_size
    command = [WITS, "resume", short.folder, "--ticks", "100000000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as launcher:
        wait_until(lambda: journal.stat().st_size > 2 * size)
        for pid in [pid_of(role, launcher) for role in ("agent", "world")]:
            os.kill(pid, signal.SIGKILL)
        lines = iter(launcher.stderr.readline, "")
        back = [next(line for line in lines if "is back" in line) for _ in range(2)]
        launcher.terminate()
    assert all(re.search(r"from its snapshot of tick \d+00 and", line) for line in back)
