"""`wits sweep`, on this machine and through a real Slurm."""

import csv
import json
import os
import re
import signal
import statistics
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import BUILD, PATIENCE_SECONDS, ROOT, WITS, Run, wait_until, wits, write

PAGE = (ROOT / "docs/experiments.md").read_text()
[SCENARIO] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
HERE, ON_SLURM = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
WITH_WITS = f"PATH={BUILD}:{os.environ['PATH']}"
ENDLESS = ["--set", "agents.clerk.tasks=wander", "--ticks", 10**9]
# An agent that cannot start while the file "broken" exists, and waits while "held" does.
GATE = (
    "test ! -e broken && while test -e held; do echo $$ >waiting; sleep .05; done && exec $0 agent"
)
GATED = ["--set", f"agents.clerk.run={json.dumps(['sh', '-c', GATE, str(WITS)])}"]


@pytest.fixture(autouse=True)
def errands(in_own_folder):
    write(SCENARIO, "errands.yaml")


def words(*options, seeds="1..2", out="out"):
    return ["sweep", "errands.yaml", "--seeds", seeds, "--out", out, *map(str, options)]


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_the_manuals_sweep_has_the_right_means_whatever_the_jobs():
    subprocess.run(["env", WITH_WITS, "sh", "-ec", HERE], check=True, timeout=PATIENCE_SECONDS)
    rows = table("errands/results.csv")
    assert len({row["digest"] for row in rows}) == len(rows) == 10
    alone = Run("errands.yaml", "--seed", rows[1]["seed"], "--set", "world.speed=0.5")
    assert alone.digest == rows[1]["digest"]
    assert alone.result["measures"]["metres"] == float(rows[1]["metres"])

    for seeds, t in [(2, 12.706205), (5, 2.776445)]:
        wits(*words("--vary", "world.speed=0.5,1", "--jobs", 1, seeds=f"1..{seeds}"))
        metres = [float(row["metres"]) for row in rows[:seeds]]
        margin = t * statistics.stdev(metres) / seeds**0.5
        found = next(row for row in table("out/summary.csv") if row["measure"] == "metres")
        assert margin > 0 and float(found["mean"]) == pytest.approx(statistics.mean(metres))
        assert float(found["ci_high"]) - float(found["mean"]) == pytest.approx(margin)
    for file in ["results.csv", "summary.csv", "plot.svg"]:
        assert Path("out", file).read_bytes() == Path("errands", file).read_bytes()


def test_text_stays_text_and_numbers_stay_numbers():
    options = ["--vary", 'name==1+1,"<a>, &",-5', "--set", "measures.@sum=done"]
    wits(*words(*options, seeds="1"))
    rows = table("out/results.csv")
    assert [row["name"] for row in rows] == ["'=1+1", "<a>, &", "-5"] and rows[0]["'@sum"] == "2"
    assert "'@sum" in [row["measure"] for row in table("out/summary.csv")]
    assert "<a>, &" in ElementTree.parse("out/plot.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("options", "explanation"),
    [
        (["--seeds", "5..1"], "runs backwards"),
        (["--vary", "world.speed=1,fast"], "with world.speed=fast"),
        (["--vary", "world.speed=1,1"], "twice"),
        (["--vary", "seed=1,2"], "--seeds"),
        (["--sbatch=--time=1"], "--launcher slurm"),
        (["--out", "."], "other than a sweep"),
    ],
)
def test_a_bad_sweep_starts_nothing(options, explanation):
    assert explanation in wits(*words(*options), status=2).stderr
    assert os.listdir() == ["errands.yaml"]


def test_failed_runs_are_listed_and_tried_again_and_another_sweep_is_refused():
    Path("broken").touch()
    sweep = words(*GATED, "--vary", "agents.clerk.count=1,0", seeds="1")
    assert "seed 1 with agents.clerk.count=1: " in wits(*sweep, status=1).stderr
    assert [row["ending"] == "failed" for row in table("out/results.csv")] == [True, False]
    assert "clerk_1" in table("out/failures.csv")[0]["cause"]
    Path("broken").unlink()
    Path("out/logs/2-1.log").unlink()
    wits(*sweep)
    assert not Path("out/failures.csv").exists() and not Path("out/logs/2-1.log").exists()

    assert "a different sweep" in wits(*sweep, "--ticks", 5, status=2).stderr
    Path("out/sweep.json").write_text('{"format": 2}')
    assert "use a newer Wits" in wits(*sweep, status=2).stderr


def test_ctrl_c_stops_every_run_and_the_same_command_carries_on():
    sweep = words(*GATED, "--set", "agents.clerk.count=1", "--jobs", 1)
    Path("held").touch()
    with subprocess.Popen([WITS, *sweep], stderr=subprocess.PIPE, text=True) as process:
        try:
            agent = wait_until(lambda: Path("waiting").exists() and Path("waiting").read_text())
            assert "another sweep is using" in wits(*sweep, status=2).stderr
        finally:
            process.send_signal(signal.SIGINT)
        assert "the same command carries on" in process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert process.returncode == 1 and not Path("/proc", agent.strip()).exists()
    Path("held").unlink()
    wits(*sweep)
    alone = Run("errands.yaml", "--set", "agents.clerk.count=1")
    assert table("out/results.csv")[0]["digest"] == alone.digest


def test_slurm_gives_the_same_results_in_several_arrays(slurm):
    slurm.run("env", WITH_WITS, "sh", "-ec", ON_SLURM)
    wits(*words(seeds="1..4"))
    assert Path("on-slurm/results.csv").read_bytes() == Path("out/results.csv").read_bytes()
    assert len({out.name.split("_")[0] for out in Path("on-slurm/slurm").glob("*.out")}) == 2


def test_ctrl_c_cancels_the_jobs_in_slurm(slurm):
    out = "50%a; $(x)"
    sweep = words(*ENDLESS, "--launcher", "slurm", "--jobs", 1, out=out)
    with subprocess.Popen(slurm.command(WITS, *sweep)) as process:
        try:
            wait_until(Path(out, "runs/1-1/journal").exists)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 1 and not slurm.queue()
    assert not table(f"{out}/results.csv") and list(Path(out, "slurm").glob("*.out"))


def test_an_unfinished_run_is_resumed_and_one_beyond_that_starts_afresh():
    wits(*words("--per-process", 2))
    whole = Path("out/results.csv").read_bytes()
    journal = Path("out/runs/1-1/journal").read_bytes()
    for name, left in [("1-1", journal[: len(journal) // 2]), ("1-2", b"not a journal at all")]:
        folder = Path("out/runs", name)
        (folder / "journal").write_bytes(left)
        (folder / "outcome.json").unlink()
        (folder / "result.json").rename(folder / "mark")
    wits(*words("--per-process", 2))
    assert Path("out/results.csv").read_bytes() == whole
    assert Path("out/runs/1-1/mark").exists() and not Path("out/runs/1-2/mark").exists()


def test_minds_are_passed_on_and_are_in_a_rows_command():
    Run("errands.yaml", "--out", "it's")
    wits(*words("--minds", "it's", seeds="1"))
    [row] = table("out/results.csv")
    again = subprocess.check_output(["env", WITH_WITS, "sh", "-c", row["command"]], cwd="out")
    assert row["digest"] in again.decode()
    assert "Minds from" in Path("out/logs/1-1.log").read_text() and "--minds" in row["command"]
