"""What every benchmark shares: paths, running a program, and reporting figures."""

import json
import os
import platform
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WITS_BUILD", ROOT / "build"))
WITS = BUILD / "wits"


def output_of(*command: object) -> str:
    """Runs a command that must succeed, and returns its stdout."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.split(":", 1)[1].strip()
    return platform.machine()


def report(figures: Mapping[str, object]) -> None:
    """Prints the last line: one JSON object, with the hardware that the figures came from."""
    print(json.dumps({**figures, "cores": os.cpu_count(), "processor": processor()}))
