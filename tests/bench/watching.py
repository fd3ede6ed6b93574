"""Runs `wits run`, and samples what each of its processes costs."""

import contextlib
import json
import os
import subprocess
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from measure import WITS, children_of

MB = 1e6


def pss_of(pid: int) -> int:
    """Bytes of memory, with each shared page split among those who map it."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return sum(1024 * int(line.split()[1]) for line in lines if line.startswith("Pss:"))


def cpu_seconds_of(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def roles_under(launcher: int) -> dict[int, str]:
    """The subcommand of the launcher and of each of its children."""
    return {launcher: "run"} | {pid: line[1] for pid, line in children_of(launcher).items()}


@dataclass
class Costs:
    """All but the first three are sampled, so they can miss the last moments of a process."""

    result: dict[str, Any] = field(default_factory=dict)
    wall_seconds: float = 0
    cpu_seconds: float = 0
    peak_pss: int = 0
    peak_pss_by_role: Counter[str] = field(default_factory=Counter)
    cpu_by_process: dict[tuple[str, int], float] = field(default_factory=dict)

    def sample(self, launcher: int) -> None:
        pss: Counter[str] = Counter()
        for pid, role in roles_under(launcher).items():
            with contextlib.suppress(OSError):
                self.cpu_by_process[role, pid] = cpu_seconds_of(pid)
                pss[role] += pss_of(pid)
        self.peak_pss = max(self.peak_pss, pss.total())
        self.peak_pss_by_role |= pss

    def cpu_of(self, wanted: str) -> float:
        return sum(spent for (role, _), spent in self.cpu_by_process.items() if role == wanted)


def watch_run(*arguments: object, every_seconds: float | None = None, wits: Path = WITS) -> Costs:
    """The run must succeed. Without `every_seconds`, nothing is sampled."""
    command = [str(word) for word in (wits, "run", "--json", *arguments)]
    costs = Costs()
    before, began = os.times(), time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        while True:
            try:
                output, _ = launcher.communicate(timeout=every_seconds)
                break
            except subprocess.TimeoutExpired:
                costs.sample(launcher.pid)
    costs.wall_seconds = time.monotonic() - began
    if launcher.returncode != 0:
        raise subprocess.CalledProcessError(launcher.returncode, command)
    after = os.times()
    costs.cpu_seconds = (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )
    costs.result = json.loads(output)
    return costs
