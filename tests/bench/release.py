"""Release 0.1.0, built from this repository's history, as a baseline."""

from pathlib import Path

from measure import ROOT, output_of

COMMIT = "8277071"
OLD = ROOT / "build/bench/0.1.0"


def build_release() -> Path:
    if not (OLD / "build/wits").exists():
        OLD.mkdir(parents=True, exist_ok=True)
        output_of("git", "-C", ROOT, "archive", f"--output={OLD}/source.tar", COMMIT)
        output_of("tar", "-C", OLD, "-xf", OLD / "source.tar")
        output_of("cmake", "-S", OLD, "-B", OLD / "build")
        output_of("cmake", "--build", OLD / "build", "--target", "wits", "--parallel", 2)
    return OLD / "build/wits"
