"""A long run: what a restart costs early and late in it, and what its processes hold as it goes."""

import argparse
import os
import re
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from measure import WITS, children_of, report

SCENARIO = """
places: {hall: , room: {count: 4, doors: hall}}
objects: [{type: chair, in: room_1, count: 3}, {type: stove, in: room_2}, {type: bed, in: room_3}]
agents:
  ann: {in: hall, wake: every tick, tasks: [wander]}
  bob: {in: hall, tasks: [wander]}
"""


class LongRun:
    """Its launcher writes to a terminal, since only there does it tell the tick."""

    def __init__(self, scratch: Path, ticks: int) -> None:
        (scratch / "long.yaml").write_text(SCENARIO)
        self.screen, terminal = os.openpty()
        command = [WITS, "run", "long.yaml", "--ticks", str(ticks), "--out", "run"]
        self.launcher = subprocess.Popen(
            list(map(str, command)),
            cwd=scratch,
            stdout=subprocess.DEVNULL,
            stderr=terminal,
            env={**os.environ, "TERM": "xterm"},
        )
        os.close(terminal)

    def await_text(self, pattern: bytes) -> list[bytes]:
        while not (found := re.findall(pattern, os.read(self.screen, 1 << 16))):
            pass
        return found

    def await_tick(self, tick: int) -> None:
        while int(self.await_text(rb"\[Ktick (\d+) of")[-1]) < tick:
            pass

    def processes(self) -> dict[str, int]:
        family = children_of(self.launcher.pid)
        return {w[-1] if w[1] == "agent" else w[1]: pid for pid, w in family.items()} | {
            "launcher": self.launcher.pid
        }

    def end(self) -> None:
        self.launcher.kill()
        self.launcher.wait()
        os.close(self.screen)


def restart_seconds(run: LongRun) -> float:
    """From the kill to the agent's return to the present."""
    victim = run.processes()["ann"]
    began = time.monotonic()
    os.kill(victim, signal.SIGKILL)
    run.await_text(rb"ann is back")
    return time.monotonic() - began


def measure_restarts(ticks: list[int]) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        run = LongRun(Path(scratch), 10**9)
        seconds = []
        for tick in ticks:
            run.await_tick(tick)
            seconds.append(restart_seconds(run))
        run.end()
    return seconds


def holdings(pid: int) -> dict[str, int]:
    status = Path(f"/proc/{pid}/status").read_text()
    private_kb = re.findall(r"RssAnon:\s*(\d+)", status)[0]
    # A snapshot opens a file for a moment.
    descriptors = min(len(os.listdir(f"/proc/{pid}/fd")) for _ in range(50))
    return {"descriptors": descriptors, "private_kb": int(private_kb)}


def measure_holdings(ticks: list[int]) -> dict[str, dict[str, list[int]]]:
    series: dict[str, dict[str, list[int]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        run = LongRun(Path(scratch), 10**9)
        for tick in ticks:
            run.await_tick(tick)
            for name, pid in run.processes().items():
                for what, amount in holdings(pid).items():
                    series.setdefault(name, {}).setdefault(what, []).append(amount)
        run.end()
    return series


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--ticks", type=int, default=10**6)
    given = parser.parse_args()
    early, late = zip(
        *(measure_restarts([1000, 100_000]) for _ in range(given.rounds)), strict=True
    )
    sampled = [given.ticks // 10, given.ticks // 2, given.ticks]
    report(
        {
            "restart_seconds_at_1000": sorted(round(seconds, 3) for seconds in early),
            "restart_seconds_at_100000": sorted(round(seconds, 3) for seconds in late),
            "ratio_of_medians": round(statistics.median(late) / statistics.median(early), 2),
            "sampled_at": sampled,
            "holdings": measure_holdings(sampled),
        }
    )


if __name__ == "__main__":
    main()
