"""Compares what two builds of Wits give: each scenario's digest, and the compiled common sense."""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared/cases/scenarios"
SHORTENED = {
    "barrier.yaml": ["--ticks", "200"],
    "campus.yaml": ["--ticks", "3000"],
    "city.yaml": ["--set", "places.block.count=5"],
    "forager.yaml": ["--ticks", "1000"],
    "playground.yaml": ["--ticks", "2000"],
}
NEEDS_MORE_THAN_C = re.compile(r"^[^#\n]*\b(run: \[|seat: open|llm:)", re.M)


def digest(wits: Path, scenario: Path, folder: Path) -> str:
    command = [str(wits), "run", str(scenario), "--json", "--per-process", "250"]
    done = subprocess.run(
        command + SHORTENED.get(scenario.name, []),
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": str(folder), "WITS_KNOWLEDGE": ""},
        capture_output=True,
        text=True,
    )
    # A run that is shortened, or lacks the minds of an earlier one, may miss its expectations.
    result = json.loads(done.stdout or "{}")
    if result.get("ending") not in ("all finished", "last tick"):
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return str(result["digest"])


def knowledge_hash(folder: Path) -> str:
    """Of the base that a build compiled for its own runs."""
    (base,) = folder.glob("wits/default-*.kb")
    return hashlib.sha256(base.read_bytes()).hexdigest()


def agree(what: str, first: str, second: str) -> bool:
    print(f"{what:<30} {first[:16]} {second[:16]} {'same' if first == second else 'DIFFERENT'}")
    return first == second


def main(builds: list[Path], scratch: Path) -> int:
    folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in builds]
    if not SHARED.is_dir():
        print("../shared/cases/scenarios is absent, and left out.")
    agreed = []
    for scenario in sorted((ROOT / "configs").glob("*.yaml")) + sorted(SHARED.glob("*.yaml")):
        name = f"{scenario.parent.name}/{scenario.name}"
        if NEEDS_MORE_THAN_C.search(scenario.read_text()):
            print(f"{name:<30} left out, as it needs an SDK or a player")
            continue
        pairs = zip(builds, folders, strict=True)
        agreed.append(agree(name, *(digest(wits, scenario, folder) for wits, folder in pairs)))
    agreed.append(agree("common sense", *map(knowledge_hash, folders)))
    print(f"{sum(agreed)} of {len(agreed)} are the same.")
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main([Path(wits).resolve() for wits in sys.argv[1:]], Path(temporary)))
