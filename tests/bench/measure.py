"""What every benchmark shares: paths, running a program, and reporting figures."""

import json
import os
import platform
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build"))
WITS = BUILD / "wits"


def output_of(*command: object) -> str:
    """Runs a command that must succeed, and returns its stdout."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def log_of(run: str | Path, *kinds: str) -> list[dict[str, Any]]:
    """The entries of these kinds in a run's log."""
    entries = map(json.loads, output_of(WITS, "log", run, "--json").splitlines())
    return [entry for entry in entries if entry["kind"] in kinds]


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.split(":", 1)[1].strip()
    return platform.machine()


def report(figures: Mapping[str, object]) -> None:
    """Prints the last line: one JSON object, with the hardware that the figures came from."""
    print(json.dumps({**figures, "cores": os.cpu_count(), "processor": processor()}))
