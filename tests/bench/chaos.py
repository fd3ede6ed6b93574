"""Kills or stops a random process of a run at a random moment, and compares how the run ends."""

import argparse
import contextlib
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measure import ROOT, WITS, children_of, is_alive, report

SCENARIOS = ["inn", "office", "playground", "polyglot", "wolf-sheep"]
TARGETS = ["agent", "world", "broker", "launcher"]
PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Ending:
    status: int
    digest: str
    agent_steps: int
    minds: tuple[str, ...]


@dataclass(frozen=True)
class Baseline:
    command: list[str]
    seconds: float
    ending: Ending


@dataclass(frozen=True)
class Trial:
    number: int
    fault: str
    recovery: str
    identical: bool
    orphans: int


def ending_of(folder: Path, status: int) -> Ending:
    result = json.loads((folder / "result.json").read_text())
    with contextlib.closing(sqlite3.connect(folder / "minds.sqlite")) as minds:
        return Ending(status, result["digest"], result["agent_steps"], tuple(minds.iterdump()))


def start(command: list[str], folder: Path) -> tuple["subprocess.Popen[bytes]", float]:
    """Returns the launcher, and the time from which there was a run to disturb."""
    with folder.with_suffix(".out").open("w") as out:
        launcher = subprocess.Popen([*command, "--out", folder], stdout=out, stderr=out)
    while not (folder / "run.json").exists() and launcher.poll() is None:
        time.sleep(0.001)
    return launcher, time.monotonic()


def run_undisturbed(scenario: str, options: list[str]) -> Baseline:
    command = [str(WITS), "run", str(ROOT / f"configs/{scenario}.yaml"), *options]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        launcher, began = start(command, folder)
        status = launcher.wait(PATIENCE_SECONDS)
        if not (folder / "result.json").exists():
            sys.exit(folder.with_suffix(".out").read_text())
        return Baseline(command, time.monotonic() - began, ending_of(folder, status))


def role_of(words: list[str]) -> str:
    return words[1] if words[:2] in (["wits", "world"], ["wits", "broker"]) else "agent"


def strike(launcher: int, target: str, sign: int, dice: random.Random) -> list[int]:
    """Returns the run's processes, or nothing if the target was not among them."""
    family = children_of(launcher)
    # A child that has not become its program yet still shows the launcher's words.
    roles = {pid: role_of(words) for pid, words in family.items() if words[1:2] != ["run"]}
    victims = [pid for pid, role in (roles | {launcher: "launcher"}).items() if role == target]
    try:
        victim = dice.choice(victims)
        os.kill(victim, sign)
    except (IndexError, ProcessLookupError):
        return []
    if victim == launcher and sign == signal.SIGSTOP:
        time.sleep(dice.uniform(0, 1))
        family |= children_of(launcher)
        os.kill(launcher, signal.SIGKILL)
    return [launcher, *family]


def attempt(
    number: int, baseline: Baseline, target: str, sign: int, dice: random.Random
) -> Trial | None:
    """None if the moment missed: the target had not started yet, or the run was over."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        launcher, _ = start(baseline.command, folder)
        time.sleep(dice.uniform(0, baseline.seconds))
        family = strike(launcher.pid, target, sign, dice) if launcher.poll() is None else []
        if not family:
            launcher.terminate()
        status = launcher.wait(PATIENCE_SECONDS)
        if not family:
            return None
        recovery = "restart"
        if status < 0 or "wits resume" in folder.with_suffix(".out").read_text():
            recovery = "resume"
            with folder.with_suffix(".out").open("a") as out:
                status = subprocess.call(
                    [WITS, "resume", folder], stdout=out, stderr=out, timeout=PATIENCE_SECONDS
                )
        elif (result := json.loads((folder / "result.json").read_text()))["failed_to_stop"]:
            return None
        elif result["restarts"] == 0:
            recovery = "none needed"
        identical = (folder / "minds.sqlite").exists() and ending_of(
            folder, status
        ) == baseline.ending
        fault = f"{signal.Signals(sign).name} {target}"
        if not identical:
            print(
                f"trial {number}, {fault}:", folder.with_suffix(".out").read_text(), file=sys.stderr
            )
        return Trial(number, fault, recovery, identical, sum(map(is_alive, family)))


def run_trial(
    number: int, baselines: list[Baseline], targets: list[str], signs: list[int]
) -> Trial:
    dice = random.Random(number)
    target, sign = dice.choice(targets), dice.choice(signs)
    while not (trial := attempt(number, baselines[number % len(baselines)], target, sign, dice)):
        pass
    print(trial, flush=True)
    return trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first trial's seed")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS)
    parser.add_argument("--targets", nargs="+", default=TARGETS, choices=TARGETS)
    parser.add_argument("--signals", nargs="+", default=["KILL", "STOP"], choices=["KILL", "STOP"])
    parser.add_argument("--ticks", help="cut the scenarios short")
    given = parser.parse_args()
    options = ["--json", "--set", "deadline=2", *(["--ticks", given.ticks] if given.ticks else [])]
    baselines = [run_undisturbed(scenario, options) for scenario in given.scenarios]
    signs = [int(signal.Signals[f"SIG{name}"]) for name in given.signals]
    with ThreadPoolExecutor(given.jobs) as pool:
        numbers = range(given.first, given.first + given.trials)
        trials = list(pool.map(lambda n: run_trial(n, baselines, given.targets, signs), numbers))
    report(
        {
            "trials": len(trials),
            "identical": sum(trial.identical for trial in trials),
            "orphans": sum(trial.orphans for trial in trials),
            "faults": Counter(sorted(trial.fault for trial in trials)),
            "recoveries": Counter(sorted(trial.recovery for trial in trials)),
        }
    )


if __name__ == "__main__":
    main()
