"""Plants each fault of faults.yaml in a copy of the tree, and says which test catches it."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import yaml

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "build-faults"
JOBS = str(len(os.sched_getaffinity(0)))
CTEST = ("ctest", "--test-dir", "build", "--no-tests=error", "--stop-on-failure", "-j", JOBS)
SLOW_SUITES = "snapshot|perception|codec|fuzz"  # Left until the others have passed.
PYTEST = (sys.executable, "-m", "pytest", "-q", "-x", "-rf", "--tb=no")


class Fault(NamedTuple):
    breaks: str
    file: str
    old: str
    new: str
    system: list[str]


def listed_faults() -> list[Fault]:
    listed = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
    return [Fault(**entry) for entry in listed]


def in_copy(*command: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"WITS_BUILD": str(COPY / "build")}
    return subprocess.run(
        command, cwd=COPY, env=environment, capture_output=True, text=True, errors="replace"
    )


def must(*command: str) -> None:
    done = in_copy(*command)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed in {COPY}:\n{done.stdout}{done.stderr}")


def build() -> None:
    must(
        "cmake", "--build", "build", "--parallel", JOBS, "--target", "wits", "unit-tests", "fuzzer"
    )


def tracked_files(folder: Path) -> set[str]:
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = subprocess.check_output(listing, cwd=folder, text=True).split("\0")
    return {name for name in names if (folder / name).is_file()}


def copy_tree() -> None:
    """Writes only what differs, so that a second trial builds little."""
    COPY.mkdir(exist_ok=True)
    must("git", "init", "--quiet")
    names = tracked_files(ROOT)
    for name in tracked_files(COPY) - names:
        (COPY / name).unlink()
    for name in names:
        original, copy = ROOT / name, COPY / name
        if not copy.exists() or copy.read_bytes() != original.read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(original.read_bytes())
            copy.chmod(original.stat().st_mode)


def first_to_fail(fault: Fault) -> str | None:
    """A unit suite with its test, or a system test."""
    unit = in_copy(*CTEST, "--output-on-failure", "--exclude-regex", SLOW_SUITES)
    if unit.returncode == 0:
        unit = in_copy(*CTEST, "--output-on-failure", "--tests-regex", SLOW_SUITES)
    if suite := re.search(r"Test +#\d+: (\S+) \.+ *\*\*\*", unit.stdout):
        test = re.search(r"Test (\w+) had failures", unit.stdout)
        return f"{suite[1]}: {test[1] if test else 'crashed or hung'}"
    system = in_copy(*PYTEST, *(f"tests/system/{name}" for name in fault.system))
    if failed := re.search(r"^FAILED (.+?)( - .*)?$", system.stdout, re.M):
        return failed[1]
    if unit.returncode or system.returncode:
        sys.exit(f"The tests could not run:\n{unit.stderr}{system.stdout}{system.stderr}")
    return None


def catcher_of(fault: Fault) -> str | None:
    source = COPY / fault.file
    sound = source.read_text()
    if sound.count(fault.old) != 1:
        sys.exit(f"{fault.file} must hold this once: {fault.old}")
    source.write_text(sound.replace(fault.old, fault.new))
    try:
        build()
        return first_to_fail(fault)
    finally:
        source.write_text(sound)


def main(numbers: list[str]) -> int:
    faults = {str(number): fault for number, fault in enumerate(listed_faults(), 1)}
    if not set(numbers) <= set(faults):
        print(f"The faults are numbered from 1 to {len(faults)}.", file=sys.stderr)
        return 2
    copy_tree()
    must("cmake", "-B", "build", "-DWITS_STRICT=ON", "-DCMAKE_EXE_LINKER_FLAGS=-s")  # Links sooner.
    must("cmake", "--build", "build", "--parallel", JOBS)
    catchers = []
    for number in numbers or faults:
        catcher = catcher_of(faults[number])
        catchers.append(catcher)
        print(f"{number:>2}. {faults[number].breaks}\n    {catcher or 'SURVIVED'}", flush=True)
    # A test that fails without a fault has caught nothing.
    build()
    must(*CTEST)
    if system := [name for name in catchers if name and name.startswith("tests/system/")]:
        must(*PYTEST, *system)
    print(f"{len(catchers) - catchers.count(None)} of {len(catchers)} faults were caught.")
    return 1 if None in catchers else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
